"""A hand as one integer, so that one addition or mask asks a question of every card at once.

Each suit has a lane of sixteen 4-bit cells, and each cell counts the copies held of one card. Cell 0 is the
ace, 2 to 12 are three to king, and 13 is the ace again. Wilds are left out. A cell is named by its shift.
"""

from collections.abc import Iterable

from engine.cards import PACK, RANKS, SUITS, WILDS, Card
from engine.melds import LADDER, LONGEST_RUN

CELL = 4
LANE = 64

CARD_AT = {
    LANE * lane + CELL * step: card
    for lane, suit in enumerate(SUITS)
    for step, card in enumerate(LADDER[suit])
}
SHIFT = {card: shift for shift, card in reversed(CARD_AT.items())}
BIT = {
    card: 0 if card in WILDS else sum(1 << at for at, one in CARD_AT.items() if one == card) for card in PACK
}
COLUMN = {rank: sum(BIT[rank + suit] for suit in SUITS) for rank in RANKS}
ONES = sum(1 << shift for shift in CARD_AT)

# By size: the lowest cell of each possible run, and the naturals in it.
WINDOWS = {
    size: {
        low: sum({BIT[CARD_AT[low + CELL * step]] for step in range(size)})
        for low in CARD_AT
        if low % LANE // CELL + size <= LONGEST_RUN
    }
    for size in (3, 4, 5)
}
_WINDOW_TOPS = {size: sum(8 << low for low in lows) for size, lows in WINDOWS.items()}
_SPREAD = {size: sum(1 << CELL * step for step in range(size)) for size in WINDOWS}
_RANK_CELLS = (1 << CELL * len(RANKS)) - 1
RANK_TOPS = 8 * ONES & _RANK_CELLS
# Adding these sets the top bit of each cell that holds at least that many.
_BIAS = [(8 - least) * ONES for least in range(9)]
RANK_BIAS = [bias & _RANK_CELLS for bias in _BIAS]
_EACH_CARD = sum(1 << shift for shift in SHIFT.values())
_FOLD = (1 << LANE) - 1
_bit = BIT.__getitem__


def grid_of(cards: Iterable[Card]) -> int:
    """The grid of these cards' naturals."""
    return sum(map(_bit, cards))


def held(grid: int) -> int:
    """The grid with one copy of each card."""
    return (grid | grid >> 1) & ONES


def size_of(grid: int) -> int:
    """How many cards the grid holds."""
    return (grid & _EACH_CARD).bit_count() + 2 * (grid >> 1 & _EACH_CARD).bit_count()


def by_rank(grid: int) -> int:
    """One lane that counts each rank. The remainder adds the lanes, as casting out nines adds digits."""
    return grid % _FOLD & _RANK_CELLS


def ranks_with(ranks: int, least: int) -> int:
    """The top bits of the cells of `by_rank` that hold at least so many."""
    return ranks + RANK_BIAS[least] & RANK_TOPS


def window_counts(grid: int, size: int) -> int:
    """In each cell, how many cards are held of the run of `size` that starts there."""
    return ((grid | grid >> 1) & ONES) * _SPREAD[size] >> CELL * (size - 1)


def windows_with(counts: int, size: int, least: int) -> int:
    """The top bits of the cells of `window_counts` that hold at least so many."""
    return counts + _BIAS[least] & _WINDOW_TOPS[size]


def fullest_windows(grid: int, size: int, at_most: int = 5) -> tuple[int, int, int]:
    """The most cards held of any run of `size`; the top bits of the runs that have them; and `window_counts`."""
    counts = ((grid | grid >> 1) & ONES) * _SPREAD[size] >> CELL * (size - 1)  # `window_counts`, written out
    tops = _WINDOW_TOPS[size]
    while not (lows := counts + _BIAS[at_most] & tops):
        at_most -= 1
    return at_most, lows, counts


def last_cell(top_bits: int) -> int:
    """The highest cell whose top bit is set."""
    return top_bits.bit_length() - CELL
