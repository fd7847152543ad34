"""Whether a hand has wilds enough to go out, if the order of its plays did not matter.

It never says no to a hand that can go out, and seldom says yes to one that cannot. Each natural is given a place, the
hardest first. Wilds for the gaps about it may be borrowed, against those that swaps are yet to free.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card, Cards
from engine.finder.grid import BIT, CELL, COLUMN, by_rank, grid_of, held, ranks_with, size_of
from engine.finder.table import layoffs, swap_places, wants
from engine.melds import LADDER, LEAST_MELD, LONGEST_RUN, Meld, run_of, set_of
from engine.plays import Melds, without
from engine.rules import SET, Rules

T = TypeVar("T")

# Of each natural: the steps of its suit's ladder that it can stand on.
STEPS = {
    card: [step for step, place in enumerate(LADDER[suit]) if place == card]
    for suit in SUITS
    for card in LADDER[suit]
    if card not in WILDS
}


def _kin(card: Card, reach: int) -> int:
    near = {
        place for step in STEPS[card] for place in LADDER[card[1]][max(step - reach, 0) : step + reach + 1]
    }
    return COLUMN[card[0]] | grid_of(near)


# As grids: the cards that could share a meld of three with each natural, and those that one wild could serve with it.
KIN = {card: _kin(card, 2) for card in STEPS}
SHARERS = {card: _kin(card, 4) for card in STEPS}
RANK_TOP = {rank: 8 << CELL * step for step, rank in enumerate(RANKS)}


class _Layout(NamedTuple):
    """The naturals yet to be placed, and the melds so far. `wilds` may be a debt."""

    rest: Cards
    melds: Melds
    wilds: int
    may_discard: bool

    def placing(self, cards: Sequence[Card], number: int, meld: Meld, cost: int) -> "_Layout":
        melds = (*self.melds[:number], meld, *self.melds[number + 1 :])
        return _Layout(without(self.rest, cards), melds, self.wilds - cost, self.may_discard)


def may_go_out(hand: Cards, melds: Melds, rules: Rules) -> bool:
    """False only if no plays can leave an open seat with one card or none."""
    naturals = tuple(sorted(card for card in hand if card not in WILDS))
    melds = tuple(meld for meld in melds if _could_join(naturals, meld))
    start = _Layout(naturals, melds, len(hand) - len(naturals), True)
    return _Cover(start, rules).covers(start)


class _Cover:
    """One search."""

    def __init__(self, start: _Layout, rules: Rules) -> None:
        self.start = start
        self.rules = rules
        self.distinct = rules.distinct_suit_sets
        self.tried: set[_Layout] = set()
        # A meld is laid with two cards from the hand at least, since a swap frees one wild at a time. So each meld
        # about a lone natural needs one of the hand's own wilds. That is a limit only if swaps free many more.
        self.counts_lone = self._survey(start)[0] >= start.wilds + 2

    def covers(self, layout: _Layout) -> bool:
        """Whether the rest can all be placed."""
        rest = layout.rest
        freed, needy = self._survey(layout)
        most = layout.wilds + freed
        if most < max(_wilds_for(needy) - layout.may_discard, 0) or layout in self.tried:
            return False
        self.tried.add(layout)
        lone = self._lone_melds(layout)
        if sum(not _could_join(rest, layout.melds[number]) for number in lone) > self.start.wilds:
            return False
        if not rest:
            return True
        # Cards that can always join a set go last, so that others can first call on them.
        sets = "" if self.distinct else [meld.rank for meld in layout.melds if meld.kind == SET]
        hard = needy or [card for card in rest if card[0] not in sets]
        if hard:
            grid = grid_of(rest)
            options = self._options(layout, min(hard, key=lambda card: size_of(grid & KIN[card] * 3)))
        else:
            options = self._easy_options(layout, rest[0], lone)
        affordable = [option for option in options if option.wilds + freed >= 0]
        affordable.sort(key=lambda option: (-option.wilds - 2 * option.may_discard, len(option.rest)))
        return any(map(self.covers, affordable))

    def _survey(self, layout: _Layout) -> tuple[int, list[Card]]:
        """The most wilds that the rest could free, and those of the rest that no meld can take without a wild."""
        grid = grid_of(layout.rest)
        single = held(grid)
        wanted = chain = swappers = freed = 0
        for meld in layout.melds:
            takes, frees = wants(meld, self.distinct)
            wanted |= takes | frees
            if meld.suit:
                chain |= takes & single
            if frees & single:
                swappers |= frees
                freed += min(size_of(grid & frees * 3), sum(map(WILDS.__contains__, meld.cards)))
        chain |= single & single << CELL & single >> CELL
        while (longer := chain | single & (chain << CELL | chain >> CELL)) != chain:
            chain = longer
        wanted |= chain
        sets = ranks_with(by_rank(single if self.distinct else grid), LEAST_MELD)
        needy = [card for card in layout.rest if not (BIT[card] & wanted or RANK_TOP[card[0]] & sets)]
        return min(freed, size_of(grid & swappers * 3)), needy

    def _lone_melds(self, layout: _Layout) -> list[int]:
        new = range(len(self.start.melds), len(layout.melds)) if self.counts_lone else ()
        return [number for number in new if _is_lone(layout.melds[number])]

    def _options(self, layout: _Layout, card: Card) -> Iterator[_Layout]:
        melds = layout.melds
        others = without(layout.rest, [card])
        yield from self._swaps(layout, card)
        for play in layoffs(card, melds, self.rules):
            if not play.end:
                yield layout.placing([card], play.onto, set_of(card[0], (*melds[play.onto].cards, card)), 0)
        for number in range(len(melds)):
            yield from self._beyond(layout, card, number)
        same = [other for other in others if other[0] == card[0]]
        for cards in self._helpers(sorted(set(same) - {card}) if self.distinct else same, 2):
            wilds = 2 - len(cards)
            yield layout.placing(
                [card, *cards], len(melds), set_of(card[0], (card, *cards, *[JOKER] * wilds)), wilds
            )
        # With no other card of its suit to come, a run is no better than a set.
        for step in STEPS[card] if any(other[1] == card[1] for other in others) else ():
            for low in range(max(step - 2, 0), min(step, LONGEST_RUN - LEAST_MELD) + 1):
                for naturals, cards in self._fillings(layout, card, step, range(low, low + LEAST_MELD)):
                    run = run_of(card[1], RANKS[low], cards)
                    yield layout.placing(naturals, len(melds), run, cards.count(JOKER))
        if layout.may_discard:
            yield _Layout(others, melds, layout.wilds, False)

    def _easy_options(self, layout: _Layout, card: Card, lone: list[int]) -> Iterator[_Layout]:
        """Joining a set changes nothing that matters, so the card is just dropped."""
        yield from list(self._swaps(layout, card)) or [layout._replace(rest=layout.rest[1:])]
        for number in lone:
            yield from self._beyond(layout, card, number)

    def _swaps(self, layout: _Layout, card: Card) -> Iterator[_Layout]:
        last = None
        for number, index in swap_places(card, layout.melds, self.rules):
            meld = layout.melds[number]
            if meld.kind != SET or number != last:
                cards = (*meld.cards[:index], card, *meld.cards[index + 1 :])
                yield layout.placing([card], number, meld._replace(cards=cards), -1)
            last = number

    def _beyond(self, layout: _Layout, card: Card, number: int) -> Iterator[_Layout]:
        """The card past either end of a run."""
        meld = layout.melds[number]
        low = RANKS.index(meld.rank)
        for step in STEPS[card] if meld.suit == card[1] else ():
            below = step < low
            span = range(step, low) if below else range(low + len(meld.cards), step + 1)
            for naturals, cards in self._fillings(layout, card, step, span) if span else ():
                longer = (*cards, *meld.cards) if below else (*meld.cards, *cards)
                run = run_of(meld.suit, card[0] if below else meld.rank, longer)
                yield layout.placing(naturals, number, run, cards.count(JOKER))

    def _fillings(self, layout: _Layout, card: Card, step: int, span: range) -> Iterator[tuple[Cards, Cards]]:
        """Ways to fill some steps of a run, with the card on its own: the naturals used, and all the cards."""
        ladder = LADDER[card[1]]
        spots = [spot for spot in span if spot != step and ladder[spot] in layout.rest]
        for chosen in self._helpers(spots, len(spots)):
            cards = tuple(ladder[spot] if spot == step or spot in chosen else JOKER for spot in span)
            yield tuple(one for one in cards if one != JOKER), cards

    def _helpers(self, offered: Sequence[T], room: int) -> Iterator[tuple[T, ...]]:
        """As many as there is room for. To use a wild instead only moves it, which matters only to a lone natural."""
        most = min(room, len(offered))
        for count in range(most, -1 if self.counts_lone else most - 1, -1):
            yield from dict.fromkeys(combinations(offered, count))


def _wilds_for(needy: list[Card]) -> int:
    """They need at least this many wilds, since there are so many of which no two could share one."""
    served = wilds = 0
    for card in needy:
        if not BIT[card] & served:
            served |= SHARERS[card]
            wilds += 1
    return wilds


def _is_lone(meld: Meld) -> bool:
    """Whether no three cards of it in a row hold two naturals. A new set's naturals come first."""
    spots = [spot for spot, card in enumerate(meld.cards) if card not in WILDS]
    return all(after - before >= LEAST_MELD for before, after in pairwise(spots))


def _could_join(cards: Sequence[Card], meld: Meld) -> bool:
    return any(card[0] == meld.rank if meld.kind == SET else card[1] == meld.suit for card in cards)
