from tournaments.models.audit import AuditLine
from tournaments.models.entry import Entry, Player
from tournaments.models.pairing import Pairing, Round
from tournaments.models.tournament import Tournament

__all__ = ["AuditLine", "Entry", "Pairing", "Player", "Round", "Tournament"]
