"""Swiss rounds, by weighted matching."""

import random
from collections.abc import Mapping, Sequence
from itertools import groupby

from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.matching import FORBIDDEN, Cost, Pair, cheapest_pairs, plan_rounds

# What half a point between two sides costs, squared. It outweighs any difference in place.
HALF_POINT = 10**6
# Among those on equal points, the bye goes last to one that has missed a round already.
IDLE_AGAIN = 10 * HALF_POINT
NEIGHBOURS = 5
SECOND_THOUGHTS = 6


def draw_swiss(
    field: Sequence[int],
    points: Mapping[int, float],
    history: History,
    rounds_after: int,
    chance: random.Random,
) -> list[Meeting]:
    """`field` is in seeding order. Best table first, and any bye last."""
    order = sorted(field, key=lambda entry: -points.get(entry, 0))
    # An odd field gets one more place, the last: whoever meets it has the bye.
    size = len(order)
    count = size + size % 2
    halves = [round(2 * points.get(entry, 0)) for entry in order]
    ideal = _ideal_opponents(halves)

    def times_met(a: int, b: int) -> int:
        return history.byes[order[min(a, b)]] if size in (a, b) else history.opposed[pair(order[a], order[b])]

    def cost(a: int, b: int) -> int:
        if b == size:
            return (
                FORBIDDEN * times_met(a, b)
                + 4 * HALF_POINT * (halves[a] - halves[-1] + 1) ** 2
                + IDLE_AGAIN * bool(history.missed[order[a]])
                + 4 * size * (size - a)
            )
        off_ideal = abs(ideal[a] - b) + abs(ideal[b] - a)
        return FORBIDDEN * times_met(a, b) + HALF_POINT * (halves[a] - halves[b]) ** 2 + off_ideal

    def likely(a: int) -> list[int]:
        if a == size:
            return list(range(size))
        return [middle + step for middle in (a, ideal[a]) for step in range(-NEIGHBOURS, NEIGHBOURS + 1)]

    pairs = cheapest_pairs(count, cost, likely)
    most_met = max(sum(times_met(a, b) > 0 for b in range(count) if b != a) for a in range(count))
    # While everyone has half the field still to meet, a whole round can always be found (Dirac's theorem).
    if rounds_after and count - 1 - most_met - rounds_after < count / 2:
        unmet = [{b for b in range(count) if b != a and not times_met(a, b)} for a in range(count)]
        pairs = _leaving_room(pairs, unmet, rounds_after, cost, chance)
    pairs.sort(key=lambda ends: (ends[1] == size, ends))
    return [((order[a],), () if b == size else (order[b],)) for a, b in pairs]


def _ideal_opponents(halves: list[int]) -> list[int]:
    """Among those on equal points, the top half meets the bottom half in order."""
    ideal: list[int] = []
    for _, group in groupby(halves):
        start = len(ideal)
        size = len(list(group))
        ideal += [start + place + (size // 2 if place < size // 2 else -(size // 2)) for place in range(size)]
    return ideal


def _leaving_room(
    best: list[Pair], unmet: list[set[int]], rounds_after: int, cost: Cost, chance: random.Random
) -> list[Pair]:
    """The cheapest round found that does not force a rematch later."""
    rounds_after = min(rounds_after, min(map(len, unmet)) - 1)
    if rounds_after < 1:
        return best
    pairs = best
    shunned = set[Pair]()
    for _ in range(SECOND_THOUGHTS):
        if any(b not in unmet[a] for a, b in pairs):
            break
        opponent = dict(pairs) | {b: a for a, b in pairs}
        if plan_rounds([others - {opponent[a]} for a, others in enumerate(unmet)], rounds_after, chance):
            return pairs
        shunned.add(chance.choice(pairs))
        pairs = cheapest_pairs(
            len(unmet), lambda a, b: cost(a, b) + FORBIDDEN // 1000 * ((a, b) in shunned), unmet.__getitem__
        )
    plan = plan_rounds(unmet, rounds_after + 1, chance) or [best]
    return min(plan, key=lambda pairs: sum(cost(a, b) for a, b in pairs))
