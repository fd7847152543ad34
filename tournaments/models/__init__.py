from tournaments.models.audit import AuditLine
from tournaments.models.entry import Entry, Player
from tournaments.models.pairing import Pairing, Round, SideMember
from tournaments.models.stage import Stage, StageEntry
from tournaments.models.tournament import Tournament

__all__ = [
    "AuditLine",
    "Entry",
    "Pairing",
    "Player",
    "Round",
    "SideMember",
    "Stage",
    "StageEntry",
    "Tournament",
]
