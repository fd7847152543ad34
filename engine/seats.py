"""The one interface to whatever plays a seat: a built-in bot, an upload, or a program of the user's own."""

from collections.abc import Sequence
from typing import Protocol

from engine.actions import Action
from engine.events import Event
from engine.players import BUILT_IN, LEVELS, Player, finish_turn
from engine.rules import Rules
from engine.view import View

SEED_BITS = 31  # so that a seed fits an integer in any language
PREFIX = "bot:"


def without_prefix(text: str) -> str:
    """The NAME of `bot:NAME`, in whatever case the prefix is. Other text is left as it is."""
    if text[: len(PREFIX)].lower() == PREFIX:
        return text[len(PREFIX) :].lstrip()
    return text


def built_in_named(name: str) -> str | None:
    """The built-in bot that has this name or level, in any case."""
    folded = name.casefold()
    folded = LEVELS.get(folded, folded)
    return folded if folded in BUILT_IN else None


class Forfeit(Exception):
    """The seat's player has lost the match by its own fault. Only `summary` may be shown to everyone."""

    def __init__(self, summary: str) -> None:
        super().__init__(summary)
        self.summary = summary


class SeatPlayer(Protocol):
    """Plays one seat: `start`, `act` at each of its turns, `end`, and `close`. The first two may raise Forfeit."""

    def start(self, seat: int, rules: Rules, seed: int) -> None:
        """Get ready for a match."""

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its draw, or plays from the rest of its turn. `events` are what it has seen since it last acted."""

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """Hear how the match ended."""

    def close(self) -> None:
        """Let go of whatever it holds. This may come at any moment, and twice."""


class BuiltInPlayer:
    """One of the engine's own bots at a seat. It is trusted, so it plays in the caller's process."""

    def __init__(self, name: str) -> None:
        self._class = BUILT_IN[name]
        self._player = Player()

    def start(self, seat: int, rules: Rules, seed: int) -> None:
        """Forget any earlier match."""
        self._player = self._class(seed)

    def act(self, view: View, events: list[Event]) -> list[Action]:
        """Its draw, or all the rest of its turn."""
        self._player.see(events)
        return finish_turn(self._player, view)

    def end(self, totals: Sequence[int], winner: int | None) -> None:
        """Pass the result on."""
        self._player.end(totals, winner)

    def close(self) -> None:
        """It holds nothing."""
