"""What a draw is made from, and what it gives. Entries are their ids."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

Side = tuple[int, ...]
# The second side of a bye is empty.
Meeting = tuple[Side, Side]


def pair(one: int, other: int) -> tuple[int, int]:
    """Two entries as a key, the lower first."""
    return (one, other) if one < other else (other, one)


@dataclass
class History:
    """How often each two entries have opposed or partnered each other, and each has had a bye.

    `missed` counts an entry's other rounds with no play: before it came, or at a table that was forfeited.
    `walkovers` counts its wins by forfeit.
    """

    opposed: Counter[tuple[int, int]] = field(default_factory=Counter)
    partnered: Counter[tuple[int, int]] = field(default_factory=Counter)
    byes: Counter[int] = field(default_factory=Counter)
    missed: Counter[int] = field(default_factory=Counter)
    walkovers: Counter[int] = field(default_factory=Counter)

    def add(self, meetings: Iterable[Sequence[Sequence[int]]]) -> "History":
        """Counts these meetings too."""
        for first, second in meetings:
            if not second:
                self.byes.update(first)
            self.opposed.update(pair(one, other) for one, other in product(first, second))
            self.partnered.update(pair(*side) for side in (first, second) if len(side) == 2)
        return self

    def copy(self) -> "History":
        """One that can be added to, leaving this as it is."""
        return History(
            self.opposed.copy(), self.partnered.copy(), self.byes.copy(), self.missed, self.walkovers
        )
