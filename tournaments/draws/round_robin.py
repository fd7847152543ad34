"""Everyone meets everyone once."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.matching import heaviest_matching


def still_to_meet(
    field: Sequence[int], withdrawn: Collection[int], history: History
) -> list[tuple[int, int]]:
    """As places in `field`. Someone who has withdrawn is still met, and forfeits, so that all gain alike."""
    return [
        (a, b)
        for a, b in combinations(range(len(field)), 2)
        if not history.opposed[pair(field[a], field[b])]
        and not (field[a] in withdrawn and field[b] in withdrawn)
    ]


def draw_round_robin(
    field: Sequence[int], withdrawn: Collection[int], history: History, number: int
) -> list[Meeting]:
    """Round `number` of the usual schedule or, if that has been upset, the most meetings still owed."""
    unmet = still_to_meet(field, withdrawn, history)
    pairs = circle(len(field), number)
    if (
        any(history.opposed[pair(field[a], field[b])] for a, b in pairs)
        or number > len(field) - 1 + len(field) % 2
    ):
        # A late entry or a changed draw has upset the schedule. Those with most left to play go first.
        left = Counter(place for ends in unmet for place in ends)
        pairs = heaviest_matching(len(field), ((a, b, left[a] ** 2 + left[b] ** 2) for a, b in unmet))
    pairs = [(a, b) for a, b in pairs if not (field[a] in withdrawn and field[b] in withdrawn)]
    seated = {place for ends in pairs for place in ends}
    resting = [entry for place, entry in enumerate(field) if place not in seated and entry not in withdrawn]
    meetings: list[Meeting] = [((field[a],), (field[b],)) for a, b in pairs]
    return meetings + [((entry,), ()) for entry in resting]


def circle(size: int, number: int) -> list[tuple[int, int]]:
    """The first place stays put and the rest move round, so that the top two seeds meet last."""
    moving = size - 1 + size % 2
    ring = [0, *(1 + (place - number + 1) % moving for place in range(moving))]
    pairs = [pair(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
    return sorted(ends for ends in pairs if ends[1] < size)
