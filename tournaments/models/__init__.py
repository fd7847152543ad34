from tournaments.models.audit import AuditLine
from tournaments.models.entry import Entry, Player
from tournaments.models.pairing import Pairing, Round, SideMember
from tournaments.models.person import Person, PersonClaim
from tournaments.models.rating import ClubRating, RatedEvent, RatingBook
from tournaments.models.stage import Stage, StageEntry
from tournaments.models.tournament import Tournament

__all__ = [
    "AuditLine",
    "ClubRating",
    "Entry",
    "Pairing",
    "Person",
    "PersonClaim",
    "Player",
    "RatedEvent",
    "RatingBook",
    "Round",
    "SideMember",
    "Stage",
    "StageEntry",
    "Tournament",
]
