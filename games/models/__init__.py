from games.models.match import Match, MatchSeat
from games.models.table import ChatLine, Crowd, LogEntry, Seat, SeenDecks, Table

__all__ = ["ChatLine", "Crowd", "LogEntry", "Match", "MatchSeat", "Seat", "SeenDecks", "Table"]
