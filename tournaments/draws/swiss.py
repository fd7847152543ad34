"""Swiss rounds, by weighted matching, from the top down."""

import random
from collections.abc import Mapping, Sequence
from itertools import groupby

from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.matching import FORBIDDEN, UNWANTED, Cost, Pair, cheapest_pairs, plan_rounds
from tournaments.draws.wishes import NO_WISHES, Wishes

# What it costs to meet someone from the next score group down. It outweighs any difference in place.
STEP_DOWN = 2 * 10**6
# In each of the top score groups it costs this many times what it does in the next, so the top is paired first.
TOP_DOWN = 64
TOP_GROUPS = 9
NEIGHBOURS = 5
SECOND_THOUGHTS = 8


def draw_swiss(
    field: Sequence[int],
    points: Mapping[int, float],
    history: History,
    rounds_after: int,
    chance: random.Random,
    wishes: Wishes = NO_WISHES,
) -> list[Meeting]:
    """`field` is in seeding order. Best table first, and any bye last."""
    order = sorted(field, key=lambda entry: -points.get(entry, 0))
    # An odd field gets one more place, the last: whoever meets it has the bye.
    size = len(order)
    count = size + size % 2
    halves = [round(2 * points.get(entry, 0)) for entry in order]
    ideal = _ideal_opponents(halves)
    scores = sorted(set(halves), reverse=True)
    group = [scores.index(score) for score in halves]
    step_down = [STEP_DOWN * TOP_DOWN ** max(TOP_GROUPS - 1 - number, 0) for number in group]

    def times_met(a: int, b: int) -> int:
        if size not in (a, b):
            return history.opposed[pair(order[a], order[b])]
        entry = order[min(a, b)]
        return history.byes[entry] + history.walkovers[entry]

    def bye_cost(a: int) -> int:
        entry = order[a]
        # A win by forfeit bars the bye as a bye does, but gives way first if something must.
        barred = FORBIDDEN * history.byes[entry] + FORBIDDEN // 2 * history.walkovers[entry]
        # Among those on equal points, it goes last to one that has missed a round already.
        steps = 4 * (len(scores) - group[a]) ** 2 + 2 * bool(history.missed[entry])
        return barred + step_down[a] * steps + 4 * size * (size - a)

    def cost(a: int, b: int) -> int:
        if b == size:
            return bye_cost(a)
        barred = FORBIDDEN * times_met(a, b) + UNWANTED * wishes.clash(order[a], order[b])
        off_ideal = abs(ideal[a] - b) + abs(ideal[b] - a)
        return barred + step_down[a] * (group[b] - group[a]) ** 2 + off_ideal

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
    for attempt in range(SECOND_THOUGHTS):
        if any(b not in unmet[a] for a, b in pairs):
            break
        opponent = dict(pairs) | {b: a for a, b in pairs}
        if plan_rounds([others - {opponent[a]} for a, others in enumerate(unmet)], rounds_after, chance):
            return pairs
        # The top table is the last to be given up.
        lower = pairs[1:] if attempt < SECOND_THOUGHTS // 2 else []
        shunned.add(chance.choice(lower or pairs))
        pairs = cheapest_pairs(
            len(unmet), lambda a, b: cost(a, b) + UNWANTED // 10 * ((a, b) in shunned), unmet.__getitem__
        )
    plan = plan_rounds(unmet, rounds_after + 1, chance) or [best]
    return min(plan, key=lambda pairs: sum(cost(a, b) for a, b in pairs))
