"""Whether a hand has wilds enough to go out, if the order of its plays did not matter.

It never says no to a hand that can go out, and seldom says yes to one that cannot. Each natural in turn is given a
place, with wilds borrowed for the gaps about it. A later natural that takes a wild's place pays that wild back.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import or_

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card, Cards
from engine.finder.grid import BIT, COLUMN, grid_of, size_of
from engine.finder.table import layoffs, swap_places, table_wants, wants
from engine.melds import LADDER, LEAST_MELD, LONGEST_RUN, Meld, run_of, set_of
from engine.plays import Melds
from engine.rules import SET, Rules

# Of each natural: the steps of its suit's ladder that it can stand on.
STEPS = {
    card: [step for step, place in enumerate(LADDER[suit]) if place == card]
    for suit in SUITS
    for card in LADDER[suit]
    if card not in WILDS
}
# Of each natural, as a grid: the cards that can share a meld of three with it.
KIN = {
    card: COLUMN[card[0]]
    | grid_of({place for step in steps for place in LADDER[card[1]][max(step - 2, 0) : step + 3]})
    for card, steps in STEPS.items()
}

# The wilds that a natural's place costs, the number of the meld, and that meld afterwards.
Placing = tuple[int, int, Meld]


def may_go_out(hand: Cards, melds: Melds, rules: Rules) -> bool:
    """False only if no plays can leave an open seat with one card or none."""
    melds = tuple(meld for meld in melds if _could_join(hand, meld))
    cover = _Cover(hand, melds, rules)
    return cover.spare(0, melds, cover.wilds, True) >= 0 and cover.covers(0, melds, cover.wilds, True)


class _Cover:
    """One search. `done` counts the naturals placed so far, and `wilds` may be a debt."""

    def __init__(self, hand: Cards, melds: Melds, rules: Rules) -> None:
        self.rules = rules
        self.old_melds = len(melds)
        self.naturals = naturals = [card for card in hand if card not in WILDS]
        self.wilds = len(hand) - len(naturals)
        # These can always join a set, so they go last, and only where they would do more good.
        self.easy = (
            0 if rules.distinct_suit_sets else sum({COLUMN[meld.rank] for meld in melds if not meld.suit})
        )
        wanted = or_(*table_wants(melds, rules.distinct_suit_sets))
        grid = grid_of(naturals)
        naturals.sort(
            key=lambda card: (
                bool(BIT[card] & self.easy),
                bool(BIT[card] & wanted),
                size_of(grid & KIN[card] * 3),
            )
        )
        # For each count done: the grid of the rest, and of those among them with no kin there.
        self.rests = []
        for done in range(len(naturals) + 1):
            lonely = [card for card in naturals[done:] if not grid - BIT[card] & KIN[card] * 3]
            self.rests.append((grid, grid_of(lonely)))
            grid -= grid_of(naturals[done : done + 1])
        self.failed: set[tuple[int, Melds, int, bool]] = set()

    def spare(self, done: int, melds: Melds, wilds: int, may_discard: bool) -> int:
        """The most wilds that could be left at the end: all that the rest might free, less one for each lonely card."""
        grid, lonely = self.rests[done]
        wanted = swappers = freed = 0
        for meld in melds:
            takes, frees = wants(meld, self.rules.distinct_suit_sets)
            wanted |= takes | frees
            if frees and grid & frees * 3:
                swappers |= frees
                freed += min(size_of(grid & frees * 3), sum(map(WILDS.__contains__, meld.cards)))
        return (
            wilds + min(freed, size_of(grid & swappers * 3)) - max(size_of(lonely & ~wanted) - may_discard, 0)
        )

    def covers(self, done: int, melds: Melds, wilds: int, may_discard: bool) -> bool:
        """Whether the rest can all be placed, from a state with wilds to `spare`."""
        if (done, melds, wilds, may_discard) in self.failed:
            return False
        self.failed.add((done, melds, wilds, may_discard))
        rest = self.naturals[done:]
        # A meld is laid with two cards from the hand at least, since a swap frees one wild at a time.
        lone = {number for number in range(self.old_melds, len(melds)) if _is_lone(melds[number])}
        if sum(not _could_join(rest, melds[number]) for number in lone) > self.wilds:
            return False
        if not rest:
            return True
        card = rest[0]
        easy = BIT[card] & self.easy
        places = (
            _easy_places(card, melds, lone, self.rules)
            if easy
            else _places(card, rest[1:], melds, self.rules)
        )
        states = [
            (done + 1, (*melds[:number], meld, *melds[number + 1 :]), wilds - cost, may_discard)
            for cost, number, meld in places
        ]
        if may_discard and not easy:
            states.append((done + 1, melds, wilds, False))
        spares = sorted((-self.spare(*state), order) for order, state in enumerate(states))
        return any(self.covers(*states[order]) for short, order in spares if short <= 0)


def _is_lone(meld: Meld) -> bool:
    """Whether no three cards of it in a row hold two naturals. A new set's naturals come first."""
    spots = [spot for spot, card in enumerate(meld.cards) if card not in WILDS]
    return all(after - before >= LEAST_MELD for before, after in pairwise(spots))


def _could_join(cards: Sequence[Card], meld: Meld) -> bool:
    return any(card[0] == meld.rank if meld.kind == SET else card[1] == meld.suit for card in cards)


def _places(card: Card, rest: list[Card], melds: Melds, rules: Rules) -> Iterator[Placing]:
    yield from _swapped_in(card, melds, rules)
    for play in layoffs(card, melds, rules):
        if not play.end:
            yield 0, play.onto, set_of(card[0], (*melds[play.onto].cards, card))
    for number, meld in enumerate(melds):
        yield from _beyond(card, number, meld)
    # New melds that nothing else could join are all alike, so one of those is enough.
    has_suit = any(other[1] == card[1] for other in rest)
    if not has_suit or any(other[0] == card[0] for other in rest):
        yield 2, len(melds), set_of(card[0], (card, JOKER, JOKER))
    for step in STEPS[card] if has_suit else ():
        for low in range(max(step - 2, 0), min(step, LONGEST_RUN - LEAST_MELD) + 1):
            cards = [card if spot == step else JOKER for spot in range(low, low + LEAST_MELD)]
            yield 2, len(melds), run_of(card[1], RANKS[low], cards)


def _easy_places(card: Card, melds: Melds, lone: set[int], rules: Rules) -> Iterator[Placing]:
    # Joining a set changes nothing that matters, so it is told as leaving the first meld as it is.
    yield from list(_swapped_in(card, melds, rules)) or [(0, 0, melds[0])]
    for number in lone:
        yield from _beyond(card, number, melds[number])


def _swapped_in(card: Card, melds: Melds, rules: Rules) -> Iterator[Placing]:
    last = None
    for number, index in swap_places(card, melds, rules):
        meld = melds[number]
        if meld.kind != SET or number != last:
            yield -1, number, meld._replace(cards=(*meld.cards[:index], card, *meld.cards[index + 1 :]))
        last = number


def _beyond(card: Card, number: int, meld: Meld) -> Iterator[Placing]:
    """The card past either end of a run, with wilds between."""
    if meld.suit == card[1]:
        low = RANKS.index(meld.rank)
        for step in STEPS[card]:
            if (gap := low - step - 1) >= 0:
                yield gap, number, run_of(meld.suit, card[0], (card, *[JOKER] * gap, *meld.cards))
            elif (gap := step - low - len(meld.cards)) >= 0:
                yield gap, number, run_of(meld.suit, meld.rank, (*meld.cards, *[JOKER] * gap, card))
