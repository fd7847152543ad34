from bots.models.bot import Bot, Upload, Version
from bots.models.ladder import RatingPoint, Season, Standing, Tally
from bots.models.sandbox import SandboxReport
from bots.models.series import BotLog, Series, SeriesMatch

__all__ = [
    "Bot",
    "BotLog",
    "RatingPoint",
    "SandboxReport",
    "Season",
    "Series",
    "SeriesMatch",
    "Standing",
    "Tally",
    "Upload",
    "Version",
]
