"""What the runner asks of a seat's player, beyond playing: its time, its log and an orderly end."""

import time
from typing import Protocol

from engine import Action, Event, View
from engine.players import BUILT_IN, Player
from engine.seats import BuiltInPlayer, SeatPlayer
from engine.view import DRAW

from .trace import Trace

TIMED_ONE_IN = 11  # a prime, so that it keeps step with no pattern of draws and plays


class TimedPlayer(SeatPlayer, Protocol):
    """A seat's player that may play many matches. `seconds` is the time that it has taken in this one."""

    seconds: float

    def prepare(self) -> None:
        """Begin to get ready for a match, without waiting, so that four can load at once."""

    def watch(self) -> None:
        """Call this now and then where its turns are far apart."""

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

    def watch(self) -> None:
        """It does nothing between its turns."""

    def take_trace(self) -> Trace:
        """It writes nothing, and has no author to rerun it."""
        return Trace()

    def finish(self) -> None:
        """It has nothing to save."""


class ForgetfulBuiltIn(TimedBuiltIn):
    """One that ignores events, as `greedy` does. It thinks so briefly that the usual care would double its time."""

    _calls = 0

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Only its next action. To give its whole turn, it would have to try each play before the referee did."""
        self._calls += 1
        began = None if self._calls % TIMED_ONE_IN else time.thread_time()
        actions: list[Action] = (
            [self._player.draw(view)] if view.phase == DRAW else [*self._player.play(view)]
        )
        if began is not None:
            self.seconds += TIMED_ONE_IN * (time.thread_time() - began)
        return actions


def timed_built_in(name: str) -> TimedBuiltIn:
    """The quickest player for the built-in bot of this name."""
    return ForgetfulBuiltIn(name) if BUILT_IN[name].see is Player.see else TimedBuiltIn(name)
