"""Pairing everyone off at least cost, and looking ahead to the rounds after."""

import random
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

Pair = tuple[int, int]
Cost = Callable[[int, int], int]

# The cost of seating together two who should be apart. From here up, the whole field is searched for better.
UNWANTED = 10**26
# The cost of a rematch, or a second bye.
FORBIDDEN = 1000 * UNWANTED
# Above every cost, and within the 128 bits that the matching works in.
CEILING = 10**36
# Up to this size every pair is considered from the start. Matching takes cubic time.
SMALL_FIELD = 48
MOST_STEPS = 400_000


def heaviest_matching(count: int, edges: Iterable[tuple[int, int, int]]) -> list[Pair]:
    """As many pairs as can be, of the greatest weight, among 0 to `count` - 1."""
    import rustworkx  # here, since most processes never draw

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(list(edges))
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in found)


def cheapest_pairs(count: int, cost: Cost, likely: Callable[[int], Iterable[int]]) -> list[Pair]:
    """Pairs off 0 to `count` - 1. In a large field each first tries only its `likely` opponents."""

    def solve(pairs: Iterable[Pair]) -> list[Pair]:
        return heaviest_matching(count, ((a, b, CEILING - cost(a, b)) for a, b in pairs))

    if count > SMALL_FIELD:
        near = {(min(a, b), max(a, b)) for a in range(count) for b in likely(a) if a != b and 0 <= b < count}
        found = solve(sorted(near))
        if 2 * len(found) == count and all(cost(a, b) < UNWANTED for a, b in found):
            return found
    return solve(combinations(range(count), 2))


def plan_rounds(unmet: Sequence[set[int]], rounds: int, chance: random.Random) -> list[list[Pair]] | None:
    """That many whole rounds with no pair twice, or None if none were found.

    It is hill climbing: seat someone who lacks a round, unseating at most one other pair to do it.
    """
    count = len(unmet)
    if any(len(others) < rounds for others in unmet):
        return None
    patience = 300 + 40 * count * rounds
    for _ in range(min(12, MOST_STEPS // patience)):
        spare = [set(others) for others in unmet]
        opponent: list[dict[int, int]] = [{} for _ in range(rounds)]
        lacking = [(one, number) for one in range(count) for number in range(rounds)]
        for _ in range(patience):
            if not lacking:
                return [sorted((a, b) for a, b in seated.items() if a < b) for seated in opponent]
            one, number = lacking.pop(chance.randrange(len(lacking)))
            if one not in opponent[number]:
                lacking += _seat(one, number, opponent, spare, chance)
    return None


def _seat(
    one: int, number: int, opponent: list[dict[int, int]], spare: list[set[int]], chance: random.Random
) -> list[tuple[int, int]]:
    """Gives whoever now lacks a round."""
    seated = opponent[number]
    unseated = []
    free = [other for other in spare[one] if other not in seated]
    # Now and then a pair moves here from another round, which gets the search out of a dead end.
    if not free and chance.random() < 0.2:
        was = chance.randrange(len(opponent))
        other = opponent[was].get(one)
        if other is not None and other not in seated:
            del opponent[was][one], opponent[was][other]
            seated[one] = other
            seated[other] = one
            return [(one, was), (other, was)]
    other = chance.choice(sorted(free or spare[one]))
    if other in seated:
        displaced = seated.pop(other)
        del seated[displaced]
        spare[other].add(displaced)
        spare[displaced].add(other)
        unseated.append((displaced, number))
    seated[one] = other
    seated[other] = one
    spare[one].remove(other)
    spare[other].remove(one)
    return unseated
