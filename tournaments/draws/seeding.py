"""Bending a seeding as little as will keep entries apart: over groups, and in a bracket's first round."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from tournaments.draws.bracket import leaves_for
from tournaments.draws.matching import FORBIDDEN, UNWANTED, cheapest_pairs, heaviest_matching
from tournaments.draws.wishes import Wishes

# In a bracket, keeping group mates in different halves outweighs order among those who took the same place,
NEAR_MATE = 10**6
# and is outweighed by the places that they took.
OTHER_PLACE = 10**12
NEIGHBOURS = 8


def spread_over_groups(seeded: Sequence[int], count: int, wishes: Wishes) -> list[list[int]]:
    """Deals the seeds out there and back. Within a row, those who should be apart go to different groups."""
    groups: list[list[int]] = [[] for _ in range(count)]
    for start in range(0, len(seeded), count):
        row = seeded[start : start + count]
        in_turn = groups[::-1] if start // count % 2 else groups
        costs = {
            (place, turn): UNWANTED * sum(wishes.clash(entry, other) for other in group) + (place - turn) ** 2
            for place, entry in enumerate(row)
            for turn, group in enumerate(in_turn)
        }
        edges = ((place, count + turn, FORBIDDEN - cost) for (place, turn), cost in costs.items())
        for place, turn in heaviest_matching(2 * count, edges):
            in_turn[turn - count].append(row[place])
    return groups


def first_round(seeded: Sequence[int], groups: Mapping[int, int], wishes: Wishes) -> list[int | None]:
    """A bracket's leaves. The higher seed of each match stays put, and so do the byes; the lower may move.

    `groups` gives the group that each entry came through, if there were any.
    """
    leaves = leaves_for(seeded)
    if not groups and not wishes.any_clash(seeded):
        return leaves
    leaf_of = {entry: leaf for leaf, entry in enumerate(leaves) if entry is not None}
    staying = seeded[: len(leaves) // 2]
    lower = seeded[len(staying) :][::-1]
    higher = staying[len(staying) - len(lower) :]
    matches = len(lower)
    places = _places_in_groups(seeded, groups)
    mates = defaultdict(list)
    for entry in staying:
        if entry in groups:
            mates[groups[entry]].append(leaf_of[entry])

    def cost(a: int, b: int) -> int:
        if not a < matches <= b:
            return 10 * FORBIDDEN
        host = higher[a]
        guest = lower[b - matches]
        # Two leaves meet in the round that is the highest bit in which they differ.
        meets_in = [((leaf_of[host] ^ 1) ^ leaf).bit_length() for leaf in mates[groups.get(guest, 0)]]
        return (
            FORBIDDEN * (1 in meets_in)
            + UNWANTED * wishes.clash(host, guest)
            + OTHER_PLACE * (places[guest] - places[lower[a]]) ** 2
            + NEAR_MATE * sum(len(leaves) >> number for number in meets_in)
            + (b - matches - a) ** 2
        )

    def likely(a: int) -> range:
        return range(a + matches - NEIGHBOURS, a + matches + NEIGHBOURS + 1)

    for a, b in cheapest_pairs(2 * matches, cost, likely):
        leaves[leaf_of[higher[a]] ^ 1] = lower[b - matches]
    return leaves


def _places_in_groups(seeded: Sequence[int], groups: Mapping[int, int]) -> dict[int, int]:
    """With no groups, that is each entry's seed."""
    seen = Counter[int | None]()
    places = {}
    for entry in seeded:
        seen[groups.get(entry)] += 1
        places[entry] = seen[groups.get(entry)]
    return places
