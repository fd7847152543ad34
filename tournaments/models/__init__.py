from tournaments.models.audit import AuditLine
from tournaments.models.competition import BotSubmission, PairingMatch
from tournaments.models.entry import Entry, Player
from tournaments.models.feature import Feature
from tournaments.models.pairing import Pairing, Round, SideMember
from tournaments.models.person import Person, PersonClaim
from tournaments.models.rating import ClubRating, RatedEvent, RatingBook
from tournaments.models.repeat import Repeat
from tournaments.models.season import EventScore, PastTotal, ScoreStamp, Season
from tournaments.models.stage import Stage, StageEntry
from tournaments.models.telling import Announcement, CalendarKey
from tournaments.models.tournament import Tournament

__all__ = [
    "Announcement",
    "AuditLine",
    "BotSubmission",
    "CalendarKey",
    "ClubRating",
    "Entry",
    "EventScore",
    "Feature",
    "Pairing",
    "PairingMatch",
    "PastTotal",
    "Person",
    "PersonClaim",
    "Player",
    "RatedEvent",
    "RatingBook",
    "Repeat",
    "Round",
    "ScoreStamp",
    "Season",
    "SideMember",
    "Stage",
    "StageEntry",
    "Tournament",
]
