"""The expert's three decisions: how to draw, how much to play to the table, and what to discard."""

from engine.actions import PUSH, TAKE, Action, Discard, Open, Push, Take
from engine.cards import WILDS
from engine.events import Event
from engine.finder import find_opening, going_out
from engine.finder.grid import BIT, grid_of
from engine.players.base import Player
from engine.players.expert import judge
from engine.players.expert.features import Numbers, Outlook
from engine.players.expert.shedding import Line, lines_from
from engine.players.memory import Memory
from engine.view import View


class Expert(Player):
    """Remembers the cards that it has seen, and weighs each choice with a trained network."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.memory = Memory()

    def see(self, events: list[Event]) -> None:
        """Adds the events to its memory."""
        self.memory.see(events)

    def pick(self, kind: str, situation: Numbers, options: list[Numbers]) -> int:
        """The number of the best option, for this kind of decision."""
        return judge.pick(kind, situation, options)

    def draw(self, view: View) -> Take | Push:
        """Weighs what the upcard adds to its hand against pushing it."""
        outlook = Outlook(view, self.memory)
        upcard = view.upcard
        assert upcard
        grid = grid_of(view.hand)
        with_it = (*view.hand, upcard)
        gain = 0
        least = len(with_it)
        if view.is_open:
            before = lines_from(Line((), view.hand, view.melds), view.rules)[-1]
            least = len(lines_from(Line((), with_it, view.melds), view.rules)[-1].hand)
            gain = len(before.hand) + 1 - least
        else:
            gain = 1 if upcard in WILDS else outlook.filled(grid + BIT[upcard]) - outlook.filled(grid)
            opened = self._open(view._replace(hand=with_it))
            if opened:
                least = len(lines_from(opened, view.rules)[-1].hand)
        opens = not view.is_open and least < len(with_it)
        take = [
            1.0,
            gain > 0,
            gain / 2,
            opens,
            least <= 1,
            2 / (1 + least),
            *outlook.card(upcard, grid, view.melds),
        ]
        situation = outlook.table() + outlook.hand(view.hand, view.melds, view.is_open)
        return (PUSH, TAKE)[self.pick("draw", situation, [[0.0] * len(take), take])]

    def play(self, view: View) -> list[Action]:
        """All the rest of its turn: goes out if it can, and otherwise opens if it can, sheds, and discards."""
        unopened = Line((), view.hand, view.melds)
        start = unopened if view.is_open else self._open(view)
        lines = lines_from(start, view.rules) if start else [unopened]
        # Its lines nearly always hold the way out, and are quicker than the exact search.
        if len(lines[-1].hand) <= 1:
            return [*lines[-1].plays, *map(Discard, lines[-1].hand)]
        if way_out := going_out(view):
            return way_out
        outlook = Outlook(view, self.memory)
        table = outlook.table()
        line = self._shed(lines, start, outlook, table) if start else unopened
        opened = start is not None
        cards, options = outlook.discards(line.hand, line.melds, opened)
        situation = table + outlook.hand(line.hand, line.melds, opened)
        chosen = self.pick("discard_open" if opened else "discard", situation, options) if cards[1:] else 0
        return [*line.plays, Discard(cards[chosen])]

    def _open(self, view: View) -> Line | None:
        melds = find_opening(view.hand, view.contract, view.rules)
        if not melds:
            return None
        after = view.after(Open(melds))
        return Line((Open(melds),), after.hand, after.melds)

    def _shed(self, lines: list[Line], start: Line, outlook: Outlook, table: Numbers) -> Line:
        if len(lines) == 1:
            return lines[0]
        return lines[self.pick("shed", table, [outlook.line(line, start) for line in lines])]
