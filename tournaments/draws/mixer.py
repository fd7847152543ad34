"""Mixer rounds: individuals, with a new partner each time."""

import random
from collections.abc import Sequence
from itertools import product

from tournaments.draws import whist
from tournaments.draws.history import History, Meeting, pair
from tournaments.draws.matching import FORBIDDEN, UNWANTED, cheapest_pairs
from tournaments.draws.wishes import NO_WISHES, Wishes

# Whole events are tried out, for fields small enough that they could run out of new partners.
REHEARSED_UP_TO = 40
REHEARSAL_WORK = 150_000
SAMPLED = 8


def draw_mixer(
    field: Sequence[int],
    history: History,
    number: int,
    rounds_after: int,
    seed: int,
    wishes: Wishes = NO_WISHES,
) -> list[Meeting]:
    """Round `number`: from a whist schedule if the field has one, or else by matching."""
    if len(field) in whist.SIZES and not wishes.any_clash(field) and _is_on_schedule(field, history, number):
        return _scheduled(field, number)
    if len(field) > REHEARSED_UP_TO or number + rounds_after <= len(field) // 2:
        return _matched(field, history, random.Random(f"{seed}/0/{number}"), wishes)
    # Each rehearsal has chance of its own for each round, so the best is found again when the next is drawn.
    last = min(number + rounds_after, max(number, 2 * len(field)))
    rehearsals = []
    for attempt in range(max(REHEARSAL_WORK // len(field) ** 3, 2)):
        future = history.copy()
        rounds = []
        repeats = []
        for later in range(number, last + 1):
            rounds.append(_matched(field, future, random.Random(f"{seed}/{attempt}/{later}"), wishes))
            repeats.append(_repeats(rounds[-1], future))
            future.add(rounds[-1])
        rehearsals.append((repeats, rounds[0]))
        if not any(repeats) or repeats[0] or attempt == 150:
            break
    return min(rehearsals, key=lambda rehearsal: rehearsal[0])[1]


def _repeats(meetings: list[Meeting], history: History) -> int:
    return sum(history.partnered[pair(*side)] for meeting in meetings for side in meeting if len(side) == 2)


def _scheduled(field: Sequence[int], number: int) -> list[Meeting]:
    tables = whist.whist_round(len(field), number - 1)
    seated = {place for table in tables for place in table}
    meetings: list[Meeting] = [((field[a], field[b]), (field[c], field[d])) for a, b, c, d in tables]
    return meetings + [((entry,), ()) for place, entry in enumerate(field) if place not in seated]


def _is_on_schedule(field: Sequence[int], history: History, number: int) -> bool:
    expected = History().add(
        meeting for earlier in range(1, number) for meeting in _scheduled(field, earlier)
    )
    return expected.partnered == history.partnered


def _matched(field: Sequence[int], history: History, chance: random.Random, wishes: Wishes) -> list[Meeting]:
    """Partners and sit-outs first, and then who opposes whom."""
    players = chance.sample(field, len(field))
    size = len(players)
    resting = len(players) % 4
    idle = [history.byes[player] + history.missed[player] for player in players]
    fewest = min(idle)

    def partner_cost(a: int, b: int) -> int:
        if a >= size:
            return FORBIDDEN * 10**6
        if b >= size:  # a chair to sit out in: sharing those evenly comes before all else
            return FORBIDDEN * 1000 * (idle[a] - fewest)
        repeats = history.partnered[pair(players[a], players[b])]
        return FORBIDDEN * repeats + UNWANTED * wishes.clash(players[a], players[b])

    def nearby(a: int) -> range:
        return range(size) if a >= size else range(a - SAMPLED, a + SAMPLED)

    pairs = cheapest_pairs(size + resting, partner_cost, nearby)
    sides = [(players[a], players[b]) for a, b in pairs if b < size]
    chance.shuffle(sides)

    def table_cost(a: int, b: int) -> int:
        return sum(
            history.opposed[pair(one, other)] ** 2 + UNWANTED * wishes.clash(one, other)
            for one, other in product(sides[a], sides[b])
        )

    tables = cheapest_pairs(len(sides), table_cost, lambda a: range(a - SAMPLED, a + SAMPLED))
    meetings: list[Meeting] = [(sides[a], sides[b]) for a, b in tables]
    return meetings + [((players[a],), ()) for a, b in pairs if b >= size]
