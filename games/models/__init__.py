from games.models.job import Job, Schedule, Worker
from games.models.live import Crowd, Topic, Uptime
from games.models.match import Match, MatchSeat
from games.models.table import ChatLine, Entry, Seat, Table

__all__ = [
    "ChatLine",
    "Crowd",
    "Entry",
    "Job",
    "Match",
    "MatchSeat",
    "Schedule",
    "Seat",
    "Table",
    "Topic",
    "Uptime",
    "Worker",
]
