"""What the runner asks of a seat's player, beyond playing: its time, its log and an orderly end."""

import time
from typing import Protocol

from engine import Action, Event, View
from engine.seats import BuiltInPlayer, SeatPlayer

from .trace import Trace


class TimedPlayer(SeatPlayer, Protocol):
    """A seat's player that may play many matches. `seconds` is the time that it has taken in this one."""

    seconds: float

    def prepare(self) -> None:
        """Begin to get ready for a match, without waiting, so that four can load at once."""

    def take_trace(self) -> Trace:
        """Its seed, calls and log in the match that has just ended."""

    def finish(self) -> None:
        """There are no more matches: give it a moment to leave by itself, then close it."""


class TimedBuiltIn(BuiltInPlayer):
    """A built-in bot whose thinking is measured, though never limited."""

    seconds = 0.0

    def prepare(self) -> None:
        """Begin to count afresh."""
        self.seconds = 0.0

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its draw, or all the rest of its turn."""
        began = time.thread_time()
        actions = BuiltInPlayer.act(self, view, events)
        self.seconds += time.thread_time() - began
        return actions

    def take_trace(self) -> Trace:
        """It writes nothing, and has no author to rerun it."""
        return Trace()

    def finish(self) -> None:
        """It has nothing to save."""
