"""Whether a hand can open, and how.

Wilds fill any gap, so the question is only how many of the contract's places naturals can fill.
"""

from collections.abc import Sequence
from itertools import filterfalse

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card
from engine.finder.grid import (
    CARD_AT,
    CELL,
    LANE,
    ONES,
    RANK_BIAS,
    RANK_TOPS,
    SHIFT,
    WINDOWS,
    by_rank,
    fullest_windows,
    grid_of,
    held,
    windows_with,
)
from engine.melds import LADDER, LONGEST_RUN, Meld, run_of, set_of
from engine.rules import CONTRACTS, RUN, SET, STANDARD, Contract, Rules

# How many places naturals fill; the lowest cell of each run; the rank cell of each set.
Plan = tuple[int, tuple[int, ...], tuple[int, ...]]

# For each contract: its places, its runs and their size, and its sets.
SHAPES = {
    contract: (
        sum(size for _, size in contract),
        sum(kind == RUN for kind, _ in contract),
        contract[-1][1],
        sum(kind == SET for kind, _ in contract),
    )
    for contract in CONTRACTS.values()
}
_OF_RANK = {rank: {rank + suit for suit in SUITS} for rank in RANKS}


def best_plan(grid: int, runs: int, size: int, sets: int, distinct: bool) -> Plan:
    """The runs and sets in which the grid's naturals fill most places."""
    if not runs:
        return _best_sets(grid, sets, distinct)
    filled, lows, counts = fullest_windows(grid, size)
    # The other meld does no better once this run has taken its cards, which bounds the search.
    ceiling = _best_sets(grid, sets, distinct)[0] if sets else filled
    best: Plan = (-1, (), ())
    single = (grid | grid >> 1) & ONES  # `held`, written out
    tried = lows
    windows = WINDOWS[size]
    while True:
        while lows and filled + ceiling > best[0]:
            low = lows.bit_length() - CELL  # `last_cell`, written out here and below
            lows ^= 8 << low
            rest = grid - (single & windows[low])
            if sets:
                more, _, cells = _best_sets(rest, sets, distinct)
                if filled + more > best[0]:
                    best = (filled + more, (low,), cells)
            else:
                more, others, _counts = fullest_windows(rest, size, ceiling)
                if filled + more > best[0]:
                    best = (filled + more, (low, others.bit_length() - CELL), ())
        filled -= 1
        # Of two runs, the fuller has been tried first.
        ceiling = ceiling if sets else filled
        if filled < 0 or filled + ceiling <= best[0]:
            return best
        lows = windows_with(counts, size, filled) ^ tried
        tried |= lows


def _best_sets(grid: int, sets: int, distinct: bool) -> Plan:
    ranks = by_rank(grid)
    usable = ranks
    if distinct:
        usable = by_rank(held(grid))
    filled = 0
    chosen = []
    least = 3
    for _ in range(sets):
        # `ranks_with` and `last_cell`, written out, since no lines run more often.
        while not (found := usable + RANK_BIAS[least] & RANK_TOPS):
            least -= 1
        cell = found.bit_length() - CELL
        chosen.append(cell)
        filled += least
        ranks -= least << cell
        # A second set of this rank may use the second copies too.
        usable ^= (usable ^ ranks) & 15 << cell
    return filled, (), tuple(chosen)


def shortfall(hand: Sequence[Card], contract: Contract, rules: Rules = STANDARD) -> int:
    """How many more cards the hand needs to open. Below zero, it has wilds to spare."""
    places, runs, size, sets = SHAPES[contract]
    filled = best_plan(grid_of(hand), runs, size, sets, rules.distinct_suit_sets)[0]
    return places - filled - sum(map(WILDS.__contains__, hand))


def find_opening(
    hand: Sequence[Card], contract: Contract, rules: Rules = STANDARD
) -> tuple[Meld, ...] | None:
    """Melds of the contract's sizes that open with the fewest wilds, or None if the hand cannot open."""
    places, runs, size, sets = SHAPES[contract]
    filled, lows, cells = best_plan(grid_of(hand), runs, size, sets, rules.distinct_suit_sets)
    if filled + sum(map(WILDS.__contains__, hand)) < places:
        return None
    return opening_from(hand, lows, size, cells, rules)


def opening_from(
    hand: Sequence[Card], lows: tuple[int, ...], size: int, cells: tuple[int, ...], rules: Rules
) -> tuple[Meld, ...] | None:
    """As `find_opening`, for a caller who has the best plan, and wilds enough to fill it."""
    wilds = list(filter(WILDS.__contains__, hand))
    naturals = list(filterfalse(WILDS.__contains__, hand))
    in_runs = [_take_run(naturals, low, size) for low in lows]
    in_sets = _take_sets(naturals, cells, rules) if cells else []
    if [] in in_runs or [] in in_sets:
        _share_naturals(in_sets, in_runs)
        # A run with no other natural can count a two as one, so those choose their wilds first.
        in_runs = [_anchor(cards, wilds) for cards in in_runs]
        if not rules.all_wild_melds and not (all(in_sets) and all(in_runs)):
            return None
    melds = []
    for cards in in_sets:
        rank = cards[0][0] if cards else "A"
        while len(cards) < 3:
            cards.append(wilds.pop())
        melds.append(set_of(rank, cards))
    for number, low in enumerate(lows):
        melds.append(_fill_run(in_runs[number], low, size, wilds))
    return tuple(melds)


def _take_run(naturals: list[Card], low: int, size: int) -> list[Card]:
    cards = []
    for cell in range(low, low + CELL * size, CELL):
        card = CARD_AT[cell]
        if card in naturals:
            naturals.remove(card)
            cards.append(card)
    return cards


def _take_sets(naturals: list[Card], cells: tuple[int, ...], rules: Rules) -> list[list[Card]]:
    sets = []
    for cell in dict.fromkeys(cells):
        count = cells.count(cell)
        cards = sorted(filter(_OF_RANK[RANKS[cell // CELL]].__contains__, naturals))
        if rules.distinct_suit_sets and count == 1:
            cards = sorted(set(cards))
        # Dealt round in suit order, the two copies of a card fall in different sets.
        for first in range(count):
            sets.append(cards[first : 3 * count : count])
    return sets


def _share_naturals(in_sets: list[list[Card]], in_runs: list[list[Card]]) -> None:
    """Any natural can start any meld, so a meld with none borrows one."""
    for cards in in_sets + in_runs:
        if not cards:
            lender = max(in_runs + in_sets, key=len)
            if len(lender) > 1 or (lender and any(lender is run for run in in_runs) and [] in in_sets):
                cards.append(lender.pop())


def _anchor(cards: list[Card], wilds: list[Card]) -> list[Card]:
    two = None if cards else next((wild for wild in wilds if wild != JOKER), None)
    if two:
        wilds.remove(two)
    return [two] if two else cards


def _fill_run(cards: list[Card], low: int, size: int, wilds: list[Card]) -> Meld:
    suit = SUITS[low // LANE]
    step = low % LANE // CELL
    if len(cards) == 1:  # it may be a borrowed one
        suit = cards[0][1]
        step = min(SHIFT[cards[0]] % LANE // CELL, LONGEST_RUN - size)
    places = LADDER[suit][step : step + size]
    return run_of(suit, RANKS[step], [place if place in cards else wilds.pop() for place in places])
