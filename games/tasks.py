"""Imported at start-up by every process, so that the jobs and receivers of this app are known."""

from games.services import review, scoring  # noqa: F401
from games.tables import account, bot_moves, feed, presence, scorecards, timers  # noqa: F401
