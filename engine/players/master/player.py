"""The master's decisions, and what it thinks of the others that it could have made."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions import PUSH, TAKE, Action, Discard, Push, TablePlay, Take
from engine.cards import Card
from engine.events import Event
from engine.finder import going_out
from engine.players.base import Player
from engine.players.master import features
from engine.players.master.features import DISCARDING, DRAWING, SHEDDING, SeatFacts
from engine.players.master.lines import NO_STEP, lines_from
from engine.players.master.masks import size
from engine.players.master.network import shipped_networks
from engine.players.master.piles import PileLine, reach_of
from engine.players.master.translation import MASK, facts_of, line_of, plays_for
from engine.players.memory import Memory
from engine.view import DRAW, View

DRAWS: tuple[Push, Take] = (PUSH, TAKE)
# The networks never weigh going out against staying in, so this stands for what staying in gives up.
COST_OF_STAYING_IN = 60.0


class CostedChoice(NamedTuple):
    """A draw, or all the rest of a turn. `cost` is about how many points of margin it gives up, beside the best."""

    actions: tuple[Action, ...]
    cost: float


class Master(Player):
    """Remembers the cards that it has seen, and knows what each of its choices is worth."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.memory = Memory()
        self.networks = shipped_networks()

    def see(self, events: list[Event]) -> None:
        """Adds the events to its memory."""
        self.memory.see(events)

    def draw(self, view: View) -> Take | Push:
        """The better of taking and pushing."""
        return DRAWS[self._draw_costs(view).index(0)]

    def play(self, view: View) -> list[Action]:
        """All the rest of its turn: it goes out if it can, and otherwise picks its plays and then its discard."""
        facts = facts_of(view, self.memory)
        lines = lines_from(line_of(view), view.is_open, facts.terms)
        if way_out := _way_out(view, lines):
            return way_out
        best = self._line_costs(facts, lines, view.is_open).index(0)
        plays, after = plays_for(lines[best], view)
        costs = self._discard_costs(facts, after)
        return [*plays, Discard(min(costs, key=costs.__getitem__))]

    def choices(self, view: View) -> list[CostedChoice]:
        """Both draws, or the sensible ways to end the turn, best first. If it can go out, that is the only one."""
        if view.phase == DRAW:
            found = [CostedChoice((DRAWS[place],), cost) for place, cost in enumerate(self._draw_costs(view))]
        else:
            found = self._endings(view)
        return sorted(found, key=lambda choice: choice.cost)

    def cost_of(self, view: View, actions: Sequence[Action]) -> float:
        """The cost of any legal draw or end of the turn. Below zero, it is better than any of the choices."""
        if view.phase == DRAW:
            return self._draw_costs(view)[isinstance(actions[0], Take)]
        after = view
        for action in actions:
            if isinstance(action, TablePlay):
                after = after.after(action)
        last = actions[-1]
        if len(after.hand) <= 1:
            return 0.0
        facts = facts_of(view, self.memory)
        lines = lines_from(line_of(view), view.is_open, facts.terms)
        if _way_out(view, lines):
            return COST_OF_STAYING_IN
        played = line_of(after)._replace(steps=[NO_STEP] * (after != view))
        *others, cost = self._line_costs(facts, [*lines, played], view.is_open)
        discarding = self._discard_costs(facts, after)[last.card] if isinstance(last, Discard) else 0
        return cost - min(others) + discarding

    def _endings(self, view: View) -> list[CostedChoice]:
        facts = facts_of(view, self.memory)
        lines = lines_from(line_of(view), view.is_open, facts.terms)
        if way_out := _way_out(view, lines):
            return [CostedChoice(tuple(way_out), 0.0)]
        found = []
        for line, cost in zip(lines, self._line_costs(facts, lines, view.is_open), strict=True):
            plays, after = plays_for(line, view)
            for card, more in self._discard_costs(facts, after).items():
                found.append(CostedChoice((*plays, Discard(card)), cost + more))
        return found

    def _draw_costs(self, view: View) -> list[float]:
        assert view.upcard
        facts = facts_of(view, self.memory)
        line = line_of(view)
        options = features.describe_draws(facts, line, view.is_open, MASK[view.upcard])
        return self._costs(DRAWING, features.describe_situation(facts, line, view.is_open), options)

    def _line_costs(self, facts: SeatFacts, lines: list[PileLine], is_open: bool) -> list[float]:
        if len(lines) == 1:
            return [0.0]
        options = [features.describe_line(facts, line, lines[0], is_open) for line in lines]
        return self._costs(SHEDDING, features.describe_situation(facts, lines[0], is_open), options)

    def _discard_costs(self, facts: SeatFacts, view: View) -> dict[Card, float]:
        line = line_of(view)
        reach = reach_of(line.piles)
        cards = sorted(set(view.hand))
        options = [
            features.describe_discard(facts, line.hand, reach, view.is_open, MASK[card]) for card in cards
        ]
        situation = features.describe_situation(facts, line, view.is_open)
        return dict(zip(cards, self._costs(DISCARDING, situation, options), strict=True))

    def _costs(self, network: int, situation: features.Fields, options: list[features.Fields]) -> list[float]:
        scores = self.networks[network].scores(situation, options)
        return [max(scores) - score for score in scores]


def _way_out(view: View, lines: list[PileLine]) -> list[Action] | None:
    # The lines nearly always hold it, and are quicker than the exact search.
    for line in lines:
        if size(line.hand) <= 1:
            plays, after = plays_for(line, view)
            return [*plays, *map(Discard, after.hand)]
    return going_out(view)
