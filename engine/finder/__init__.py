"""Move finding. Only `going_out` searches. The rest try no subsets, so 40 cards take about as long as 10."""

from engine.finder.declaring import declarations, opening_declarations
from engine.finder.ending import going_out
from engine.finder.opening import find_opening, shortfall
from engine.finder.table import find_meld, find_play, layoffs, swap_places, swaps

__all__ = [
    "declarations",
    "find_meld",
    "find_opening",
    "find_play",
    "going_out",
    "layoffs",
    "opening_declarations",
    "shortfall",
    "swap_places",
    "swaps",
]
