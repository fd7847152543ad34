"""The exact search for a way to go out. It tries real plays, and drops each that `may_go_out` rules out."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from engine.actions import Action, Discard, Lay, LayOff, Open, Swap, TablePlay
from engine.cards import JOKER, RANKS, SUITS, WILDS, Card, Cards
from engine.finder.covering import may_go_out
from engine.finder.declaring import arranged
from engine.finder.effort import LISTING, Effort, OutOfSteps, homes_in
from engine.finder.grid import CELL, LANE, grid_of, last_cell, window_counts, windows_with
from engine.finder.opening import shortfall
from engine.finder.table import layoffs, swap_places, table_wants
from engine.melds import LADDER, LEAST_MELD, Meld, run_of, set_of
from engine.plays import Melds, without
from engine.rules import RUN, SET, Contract, Rules
from engine.view import View


def going_out(view: View) -> list[Action] | None:
    """For a seat that has drawn: all the rest of a turn that empties its hand, or None if no turn does.

    It also gives None after `MOST_STEPS`, which only a huge hand takes.
    """
    if not view.is_open and shortfall(view.hand, view.contract, view.rules) > 0:
        return None
    way_out = _bounded_search(view._replace(hand=tuple(view.hand), melds=tuple(view.melds)))
    return None if way_out is None else list(way_out)


# A hint, its adviser and its reason all ask about one position.
@lru_cache(maxsize=16)
def _bounded_search(view: View) -> list[Action] | None:
    try:
        return _search(view, set(), Effort())
    except OutOfSteps:
        return None


def _search(view: View, tried: set[tuple[Cards, Melds]], effort: Effort) -> list[Action] | None:
    effort.spend()
    if len(view.hand) <= 1:
        return [*map(Discard, view.hand)]
    position = (tuple(sorted(view.hand)), tuple(sorted(map(_in_order, view.melds))))
    if position in tried:
        return None
    tried.add(position)
    if not may_go_out(view.hand, view.melds, view.rules, effort):
        return None
    for play in _planned_first(view, effort) if view.is_open else _openings(view, effort):
        rest = _search(view.after(play), tried, effort)
        if rest is not None:
            return [play, *rest]
    return None


def _planned_first(view: View, effort: Effort) -> Iterator[TablePlay]:
    """`_plays`, with those that stray from the plan put off."""
    strays = []
    for play in _plays(view):
        effort.spend(LISTING)
        if effort.strays(_homes_of(play, view.melds)):
            strays.append(play)
        else:
            yield play
    yield from strays


def _homes_of(play: Lay | LayOff | Swap, melds: Melds) -> int:
    if isinstance(play, Lay):
        return homes_in(play.meld.kind, play.meld.cards)
    if isinstance(play, LayOff):
        return homes_in(melds[play.onto].kind, [play.card])
    return homes_in(melds[play.source].kind, [play.card]) + _homes_of(play.then, melds)


def _in_order(meld: Meld) -> Meld:
    return set_of(meld.rank, sorted(meld.cards)) if meld.kind == SET else meld


def _wilds_in(hand: Cards) -> list[Card]:
    """Jokers are spent first, since a two can do all that they can, and be a run's natural too."""
    return sorted((card for card in hand if card in WILDS), key=JOKER.__ne__)


def _plays(view: View) -> Iterator[Lay | LayOff | Swap]:
    """Every play that could matter, the plainest first. A longer meld is one of three, and lay-offs."""
    hand = view.hand
    melds = view.melds
    rules = view.rules
    naturals = sorted(set(hand) - WILDS)
    wilds = _wilds_in(hand)
    yield from _threes(hand, [], rules)
    for card in naturals:
        yield from layoffs(card, melds, rules)
    for count in range(1, min(len(wilds), LEAST_MELD) + 1):
        yield from _threes(hand, wilds[:count], rules)
    for card in naturals:
        rest = without(hand, [card])
        for source, index in swap_places(card, melds, rules):
            freed = melds[source].cards[index]
            with_freed = [[freed, *wilds[:count]] for count in range(min(len(wilds) + 1, LEAST_MELD))]
            placings: list[Lay | LayOff] = [
                *(lay for spent in with_freed for lay in _threes(rest, spent, rules)),
                *(layoff for layoff in layoffs(freed, melds, rules) if layoff.onto != source),
            ]
            for then in placings:
                yield Swap(card, source, index, then)
    for wild in wilds[:1]:
        yield from layoffs(wild, melds, rules)


def _threes(hand: Cards, wilds: list[Card], rules: Rules) -> Iterator[Lay]:
    for kind in (RUN, SET):
        yield from map(Lay, _melds(hand, kind, LEAST_MELD, wilds, rules))


def _melds(hand: Cards, kind: str, size: int, wilds: list[Card], rules: Rules) -> Iterator[Meld]:
    """Every meld of this kind and size that is these wilds and naturals from the hand."""
    count = size - len(wilds)
    naturals = sorted(card for card in hand if card not in WILDS)
    if not count:
        yield from _all_wild(hand, kind, wilds, rules)
    elif kind == SET:
        for rank in dict.fromkeys(card[0] for card in naturals):
            same = [card for card in naturals if card[0] == rank]
            for cards in dict.fromkeys(combinations(same, count)):
                if not rules.distinct_suit_sets or len(set(cards)) == count:
                    yield set_of(rank, (*cards, *wilds))
    else:
        lows = windows_with(window_counts(grid_of(naturals), size), size, count)
        while lows:
            cell = last_cell(lows)
            lows ^= 8 << cell
            suit = SUITS[cell // LANE]
            low = cell % LANE // CELL
            held = [card for card in LADDER[suit][low : low + size] if card in naturals]
            for cards in combinations(held, count):
                run = arranged(suit, low, size, cards, wilds)
                assert run
                yield run


def _all_wild(hand: Cards, kind: str, wilds: list[Card], rules: Rules) -> Iterator[Meld]:
    """No natural need ever join one, so one of each kind will do."""
    if rules.all_wild_melds:
        yield set_of(RANKS[0], wilds) if kind == SET else run_of(SUITS[0], RANKS[0], wilds)
    elif kind == RUN:
        # A two in its own place is a natural. If these are all jokers, the last gives way to one.
        twos = [card for card in (*wilds, *hand) if card in WILDS and card != JOKER]
        if twos:
            others = without(tuple(wilds), twos[:1]) if twos[0] in wilds else wilds[:-1]
            yield run_of(twos[0][1], "2", (twos[0], *others))


def _openings(view: View, effort: Effort) -> Iterator[Open]:
    """Those that could lead out, with fewest wilds first.

    A wild in the place of a natural that stays in the hand helps only if there is nowhere else to put wilds.
    So such openings are tried only once a thrifty one has looked as if it would do.
    """
    rules = view.rules
    wilds = len(_wilds_in(view.hand))
    wasteful = []
    hopeful = False

    def rest_after(melds: Melds) -> Cards:
        return without(view.hand, [card for meld in melds for card in meld.cards])

    @cache
    def may_follow(*melds: Meld) -> bool:
        return may_go_out(rest_after(melds), (*view.melds, *melds), rules, effort)

    for spent in range(max(wilds + shortfall(view.hand, view.contract, rules), 0), wilds + 1):
        for melds in _contracts(view.hand, view.contract[::-1], spent, rules, effort):
            effort.spend(LISTING)
            if grid_of(rest_after(melds)) & table_wants(melds, rules.distinct_suit_sets)[1] * 3:
                wasteful.append(melds)
            # A meld that fails alone rules out every opening that has it.
            elif all(map(may_follow, melds)) and may_follow(*sorted(melds)):
                hopeful = True
                yield Open(melds)
    if hopeful:
        yield from map(Open, wasteful)


def _contracts(hand: Cards, parts: Contract, spent: int, rules: Rules, effort: Effort) -> Iterator[Melds]:
    """Every way to lay these parts of the contract, at their least sizes, with just so many wilds."""
    effort.spend(LISTING)
    if not parts:
        yield ()
        return
    kind, size = parts[0]
    wilds = _wilds_in(hand)
    for count in range(0 if parts[1:] else spent, min(spent, size) + 1):
        melds = list(_melds(hand, kind, size, wilds[:count], rules))
        effort.spend(len(melds) * LISTING)
        for meld in sorted(melds, key=lambda meld: effort.strays(homes_in(kind, meld.cards))):
            for others in _contracts(without(hand, meld.cards), parts[1:], spent - count, rules, effort):
                yield (*others, meld)
