"""The steps, of which every action is a few in a row. A trained policy depends on their order: never change it."""

from typing import Any

from engine.actions import MOST_MELDS
from engine.cards import PACK, RANKS, SUITS
from engine.melds import HIGH, LOW
from engine.rules import RUN, SET

# A kind, and then what it names.
Step = tuple[Any, ...]

CARDS = tuple(dict.fromkeys(PACK))
STEPS: tuple[Step, ...] = (
    ("take",),
    ("push",),
    *(("discard", card) for card in CARDS),
    *(("card", card) for card in CARDS),
    *((SET, rank) for rank in RANKS if rank != "2"),
    *((RUN, suit, low) for suit in SUITS for low in RANKS[:-1]),
    *(
        ("onto", meld, end) for meld in range(MOST_MELDS) for end in (LOW, HIGH)
    ),  # a set grows at its high end
    *(("swap", meld) for meld in range(MOST_MELDS)),
)
NUMBER_OF = {step: number for number, step in enumerate(STEPS)}
