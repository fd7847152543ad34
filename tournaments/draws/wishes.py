"""What a director has asked of the seating: entries kept apart, and fixed tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, count


@dataclass(frozen=True)
class Wishes:
    """The label, and the fixed table, of each entry that has one."""

    labels: Mapping[int, str] = field(default_factory=dict)
    tables: Mapping[int, int] = field(default_factory=dict)

    def share_label(self, one: int, other: int) -> bool:
        """Whether two entries were asked to be kept apart."""
        return one in self.labels and self.labels[one] == self.labels.get(other)

    def clash(self, one: int, other: int) -> bool:
        """Whether two entries should not meet: they share a label, or one would have to leave its table."""
        if one in self.tables and other in self.tables and self.tables[one] != self.tables[other]:
            return True
        return self.share_label(one, other)

    def any_clash(self, entries: Iterable[int]) -> bool:
        """Whether any two of these should not meet."""
        wishing = [entry for entry in entries if entry in self.labels or entry in self.tables]
        return any(self.clash(one, other) for one, other in combinations(wishing, 2))


NO_WISHES = Wishes()


class TableNumbers:
    """Hands out table numbers from `first` on. A fixed table is never given to anyone else."""

    def __init__(self, first: int, fixed: Mapping[int, int], taken: Collection[int | None]) -> None:
        self._fixed = fixed
        self._taken = set(taken)
        reserved = set(fixed.values())
        self._free = (number for number in count(first) if number not in reserved and number not in taken)

    def give(self, entries: Sequence[int], may_share: bool = False) -> int:
        """The table for a match. With `may_share`, it is not played at the same time as the others."""
        for entry in entries:
            number = self._fixed.get(entry)
            if number and (may_share or number not in self._taken):
                self._taken.add(number)
                return number
        return next(self._free)
