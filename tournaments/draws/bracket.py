"""Knockout brackets: their shape, and who stands where given the results so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

LEAF = "leaf"
WINNER = "winner"
LOSER = "loser"
FINAL = "F"
RESET = "F2"
THIRD = "T"


class Feeder(NamedTuple):
    """Who comes to one side of a match: a leaf by its number, or an earlier match's winner or loser."""

    kind: str
    name: str


@dataclass(frozen=True)
class Slot:
    """`name` is W2.1 for the first match of the winners' second stage, L… for the losers', or one of the finals."""

    name: str
    round: int
    sources: tuple[Feeder, Feeder]


def leaves_for(seeded: Sequence[int]) -> list[int | None]:
    """The standard order (1-8, 4-5, 2-7, 3-6), with None for a bye, which therefore falls to a top seed."""
    order = [0]
    while len(order) < max(len(seeded), 2):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return [seeded[seed] if seed < len(seeded) else None for seed in order]


class _Builder:
    def __init__(self) -> None:
        self.slots: dict[str, Slot] = {}

    def add(self, name: str, first: Feeder, second: Feeder) -> str:
        # A match's round is after both of its sources', so that nobody plays twice in one.
        after = [self.slots[source.name].round for source in (first, second) if source.kind != LEAF]
        self.slots[name] = Slot(name, max(after, default=0) + 1, (first, second))
        return name

    def stage(self, prefix: str, firsts: Sequence[Feeder], seconds: Sequence[Feeder]) -> list[str]:
        return [
            self.add(f"{prefix}.{n}", *sides) for n, sides in enumerate(zip(firsts, seconds, strict=True), 1)
        ]


def _of(kind: str, names: Sequence[str]) -> list[Feeder]:
    return [Feeder(kind, name) for name in names]


@cache
def slots_for(leaves: int, double: bool, third_place: bool) -> tuple[Slot, ...]:
    """In an order in which every slot follows its sources."""
    bracket = _Builder()
    stages = list[list[str]]()
    coming = _of(LEAF, [str(number) for number in range(leaves)])
    while len(coming) > 1:
        stages.append(bracket.stage(f"W{len(stages) + 1}", coming[::2], coming[1::2]))
        coming = _of(WINNER, stages[-1])
    if double:
        final = bracket.add(FINAL, coming[0], _losers_bracket(bracket, stages))
        bracket.add(RESET, Feeder(LOSER, final), Feeder(WINNER, final))
    elif third_place and len(stages) > 1:
        bracket.add(THIRD, *_of(LOSER, stages[-2]))
    return tuple(bracket.slots.values())


def _losers_bracket(bracket: _Builder, stages: list[list[str]]) -> Feeder:
    coming = _of(LOSER, stages[0])
    number = 0
    for depth, stage in enumerate(stages[1:]):
        coming = _of(WINNER, bracket.stage(f"L{number + 1}", coming[::2], coming[1::2]))
        coming = _of(WINNER, bracket.stage(f"L{number + 2}", _of(LOSER, _crossed(stage, depth)), coming))
        number += 2
    return coming[0]


def _crossed(stage: list[str], depth: int) -> list[str]:
    """Losers drop in far from those they have met, by a different route each time."""
    half = len(stage) // 2
    shifted = stage[half:] + stage[:half]
    return [stage[::-1], shifted[::-1], shifted, stage][depth % 4]


def last_slot(slots: Sequence[Slot]) -> Slot:
    """The match that decides the title."""
    return next(slot for slot in reversed(slots) if slot.name != THIRD)
