"""Bots, their series, and the ladder."""

from bots.models.bot import Bot, Upload, Version
from bots.models.ladder import LadderSeason, LadderStanding, RatingPoint, Tally
from bots.models.sandbox import SandboxReport
from bots.models.series import BotLog, Series, SeriesMatch
from bots.models.trace import MatchTrace

__all__ = [
    "Bot",
    "BotLog",
    "LadderSeason",
    "LadderStanding",
    "MatchTrace",
    "RatingPoint",
    "SandboxReport",
    "Series",
    "SeriesMatch",
    "Tally",
    "Upload",
    "Version",
]
