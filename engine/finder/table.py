"""What a player who has opened can do: lay off, swap, and lay new melds."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from engine.actions import Lay, LayOff, Open, Swap, TablePlay
from engine.cards import JOKER, RANKS, SUITS, WILDS, Card
from engine.finder.declaring import arranged
from engine.finder.grid import (
    BIT,
    CELL,
    COLUMN,
    LANE,
    ONES,
    RANK_BIAS,
    RANK_TOPS,
    by_rank,
    grid_of,
    last_cell,
    ranks_with,
    window_counts,
    windows_with,
)
from engine.finder.opening import find_opening
from engine.melds import HIGH, LADDER, LONGEST_RUN, LOW, Meld, run_of, set_of
from engine.plays import without
from engine.rules import SET, STANDARD, Rules
from engine.view import View

MELDS_REMEMBERED = 8192
GRID_BITS = len(SUITS) * LANE
_ONE_GRID = (1 << GRID_BITS) - 1


def wants(meld: Meld, distinct: bool) -> tuple[int, int]:
    """As grids: the naturals that can be laid off on a meld, and those that can free a wild from it."""
    both = _wants_of[distinct](meld)
    return both & _ONE_GRID, both >> GRID_BITS


def _work_out_wants(meld: Meld, distinct: bool) -> tuple[int, int]:
    kind, rank, suit, cards = meld
    has_wild = not WILDS.isdisjoint(cards)
    if kind == SET:
        fitting = COLUMN[rank] & ~grid_of(cards) if distinct else COLUMN[rank]
        return 0 if distinct and len(cards) == len(SUITS) else fitting, fitting if has_wild else 0
    low = RANKS.index(rank)
    ladder = LADDER[suit]
    above = low + len(cards)
    ends = (BIT[ladder[low - 1]] if low else 0) | (BIT[ladder[above]] if above < LONGEST_RUN else 0)
    frees = 0
    if has_wild:
        for step, card in enumerate(cards, low):
            if card in WILDS:
                frees |= BIT[ladder[step]]
    return ends, frees


class _KnownWants(dict[Meld, int]):
    """`wants` by meld, with the two grids side by side in one number."""

    def __init__(self, distinct: bool) -> None:
        self._distinct = distinct

    def __missing__(self, meld: Meld) -> int:
        if len(self) > MELDS_REMEMBERED:
            self.clear()
        takes, frees = _work_out_wants(meld, self._distinct)
        self[meld] = both = takes | frees << GRID_BITS
        return both


_wants_of = (_KnownWants(False).__getitem__, _KnownWants(True).__getitem__)


def table_wants(melds: Sequence[Meld], distinct: bool) -> tuple[int, int]:
    """`wants`, for all these melds together."""
    both = reduce(or_, map(_wants_of[distinct], melds), 0)
    return both & _ONE_GRID, both >> GRID_BITS


def layoffs(card: Card, melds: Sequence[Meld], rules: Rules = STANDARD) -> Iterator[LayOff]:
    """Every place where the card can be laid off."""
    wild = card in WILDS
    distinct = rules.distinct_suit_sets
    own_rank = card[0]
    own_suit = card[1]
    for onto, (kind, rank, suit, cards) in enumerate(melds):
        if kind == SET:
            if (wild or own_rank == rank) and not (
                distinct and (len(cards) == len(SUITS) or (not wild and card in cards))
            ):
                yield LayOff(card, onto)
        elif wild or own_suit == suit:
            low = RANKS.index(rank)
            above = low + len(cards)
            if low and (wild or card == LADDER[suit][low - 1]):
                yield LayOff(card, onto, LOW)
            if above < LONGEST_RUN and (wild or card == LADDER[suit][above]):
                yield LayOff(card, onto, HIGH)


def swap_places(card: Card, melds: Sequence[Meld], rules: Rules = STANDARD) -> Iterator[tuple[int, int]]:
    """The meld and index of every wild whose place the card can take."""
    for source, meld in enumerate(melds):
        kind, rank, suit, cards = meld
        if kind == SET:
            if card[0] == rank and BIT[card] & wants(meld, rules.distinct_suit_sets)[1]:
                for index, wild in enumerate(cards):
                    if wild in WILDS:
                        yield source, index
        elif card[1] == suit:
            for index, place in enumerate(meld.places):
                if place == card and (cards[index] == JOKER if card in WILDS else cards[index] in WILDS):
                    yield source, index


def find_meld(hand: Sequence[Card], rules: Rules = STANDARD, wilds: int = 2) -> Meld | None:
    """A meld of three from the hand, with as few wilds as can be and at most `wilds`."""
    spare = [card for card in hand if card in WILDS]
    meld = meld_from(grid_of(hand), hand, spare[:wilds], rules.distinct_suit_sets)
    if meld or min(wilds, len(spare)) < 3:
        return meld
    spare.sort(key=JOKER.__eq__)
    if spare[0] != JOKER:
        return run_of(spare[0][1], "2", spare[:3])
    return set_of("A", spare[:3]) if rules.all_wild_melds else None


def meld_from(grid: int, hand: Sequence[Card], wilds: list[Card], distinct: bool) -> Meld | None:
    """As `find_meld`, for a caller who has the grid. It always has a natural from the grid."""
    single = (grid | grid >> 1) & ONES  # `held`, written out
    ranks = by_rank(single if distinct else grid)
    if not wilds and not (ranks + RANK_BIAS[3] & RANK_TOPS or single & single >> CELL & single >> 2 * CELL):
        return None  # much the commonest answer, so it is found first
    counts = window_counts(grid, 3)
    for least in (3, 2, 1)[: len(wilds) + 1]:
        found = ranks_with(ranks, least)
        if found:
            rank = RANKS[last_cell(found) // CELL]
            cards = [card for card in hand if card[0] == rank and card != JOKER]
            return set_of(rank, (sorted(set(cards)) if distinct else cards)[:least] + wilds[: 3 - least])
        found = windows_with(counts, 3, least)
        if found:
            lane, low = divmod(last_cell(found), LANE)
            naturals = [card for card in hand if card not in WILDS]
            return arranged(SUITS[lane], low // CELL, 3, naturals, wilds[: 3 - least])
    return None


def swaps(card: Card, hand: Sequence[Card], melds: Sequence[Meld], rules: Rules = STANDARD) -> Iterator[Swap]:
    """For each wild that the card frees: a new meld for it, if the hand makes one, then every lay-off."""
    for source, index in swap_places(card, melds, rules):
        wild = melds[source].cards[index]
        rest = without(tuple(hand), (card,))
        meld = find_meld((wild, *rest), rules, wilds=3)
        if meld and wild not in meld.cards:  # a natural one, in which the wild can stand in for a card
            meld = meld._replace(cards=(*meld.cards[:2], wild))
        if meld:
            yield Swap(card, source, index, Lay(meld))
        yield from (
            Swap(card, source, index, then) for then in layoffs(wild, melds, rules) if then.onto != source
        )


def find_play(view: View) -> TablePlay | None:
    """Some play to the table, naturals before wilds, or None if there is none."""
    hand = view.hand
    melds = view.melds
    rules = view.rules
    if not view.is_open:
        opening = find_opening(hand, view.contract, rules)
        return Open(opening) if opening else None
    meld = find_meld(hand, rules, wilds=3)
    if meld:
        return Lay(meld)
    for card in sorted(hand, key=WILDS.__contains__):
        for layoff in layoffs(card, melds, rules):
            return layoff
    return next((swap for card in hand for swap in swaps(card, hand, melds, rules)), None)
