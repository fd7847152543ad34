"""Whether a hand has wilds enough to go out, if the order of its plays did not matter.

It never says no to a hand that can go out, and seldom says yes to one that cannot. Each natural is given a place, the
hardest first. Wilds for the gaps about it may be borrowed, against those that swaps are yet to free.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeVar

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card, Cards
from engine.finder.effort import LISTING, Effort, homes_in
from engine.finder.grid import BIT, CELL, COLUMN, by_rank, grid_of, held, ranks_with, size_of
from engine.finder.table import layoffs, swap_places, wants
from engine.melds import LADDER, LEAST_MELD, LONGEST_RUN, Meld, run_of, set_of
from engine.plays import Melds, without
from engine.rules import SET, Rules

T = TypeVar("T")

# The dead ends after which a search first starts again, and how that number grows.
FIRST_PATIENCE = 10
PATIENCE_GROWTH = 1.2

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
SUIT_CARDS = {suit: grid_of(set(LADDER[suit])) for suit in SUITS}
RANK_TOP = {rank: 8 << CELL * step for step, rank in enumerate(RANKS)}


class _Layout(NamedTuple):
    """The naturals yet to be placed, and the melds so far. `wilds` may be a debt. `homes` is as `homes_in`."""

    rest: Cards
    melds: Melds
    wilds: int
    may_discard: bool
    homes: int = 0

    def placing(self, cards: Sequence[Card], number: int, meld: Meld, cost: int) -> "_Layout":
        melds = (*self.melds[:number], meld, *self.melds[number + 1 :])
        homes = self.homes + homes_in(meld.kind, cards)
        return _Layout(without(self.rest, cards), melds, self.wilds - cost, self.may_discard, homes)


def may_go_out(hand: Cards, melds: Melds, rules: Rules, effort: Effort) -> bool:
    """False only if no plays can leave an open seat with one card or none."""
    naturals = tuple(sorted(card for card in hand if card not in WILDS))
    melds = tuple(meld for meld in melds if _could_join(naturals, meld))
    start = _Layout(naturals, melds, len(hand) - len(naturals), True)
    cover = _Cover(start, rules, effort)
    if not cover.solve():
        return False
    # A meld is laid with two cards from the hand at least, since a swap frees one wild at a time. So each meld
    # about a lone natural needs one of the hand's own wilds. That is slow to allow for, and seldom a limit.
    if sum(map(_is_lone, cover.solution.melds[len(melds) :])) <= start.wilds:
        return True
    return _Cover(start, rules, effort, counts_lone=True).solve()


class _Restart(Exception):
    """There have been so many dead ends that an early choice may be to blame."""


class _Cover:
    """One search."""

    def __init__(self, start: _Layout, rules: Rules, effort: Effort, counts_lone: bool = False) -> None:
        self.start = start
        self.rules = rules
        self.distinct = rules.distinct_suit_sets
        self.effort = effort
        self.counts_lone = counts_lone
        self.solution = start
        self.dead_ends_left = 0.0

    def solve(self) -> bool:
        """Whether the naturals can all be placed. It starts again now and then, with the cards that gave trouble."""
        patience: float = FIRST_PATIENCE
        while True:
            self.dead_ends_left = patience
            try:
                return self._covers(self.start)
            except _Restart:
                patience *= PATIENCE_GROWTH

    def _covers(self, layout: _Layout) -> bool:
        self.effort.spend()
        rest = layout.rest
        freed, needy = self._survey(layout)
        if layout.wilds + freed < max(_wilds_for(needy) - layout.may_discard, 0):
            self.effort.trouble.update(needy)
            return False
        lone = self._lone_melds(layout)
        if sum(not _could_join(rest, layout.melds[number]) for number in lone) > self.start.wilds:
            return False
        if not rest:
            self.solution = layout
            self.effort.plan = layout.homes
            return True
        position = self._position(layout, lone)
        if layout.wilds <= self.effort.too_few.get(position, layout.wilds - 1):
            return False
        # Cards that can always join a set go last, so that others can first call on them.
        sets = "" if self.distinct else [meld.rank for meld in layout.melds if meld.kind == SET]
        hard = needy or [card for card in rest if card[0] not in sets]
        if hard:
            options = self._options(layout, self._hardest(hard, grid_of(rest)))
        else:
            options = self._easy_options(layout, rest[0], lone)
        affordable = [option for option in options if option.wilds + freed >= 0]
        self.effort.spend(len(affordable) * LISTING)
        if any(map(self._covers, sorted(affordable, key=self._doubt))):
            return True
        self.effort.too_few[position] = layout.wilds
        self.dead_ends_left -= 1
        if self.dead_ends_left < 0:
            raise _Restart
        return False

    def _doubt(self, layout: _Layout) -> tuple[int, int, int]:
        """Least for the layout to try first: like the last that worked, thrifty with wilds, and with little left."""
        return self.effort.strays(layout.homes), -layout.wilds - 2 * layout.may_discard, len(layout.rest)

    def _hardest(self, cards: list[Card], grid: int) -> Card:
        """The one with fewest kin, for the dead ends that it has caused. Left till last, it would cause them again."""
        trouble = self.effort.trouble
        return min(cards, key=lambda card: size_of(grid & KIN[card] * 3) / (1 + trouble[card]))

    def _position(self, layout: _Layout, lone: list[int]) -> Hashable:
        """All that matters of a layout but its wilds. It is the same in whatever order the cards were placed."""
        single = held(grid_of(layout.rest))
        shapes = []
        for number, meld in enumerate(layout.melds):
            takes, frees = wants(meld, self.distinct)
            if number in lone:
                shapes.append((meld.suit, meld.rank, 0, 0, 0, meld.cards))
            elif meld.suit:
                if single & SUIT_CARDS[meld.suit]:
                    shapes.append((meld.suit, meld.rank, len(meld.cards), 0, frees & single, ()))
            elif single & (takes | frees):
                size = len(meld.cards) if self.distinct else 0
                wilds = sum(map(WILDS.__contains__, meld.cards))
                shapes.append(("", meld.rank, size, wilds, single & (takes | frees), ()))
        most_lone = self.start.wilds if self.counts_lone else None
        return layout.rest, tuple(sorted(shapes)), layout.may_discard, most_lone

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
            yield _Layout(others, melds, layout.wilds, False, layout.homes + homes_in(None, [card]))

    def _easy_options(self, layout: _Layout, card: Card, lone: list[int]) -> Iterator[_Layout]:
        """Joining a set changes nothing that matters, so the card is just dropped."""
        dropped = layout._replace(rest=layout.rest[1:], homes=layout.homes + homes_in(SET, [card]))
        yield from list(self._swaps(layout, card)) or [dropped]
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
