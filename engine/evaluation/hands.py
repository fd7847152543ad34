"""How near one hand is to opening and to going out, by a quick trial of shedding it.

Hands and sets of wanted cards are grids (`engine.finder.grid`). The trial is an estimate: it never searches.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import POINTS, RANKS, SUITS, WILDS
from engine.finder.grid import (
    BIT,
    CELL,
    COLUMN,
    LANE,
    ONES,
    WINDOWS,
    by_rank,
    fullest_windows,
    grid_of,
    held,
    ranks_with,
    size_of,
)
from engine.finder.opening import SHAPES, best_plan
from engine.finder.table import wants
from engine.melds import LEAST_MELD, Meld
from engine.rules import SET, Contract

_EVERY_LANE = sum(1 << LANE * lane for lane in range(len(SUITS)))
_ACE_TO_ACE = CELL * len(RANKS)
_NATURALS = grid_of(BIT)
# Masks of both copies: of every card, with one cell for an ace; of those that count 10 or more; and 15.
_EACH = 3 * (ONES ^ _EVERY_LANE << _ACE_TO_ACE)
_TENS = 3 * grid_of(card for card, cost in POINTS.items() if cost >= 10)
_ACES = 3 * COLUMN["A"]


class Openings(NamedTuple):
    """Where the melds on the table have room for a card."""

    sets: int = 0
    above: int = 0  # the next card up of each run
    below: int = 0
    swaps: tuple[int, ...] = ()  # for each wild, the cards that would free it


class Prospects(NamedTuple):
    """What a hand comes to. One that has not opened is judged as if it had found the cards that it lacks."""

    numbers: tuple[int, ...]
    wanted: int  # a mask of both copies of the cards that would help it
    stuck: int  # the `tally` of the cards that only a wild can shed
    table: Openings  # after its next turn, if it draws nothing of use


def openings_of(melds: Sequence[Meld], distinct: bool) -> Openings:
    """The room in these melds."""
    sets = above = below = 0
    swaps: list[int] = []
    for meld in melds:
        takes, frees = wants(meld, distinct)
        if meld.kind == SET:
            sets |= takes
            swaps += [frees for card in meld.cards if card in WILDS]
            continue
        lowest = 1 << LANE * SUITS.index(meld.suit) + CELL * RANKS.index(meld.rank)
        above |= lowest << CELL * len(meld.cards)
        below |= lowest >> CELL
        swaps += [BIT[place] for card, place in zip(meld.cards, meld.places, strict=True) if card in WILDS]
    return Openings(sets, above, below, tuple(swaps))


@lru_cache(maxsize=512)
def prospects(grid: int, wilds: int, contract: Contract | None, table: Openings, distinct: bool) -> Prospects:
    """Judges the naturals `grid` and so many wilds. `contract` is None once the hand has opened."""
    naturals = tally(grid)
    spare = wilds
    short = wanted = 0
    room = table
    if contract:
        grid, gaps, wanted, room = _lay_contract(grid, contract, table, distinct)
        short = max(gaps - wilds, 0)
        spare = max(wilds - gaps, 0)
    for frees in table.swaps:
        if found := held(grid) & frees:
            grid -= _with_both_aces(found & -found)
            spare += 1
    stuck, room = _shed_naturals(grid, room, distinct)
    unshed = tally(stuck)
    count = unshed.bit_count()
    pairs, singles = _pair_off(stuck)
    left, unused = _spend_wilds(spare, count, pairs, singles, room)
    if not short:
        wanted = room.sets | room.above | room.below | _completers(stuck)
        table = room
    numbers = (
        contract is None,
        short == 0,
        short <= 1,
        short <= 2,
        short,
        naturals.bit_count() + wilds,
        _fives(naturals) + 4 * wilds,
        wilds,
        unused,
        count,
        _fives(unshed),
        pairs,
        left,
        min(left + 2 * short, 7),
        not short and left == 0,
        not short and left <= 1,
        not short and left <= 2,
        short <= 1 and left <= 1,
    )
    return Prospects(numbers, 3 * _with_both_aces(wanted & _NATURALS), unshed, table)


def tally(grid: int) -> int:
    """The grid with one bit set for each card, so that a mask and `bit_count` count any kind of them."""
    return (grid | grid >> 1) & _EACH


def _fives(cards: int) -> int:
    """The penalty points of a tally, in fives."""
    return cards.bit_count() + (cards & _TENS).bit_count() + (cards & _ACES).bit_count()


def _with_both_aces(cards: int) -> int:
    """A grid holds an ace at each end of its lane, so the two must come and go together."""
    aces = (cards | cards >> _ACE_TO_ACE) & _EVERY_LANE
    return cards | aces | aces << _ACE_TO_ACE


def _columns(grid: int, least: int) -> int:
    """Every card of each rank of which the grid has at least so many."""
    return _with_both_aces((ranks_with(by_rank(grid), least) >> 3) * _EVERY_LANE)


@lru_cache(maxsize=512)
def _plan(grid: int, contract: Contract, distinct: bool) -> tuple[int, int, int, Openings]:
    """The naturals that the best try at the contract leaves, its gaps, what would fill one, and its room."""
    places, runs, size, sets = SHAPES[contract]
    filled, lows, cells = best_plan(grid, runs, size, sets, distinct)
    columns = above = below = 0
    swaps: list[int] = []
    unfinished = []
    for low in lows:
        window = WINDOWS[size][low]
        used = held(grid) & window
        grid -= used
        above |= 1 << low + CELL * size
        below |= 1 << low >> CELL
        if used != window:
            swaps.append(window ^ used)
        if size_of(used) < size:
            unfinished.append((size, used))
    for cell in cells:
        column = COLUMN[RANKS[cell // CELL]]
        used = held(grid) & column if distinct else grid & 3 * column
        if cells.count(cell) > 1 and size_of(used) > LEAST_MELD:
            used = 0  # two sets of one rank, which are as good as made
        grid -= used
        columns |= column
        if 0 < size_of(used) < LEAST_MELD:
            swaps.append(column)
            unfinished.append((0, used))
    if not distinct:
        grid &= ~(3 * columns)
    wanted = 0
    for length, used in unfinished:
        # Any meld that is as far on as this one could take its place.
        if length:
            starts = fullest_windows(grid + used, length)[1] >> 3
            for step in range(length):
                wanted |= starts << CELL * step & ~held(grid + used)
        else:
            wanted |= _columns(grid + used, size_of(used))
    return grid, places - filled, wanted, Openings(0 if distinct else columns, above, below, tuple(swaps))


def _lay_contract(
    grid: int, contract: Contract, table: Openings, distinct: bool
) -> tuple[int, int, int, Openings]:
    """As `_plan`, with the room of the whole table."""
    rest, gaps, wanted, own = _plan(grid, contract, distinct)
    room = Openings(
        table.sets | own.sets, table.above | own.above, table.below | own.below, table.swaps + own.swaps
    )
    return rest, gaps, wanted, room


def _shed_naturals(grid: int, table: Openings, distinct: bool) -> tuple[int, Openings]:
    """The cards that are left after melding and laying off with no wild, and the room then."""
    runs_first = _shed_runs_first(grid, table, distinct)
    columns = _columns(grid, LEAST_MELD)
    if distinct or not runs_first[0] & 3 * columns:
        return runs_first
    # A run has broken up a set.
    sets_first = _shed_runs_first(grid & ~(3 * columns), table._replace(sets=table.sets | columns), distinct)
    return sets_first if size_of(sets_first[0]) < size_of(runs_first[0]) else runs_first


def _shed_runs_first(grid: int, table: Openings, distinct: bool) -> tuple[int, Openings]:
    sets, above, below, swaps = table
    while True:
        single = held(grid)
        if starts := single & single >> CELL & single >> 2 * CELL:
            laid = starts | starts << CELL | starts << 2 * CELL
            above |= laid << CELL & ~laid
            below |= laid >> CELL & ~laid
        elif laid := single & above:
            above = above ^ laid | laid << CELL
        elif laid := single & below:
            below = below ^ laid | laid >> CELL
        else:
            break
        grid -= _with_both_aces(laid)
    if distinct:
        grid -= single & (sets | _columns(single, LEAST_MELD))
    else:
        sets |= _columns(grid, LEAST_MELD)
        grid &= ~(3 * sets)
    return grid, Openings(sets, above, below, swaps)


def _pair_off(stuck: int) -> tuple[int, int]:
    """How many separate pairs of these cards a wild would make a meld of, and the cards in no pair."""
    twins = ranks_with(by_rank(stuck), 2)
    pairs = twins.bit_count()
    singles = held(stuck)
    if twins:
        singles &= ~_with_both_aces((twins >> 3) * _EVERY_LANE)
    while lows := singles & (singles >> CELL | singles >> 2 * CELL):
        low = lows & -lows
        singles &= ~_with_both_aces(low | (singles & low << CELL or low << 2 * CELL))
        pairs += 1
    return pairs, singles


def _spend_wilds(wilds: int, stuck: int, pairs: int, singles: int, table: Openings) -> tuple[int, int]:
    """The stuck cards and the wilds that are left, once each wild has taken as many with it as it can."""
    if not wilds:
        return stuck, 0
    melded = min(wilds, pairs)
    one_step_away = singles & (table.above << CELL | table.below >> CELL)
    bridged = min(wilds - melded, one_step_away.bit_count())
    left = max(stuck - 2 * melded - bridged, 0)
    wilds -= melded + bridged
    alone = min(wilds // 2, left)
    return left - alone, wilds - 2 * alone


def _completers(stuck: int) -> int:
    """The cards that would make a natural meld with two of these."""
    single = held(stuck)
    up = single << CELL
    down = single >> CELL
    return (up & down | up & up << CELL | down & down >> CELL) & ONES | _columns(stuck, 2)
