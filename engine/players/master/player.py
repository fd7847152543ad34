"""The master's decisions, and what it thinks of the others that it could have made."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions import PUSH, TAKE, Action, Discard
from engine.players.base import finish_turn
from engine.players.expert import Expert
from engine.view import DRAW, View


class Choice(NamedTuple):
    """A draw, or all the rest of a turn. `cost` is the points of margin that it gives up, beside the best."""

    actions: tuple[Action, ...]
    cost: float


class Master(Expert):
    """Ranks its choices."""

    def choices(self, view: View) -> list[Choice]:
        """The draws, or the sensible ways to end the turn, best first."""
        best = tuple(finish_turn(self, view))
        others: list[tuple[Action, ...]] = [(TAKE,), (PUSH,)]
        if view.phase != DRAW:
            others = [(Discard(card),) for card in sorted(set(view.hand))]
        return [Choice(best, 0.0), *(Choice(other, 10.0) for other in others if other != best)]

    def cost_of(self, view: View, actions: Sequence[Action]) -> float:
        """The cost of any legal draw or end of the turn, whether or not it is among the choices."""
        return 0.0 if tuple(actions) == self.choices(view)[0].actions else 10.0
