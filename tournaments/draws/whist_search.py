"""Finds the first rounds stored in `whist.FIRST_ROUNDS`: `python -m tournaments.draws.whist_search`.

Shifting one round through a group gives a whist schedule when, in that round, every difference
occurs once between partners and twice between opponents. That is an exact cover, found here by
backtracking with seeded restarts.
"""

import itertools
import random
from collections import Counter
from collections.abc import Hashable, Iterator

from tournaments.draws.whist import SIZES, Seats, group_order, subtract

# Each need has a counter of this many bits in one integer; its top bit is set once it is overdrawn.
BITS = 4
OVERDRAWN = 1 << (BITS - 1)
TRIES_A_RESTART = 20_000


class Search:
    """Looks for a first round from which a whole whist schedule follows."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.order = group_order(size)
        # With 4n players the last stays put. With 4n + 1, player 0 sits out the first round.
        self.players = range(size % 4, size)
        needs: dict[Hashable, int] = dict.fromkeys(self.players, 1)
        for step in range(1, self.order):
            needs["partners", self._gap(step, 0)] = 1
            needs["opponents", self._gap(step, 0)] = 2
        self.unit = {need: 1 << (BITS * index) for index, need in enumerate(needs)}
        self.start = sum((OVERDRAWN - 1 - count) * self.unit[need] for need, count in needs.items())
        self.overdrawn = OVERDRAWN * sum(self.unit.values())
        self.tables = {self._uses(seats): seats for seats in self._all_tables()}
        self.tries = 0

    def _gap(self, one: int, other: int) -> int:
        return min(subtract(one, other, self.order), subtract(other, one, self.order))

    def _all_tables(self) -> Iterator[Seats]:
        for a, b, c, d in itertools.combinations(self.players, 4):
            yield from ((a, b, c, d), (a, c, b, d), (a, d, b, c))

    def _uses(self, seats: Seats) -> int:
        a, b, c, d = seats
        meetings = {"partners": [(a, b), (c, d)], "opponents": [(a, c), (a, d), (b, c), (b, d)]}
        used: Counter[Hashable] = Counter(seats)
        for role, pairs in meetings.items():
            used.update((role, self._gap(*pair)) for pair in pairs if self.order not in pair)
        return sum(self.unit[need] * count for need, count in used.items())

    def _extend(self, used: int, tables: list[int], unseated: list[int]) -> list[Seats] | None:
        if not unseated:
            return []
        tables = [table for table in tables if not (used + table) & self.overdrawn]
        next_player = self.unit[unseated[0]]
        for table in [table for table in tables if table & next_player]:
            self.tries += 1
            if self.tries > TRIES_A_RESTART:
                return None
            seats = self.tables[table]
            rest = self._extend(used + table, tables, [player for player in unseated if player not in seats])
            if rest is not None:
                return [seats, *rest]
        return None

    def first_round(self) -> list[Seats]:
        chance = random.Random(self.size)
        tables = list(self.tables)
        while True:
            chance.shuffle(tables)
            self.tries = 0
            found = self._extend(self.start, tables, list(self.players))
            if found:
                return found


if __name__ == "__main__":
    for size in SIZES:
        print(f"{size}: {Search(size).first_round()},", flush=True)
