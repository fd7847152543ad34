"""Describes a position and each choice in it as numbers of about unit size, from one seat's knowledge alone."""

import math
from collections.abc import Sequence

from engine.cards import PACK, POINTS, RANKS, WILDS, Card, Cards, points
from engine.finder.grid import (
    BIT,
    CELL,
    COLUMN,
    LANE,
    SHIFT,
    WINDOWS,
    by_rank,
    grid_of,
    held,
    ranks_with,
    size_of,
    window_counts,
)
from engine.finder.opening import SHAPES, best_plan
from engine.finder.table import table_wants
from engine.players.expert.shedding import Line, stuck_in
from engine.players.greedy import NEIGHBOURS
from engine.players.memory import Memory
from engine.plays import Melds
from engine.view import View

# The spread of one deal's margin between equal teams.
DEAL_SPREAD = 130
WHOLE_PACK = grid_of(PACK)

Numbers = list[float]


def _completers(grid: int) -> int:
    """The cards that would make a natural meld with two of these."""
    single = held(grid)
    up = single << CELL
    down = single >> CELL
    pairs = ranks_with(by_rank(grid), 2) >> 3
    columns = pairs | pairs << LANE | pairs << 2 * LANE | pairs << 3 * LANE
    return up & down | up & up << CELL | down & down >> CELL | columns


class Outlook:
    """A view, with what memory adds to it."""

    def __init__(self, view: View, memory: Memory) -> None:
        self.view = view
        self.distinct = view.rules.distinct_suit_sets
        self.places, self.runs, self.size, self.sets = SHAPES[view.contract]
        self.seats = [(view.seat + step) % 4 for step in range(4)]
        self.unseen = WHOLE_PACK - grid_of(memory.placed(view))
        self.unseen_count = size_of(self.unseen) + 1
        self.takes, self.frees = table_wants(view.melds, self.distinct)
        self.memory = memory
        self.known = [grid_of(memory.known[seat]) for seat in self.seats]
        self.interests = [self._interests(step) for step in (1, 2)]

    def _interests(self, step: int) -> list[tuple[int, int]]:
        seat = self.seats[step]
        refused = grid_of(set(self.memory.refused[seat]))
        taken = grid_of(set(self.memory.taken[seat]))
        return [(by_rank(grid), held(grid) * NEIGHBOURS >> 8) for grid in (self.known[step], refused, taken)]

    def chance_of(self, cards: int) -> float:
        """The chance that an unseen card is one of the grid `cards`."""
        return size_of(self.unseen & cards * 3) / self.unseen_count

    def filled(self, grid: int) -> int:
        """How many of the contract's places the grid's naturals fill."""
        return best_plan(grid, self.runs, self.size, self.sets, self.distinct)[0]

    def table(self) -> Numbers:
        """Describes the contract, the stock, the score and the four seats."""
        view = self.view
        memory = self.memory
        team = view.seat % 2
        deals_left = max(len(view.rules.deals) - view.deal, 0)
        lead = (view.totals[1 - team] - view.totals[team]) / (DEAL_SPREAD * math.sqrt(deals_left + 1))
        numbers = [
            self.runs / 2,
            self.sets / 3,
            self.places / 5 - 1.6,
            min(view.stock, 30) / 30,
            view.stock / 80,
        ]
        numbers += [
            len(view.melds) / 8,
            3 * self.chance_of(self.takes),
            max(-2, min(2, lead)),
            deals_left == 0,
        ]
        for seat in self.seats:
            size = view.hand_sizes[seat]
            opened = view.opened[seat]
            numbers += [opened, size / 10, opened * 2 / max(size, 1)]
        for step, seat in enumerate(self.seats[1:], 1):
            wilds = sum(card in WILDS for card in memory.known[seat])
            stuck = size_of(stuck_in(self.known[step], view.melds, self.distinct))
            numbers += [wilds / 2, stuck / 4, 2 / (1 + view.hand_sizes[seat] - len(memory.known[seat]))]
        return numbers

    def hand(self, hand: Sequence[Card], melds: Melds, opened: bool) -> Numbers:
        """Describes how near a hand is to opening or going out."""
        grid = grid_of(hand)
        wilds = sum(card in WILDS for card in hand)
        stuck = stuck_in(grid, melds, self.distinct)
        swappers = size_of(grid & table_wants(melds, self.distinct)[1] * 3)
        short = 0 if opened else self.places - self.filled(grid) - wilds
        completers = _completers(stuck)
        lonely = size_of(stuck & ~(completers | self._paired(stuck)) * 3)
        return [
            max(short, 0) / 2,
            not opened and short <= 1,
            wilds / 2,
            size_of(stuck) / 5,
            opened * 2 / (1 + size_of(stuck)),
            lonely / 4,
            swappers / 2,
            points(hand) / 80,
            4 * self.chance_of(completers),
        ]

    @staticmethod
    def _paired(grid: int) -> int:
        single = held(grid)
        return single << CELL | single >> CELL | single << 2 * CELL | single >> 2 * CELL

    def card(self, card: Card, others: int, melds: Melds) -> Numbers:
        """What a card is worth beside the grid `others`, to the opponent on the left and to partner."""
        if card in WILDS:
            return [1.0] + [0.0] * 23
        bit = BIT[card]
        shift = SHIFT[card]
        takes, frees = table_wants(melds, self.distinct)
        same = by_rank(others) >> shift % LANE & 15
        near = held(others) * NEIGHBOURS >> 8
        cells = [shift, shift + CELL * 13] if card[0] == "A" else [shift]
        counts = window_counts(others | bit, self.size + (self.size == 3))
        fullest = max(self._fullest(counts, cell) for cell in cells)
        numbers = [0.0, POINTS[card] / 10, same == 1, same == 2, same > 2, bool(others & bit * 3)]
        numbers += [
            max(near >> cell & 15 for cell in cells) / 3,
            fullest / 3,
            bool(bit & takes),
            bool(bit & frees),
        ]
        numbers += [bool(bit & self._paired(takes)), 12 * self.chance_of(COLUMN[card[0]])]
        for interests in self.interests:
            for ranks, neighbours in interests:
                numbers += [min(ranks >> shift % LANE & 15, 2) / 2, (neighbours >> cells[-1] & 15) / 3]
        return numbers

    def _fullest(self, counts: int, cell: int) -> int:
        size = self.size + (self.size == 3)
        lows = [low for low in range(cell - CELL * (size - 1), cell + 1, CELL) if low in WINDOWS[size]]
        return max(counts >> low & 15 for low in lows)

    def discards(self, hand: Cards, melds: Melds, opened: bool) -> tuple[list[Card], list[Numbers]]:
        """The different cards in the hand, and a description of discarding each."""
        grid = grid_of(hand)
        cards = sorted(set(hand))
        filled = 0
        planned = 0
        if not opened:
            filled, lows, cells = best_plan(grid, self.runs, self.size, self.sets, self.distinct)
            for mask in [WINDOWS[self.size][low] for low in lows] + [
                COLUMN[RANKS[cell // CELL]] for cell in cells
            ]:
                planned |= mask
        stuck = grid if not opened else stuck_in(grid, melds, self.distinct)
        options = []
        for card in cards:
            bit = BIT[card]
            loss = filled - self.filled(grid - bit) if bit & planned else 0
            rest = stuck - bit if stuck & bit * 3 else stuck
            outs = 4 * self.chance_of(_completers(rest))
            options.append(
                [loss, bool(bit & planned), outs, *self.card(card, rest if opened else grid - bit, melds)]
            )
        return cards, options

    def line(self, line: Line, start: Line) -> Numbers:
        """Describes what a line of plays gains over `start`, and what it gives the other seats."""
        takes, frees = table_wants(line.melds, self.distinct)
        gifts = [size_of(self.known[step] & (takes & ~self.takes) * 3) / 2 for step in (1, 2, 3)]
        return [
            len(line.hand) <= 1,
            len(line.hand) == 2,
            (len(start.hand) - len(line.hand)) / 4,
            (len(line.melds) - len(start.melds)) / 2,
            6 * (self.chance_of(takes) - self.chance_of(self.takes)),
            6 * (self.chance_of(frees) - self.chance_of(self.frees)),
            *gifts,
            *self.hand(line.hand, line.melds, opened=True),
        ]
