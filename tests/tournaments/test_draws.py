"""The draws, as pure functions."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tournaments.draws import bracket, whist
from tournaments.draws.history import History
from tournaments.draws.mixer import draw_mixer
from tournaments.draws.round_robin import draw_round_robin, still_to_meet
from tournaments.draws.swiss import draw_swiss


def assert_seats_each_once(meetings, field):
    assert sorted(entry for meeting in meetings for side in meeting for entry in side) == sorted(field)


def play_swiss(size, rounds, seed):
    field, history, points, chance = list(range(1, size + 1)), History(), Counter(), random.Random(seed)
    for number in range(1, rounds + 1):
        meetings = draw_swiss(field, points, history, rounds - number, random.Random(f"{seed}/{number}"))
        assert_seats_each_once(meetings, field)
        history.add(meetings)
        points.update(chance.choice([side for side in meeting if side])[0] for meeting in meetings)
    return history


@pytest.mark.parametrize(
    ("size", "rounds", "seeds"),
    [(8, 7, 100), (6, 5, 40), (7, 7, 40), (10, 9, 20), (13, 13, 5), (16, 15, 3), (101, 9, 2)],
)
def test_swiss_has_no_rematch_or_second_bye_while_avoidable(size, rounds, seeds):
    for seed in range(seeds):
        history = play_swiss(size, rounds, seed)
        assert max([*history.opposed.values(), *history.byes.values()]) == 1, seed


def test_swiss_carries_on_past_that_with_as_few_as_it_can():
    assert set(play_swiss(4, 6, 1).opposed.values()) == {2}


def test_swiss_pairs_top_half_against_bottom_half_and_gives_the_last_the_bye():
    meetings = draw_swiss(range(1, 10), {}, History(), 0, random.Random())
    assert meetings == [((1,), (5,)), ((2,), (6,)), ((3,), (7,)), ((4,), (8,)), ((9,), ())]


@pytest.mark.parametrize("size", range(2, 65))
def test_in_a_round_robin_everyone_meets_once(size):
    field, history = list(range(size)), History()
    for number in range(1, size + size % 2):
        meetings = draw_round_robin(field, (), history, number)
        assert_seats_each_once(meetings, field)
        history.add(meetings)
    assert history.opposed == Counter(combinations(field, 2)) and not still_to_meet(field, (), history)


def play_mixer(size, rounds):
    field, history = list(range(size)), History()
    for number in range(1, rounds + 1):
        meetings = draw_mixer(field, history, number, rounds - number, seed=1)
        assert_seats_each_once(meetings, field)
        history.add(meetings)
        sat_out = [history.byes[player] for player in field]
        assert max(sat_out) - min(sat_out) <= 1
    return history


@pytest.mark.parametrize("size", whist.SIZES)
def test_a_full_mixer_is_a_perfect_whist_schedule(size):
    history, pairs = play_mixer(size, size - 1 + size % 2), list(combinations(range(size), 2))
    assert (history.partnered, history.opposed) == (Counter(pairs), Counter(pairs * 2))


@pytest.mark.parametrize(
    ("size", "rounds"), [(6, 7), (7, 7), (7, 10), (10, 10), (11, 11), (14, 13), (18, 12), (35, 8), (64, 10)]
)
def test_other_mixers_repeat_no_partner(size, rounds):
    assert max(play_mixer(size, rounds).partnered.values()) == 1


def test_standard_seeding_gives_byes_to_the_top_seeds():
    assert bracket.leaves_for(range(1, 9)) == [1, 8, 4, 5, 2, 7, 3, 6]
    assert bracket.leaves_for(range(1, 7)) == [1, None, 4, 5, 2, None, 3, 6]


@pytest.mark.parametrize("leaves", [8, 16, 32, 64])
def test_a_loser_dropping_in_cannot_meet_anyone_from_its_own_part_of_the_bracket(leaves):
    reach = {}
    for slot in bracket.slots_for(leaves, True, False):
        first, second = (
            {source.name} if source.kind == bracket.LEAF else reach[source.name] for source in slot.sources
        )
        reach[slot.name] = first | second
        assert not (slot.name.startswith("L2.") and first & second)


def after(results):
    """The history and points that these results give. The winner is first."""
    history = History().add(((winner,), (loser,)) for winner, loser in results)
    return history, Counter(winner for winner, _ in results)


def test_the_only_two_unbeaten_meet_whatever_it_costs_those_below():
    results = "6-1 2-7 3-8 9-4 5-10 2-5 6-3 9-1 8-4 7-10 6-2 9-8 7-3 1-5 10-4"
    history, points = after([tuple(map(int, result.split("-"))) for result in results.split()])
    assert draw_swiss(range(1, 11), points, history, 0, random.Random())[0] == ((6,), (9,))


def pairings_of(field):
    if not field:
        yield []
    for other in field[1:]:
        for rest in pairings_of([entry for entry in field[1:] if entry != other]):
            yield [(field[0], other), *rest]


@pytest.mark.parametrize("seed", range(20))
def test_no_pairing_keeps_more_together_reading_from_the_top(seed):
    field = list(range(1, 11))
    chance = random.Random(seed)
    results = []
    for _ in range(5):
        history, points = after(results)
        drawn = [(one, other) for (one,), (other,) in draw_swiss(field, points, history, 0, chance)]
        scores = sorted({points[entry] for entry in field}, reverse=True)

        def drops(pairs, points=points, scores=scores):
            groups = [sorted(scores.index(points[entry]) for entry in ends) for ends in pairs]
            return [
                sum((low - high) ** 2 for high, low in groups if high == top) for top in range(len(scores))
            ]

        allowed = [pairs for pairs in pairings_of(field) if not any(history.opposed[ends] for ends in pairs)]
        assert drops(drawn) == min(map(drops, allowed))
        results += [chance.sample(ends, 2) for ends in drawn]
