"""What it takes to rerun a bot's match."""

import json
import zlib
from typing import TypedDict

from django.db import models
from django.utils import timezone

from bots.models.bot import Version


class SeatTrace(TypedDict):
    """A `bots.runner.trace.Trace` as it is stored, with its log left to the match's `BotLog`."""

    seat: int
    seed: int
    calls: list[tuple[int, int]]
    log_start: int  # where the seat's text begins in the log
    log_lengths: list[int | None]


class MatchTrace(models.Model):
    """The seeds and calls of one upload's seats in one match, even if it wrote nothing. Only its owner reads it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="+")
    packed_seats = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"trace {self.pk}"

    @staticmethod
    def pack(seats: list[SeatTrace]) -> bytes:
        """The value of `packed_seats`. Most calls are alike, so it is a tenth of the JSON."""
        return zlib.compress(json.dumps(seats, separators=(",", ":")).encode())

    @property
    def seats(self) -> list[SeatTrace]:
        """What `pack` was given."""
        return json.loads(zlib.decompress(self.packed_seats))
