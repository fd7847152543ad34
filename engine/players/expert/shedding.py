"""The sensible ways for an open hand to play to the table, from holding everything to shedding everything."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.actions import Lay, LayOff, Swap, TablePlay
from engine.cards import RANKS, SUITS, WILDS, Card, Cards
from engine.finder.declaring import arranged
from engine.finder.grid import (
    BIT,
    CELL,
    COLUMN,
    LANE,
    WINDOWS,
    grid_of,
    held,
    last_cell,
    size_of,
    window_counts,
    windows_with,
)
from engine.finder.table import layoffs, swap_places, table_wants, wants
from engine.melds import HIGH, LADDER, LONGEST_RUN, LOW, set_of
from engine.plays import Melds, play_to_table
from engine.rules import SET, Rules


class Line(NamedTuple):
    """Some plays, and what they leave."""

    plays: tuple[TablePlay, ...]
    hand: Cards
    melds: Melds

    def then(self, play: TablePlay, rules: Rules) -> "Line":
        """This line with one more play."""
        return Line((*self.plays, play), *play_to_table(play, self.hand, self.melds, True, (), rules))


class ShedStep(NamedTuple):
    """A new meld of `naturals` and wilds, or wilds that bridge from a run to cards beyond its end."""

    freed: int  # cards that had nowhere to go
    wilds: int
    naturals: Cards = ()
    low: int | None = None  # the lowest cell of a new run
    bridge: tuple[int, str] | None = None


def _reach(single: int, suit: str, step: int, direction: int) -> int:
    """The cards held in an unbroken line from this step."""
    chain = 0
    ladder = LADDER[suit]
    while 0 <= step < LONGEST_RUN and single & BIT[ladder[step]]:
        chain |= BIT[ladder[step]]
        step += direction
    return chain


def stuck_in(grid: int, melds: Melds, distinct: bool) -> int:
    """The grid less the cards that can be laid off with no wild."""
    for meld in melds:
        takes = wants(meld, distinct)[0]
        if grid & takes * 3:
            if meld.kind == SET:
                grid -= held(grid) & takes if distinct else grid & takes * 3
            else:
                low = RANKS.index(meld.rank)
                single = held(grid)
                grid -= _reach(single, meld.suit, low - 1, -1) | _reach(
                    single, meld.suit, low + len(meld.cards), 1
                )
    return grid


def _steps(line: Line, grid: int, stuck: int, most_wilds: int, distinct: bool) -> Iterator[ShedStep]:
    naturals = [card for card in line.hand if card not in WILDS]
    single = held(grid)
    stuck_once = held(stuck)
    for rank in dict.fromkeys(card[0] for card in naturals if BIT[card] & stuck_once):
        same = sorted(
            (card for card in naturals if card[0] == rank), key=lambda card: not BIT[card] & stuck_once
        )
        same = list(dict.fromkeys(same)) if distinct else same
        freed = size_of((stuck_once if distinct else stuck) & COLUMN[rank] * 3)
        yield ShedStep(freed, max(3 - len(same), 0), tuple(same[:3]))
    lows = windows_with(window_counts(grid, 3), 3, max(3 - most_wilds, 1))
    while lows:
        low = last_cell(lows)
        lows ^= 8 << low
        suit = SUITS[low // LANE]
        step = low % LANE // CELL
        cards = tuple(card for card in LADDER[suit][step : step + 3] if BIT[card] & single)
        used = single & WINDOWS[3][low]
        used |= _reach(single ^ used, suit, step - 1, -1) | _reach(single ^ used, suit, step + 3, 1)
        yield ShedStep(size_of(used & stuck_once), 3 - len(cards), cards, low)
    for onto, meld in enumerate(line.melds):
        if meld.kind != SET:
            low = RANKS.index(meld.rank)
            for end, edge, direction in ((LOW, low, -1), (HIGH, low + len(meld.cards) - 1, 1)):
                for gap in range(1, most_wilds + 1):
                    chain = _reach(stuck_once, meld.suit, edge + direction * (gap + 1), direction)
                    if chain:
                        yield ShedStep(size_of(chain), gap, bridge=(onto, end))
                        break


def _placing(step: ShedStep, wilds: list[Card]) -> Lay | LayOff:
    if step.bridge:
        return LayOff(wilds[0], *step.bridge)
    if step.low is None:
        return Lay(set_of(step.naturals[0][0], (*step.naturals, *wilds[: step.wilds])))
    run = arranged(SUITS[step.low // LANE], step.low % LANE // CELL, 3, step.naturals, wilds[: step.wilds])
    assert run
    return Lay(run)


def _play_for(
    step: ShedStep, line: Line, swappers: list[Card], wilds: list[Card], rules: Rules
) -> TablePlay | None:
    """The step's first play, with a wild from the table if one can be had."""
    if step.wilds and len(wilds) + 1 >= step.wilds:
        for card in swappers:
            if line.hand.count(card) > step.naturals.count(card):
                for source, index in swap_places(card, line.melds, rules):
                    if not step.bridge or step.bridge[0] != source:
                        return Swap(
                            card, source, index, _placing(step, [line.melds[source].cards[index], *wilds])
                        )
    return _placing(step, wilds) if len(wilds) >= step.wilds else None


def _next_play(line: Line, rules: Rules, runs_first: bool) -> tuple[TablePlay, int] | None:
    """The play that frees most cards for its wilds, and how many those are."""
    distinct = rules.distinct_suit_sets
    grid = grid_of(line.hand)
    stuck = stuck_in(grid, line.melds, distinct)
    if not stuck:
        return None
    frees = table_wants(line.melds, distinct)[1]
    swappers = [card for card in line.hand if BIT[card] & frees]
    wilds = [card for card in line.hand if card in WILDS]
    most = min(len(wilds) + bool(swappers), 2)
    steps = [step for step in _steps(line, grid, stuck, most, distinct) if step.freed and step.wilds <= most]
    steps.sort(key=lambda step: (-step.freed / (step.wilds + 0.2), (step.low is None) == runs_first))
    for step in steps:
        play = _play_for(step, line, swappers, wilds, rules)
        if play:
            return play, step.wilds
    return None


def _lay_off(line: Line, rules: Rules, keep_swappers: bool) -> Line:
    while True:
        takes, frees = table_wants(line.melds, rules.distinct_suit_sets)
        fitting = takes & ~frees if keep_swappers else takes
        card = next((card for card in line.hand if BIT[card] & fitting), None)
        if card is None:
            return line
        # A run first, since the next card may follow it there.
        line = line.then(max(layoffs(card, line.melds, rules), key=lambda play: bool(play.end)), rules)


def _dump(line: Line, rules: Rules) -> Line:
    """Swaps and wilds too, for no gain but a smaller hand. A wild on a run is the hardest to swap out."""
    while True:
        line = _lay_off(line, rules, keep_swappers=False)
        frees = table_wants(line.melds, rules.distinct_suit_sets)[1]
        plays: list[Swap | LayOff] = [
            Swap(card, source, index, then)
            for card in line.hand
            if BIT[card] & frees
            for source, index in swap_places(card, line.melds, rules)
            for then in layoffs(line.melds[source].cards[index], line.melds, rules)
            if then.onto != source
        ]
        plays = plays or [
            play for card in line.hand if card in WILDS for play in layoffs(card, line.melds, rules)
        ]
        if not plays:
            return line
        line = line.then(
            max(
                plays,
                key=lambda play: bool(getattr(play.then if isinstance(play, Swap) else play, "end", None)),
            ),
            rules,
        )


def lines_from(start: Line, rules: Rules) -> list[Line]:
    """One line for each hand that can be left. The first plays nothing more, and the last leaves least."""
    lines = [start]
    line = start
    melded = False
    while True:
        found = _next_play(line, rules, runs_first=False)
        if not found or found[1] or not melded:
            lines += [_lay_off(line, rules, keep_swappers=True), _lay_off(line, rules, keep_swappers=False)]
        if not found:
            break
        line = line.then(found[0], rules)
        melded = True
    lines.append(_dump(line, rules))
    if melded and len(lines[-1].hand) > 1:
        line = start
        while found := _next_play(line, rules, runs_first=True):
            line = line.then(found[0], rules)
        lines.append(_dump(line, rules))
    distinct = {tuple(sorted(line.hand)): line for line in reversed(lines)}
    return sorted(distinct.values(), key=lambda line: -len(line.hand))
