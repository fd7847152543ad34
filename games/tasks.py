"""Imported at start-up by every process, so that the jobs of this app are known."""

from games import live  # noqa: F401
from games.jobs import sweeper, worker  # noqa: F401
