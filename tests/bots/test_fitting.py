"""The fit, on results whose right answer is known."""

import math
import random
from collections import Counter

import pytest

from bots.ladder.bradley_terry import POINTS_PER_LOGIT, PRIOR_WINS, Z_95, win_chance
from bots.ladder.fitting import fit
from tests.support.ladder_simulation import Today, gains, with_throwers

GREEDY = 0


def even(*pairs, each=25):
    return Counter({pair: each for one, other in pairs for pair in ((one, other), (other, one))})


def test_two_players_get_the_textbook_answer():
    won, lost = 30 + PRIOR_WINS, 10 + PRIOR_WINS
    found = fit({(1, GREEDY): 30, (GREEDY, 1): 10}, GREEDY, {1: 1})[1]
    assert found.rating == pytest.approx(1500 + 400 * math.log10(won / lost))
    assert found.margin == pytest.approx(Z_95 * POINTS_PER_LOGIT * math.sqrt(1 / won + 1 / lost))


@pytest.mark.parametrize("seed", range(20))
def test_lopsided_and_scattered_results_are_fitted(seed):
    rng = random.Random(seed)
    wins = Counter({tuple(rng.sample(range(12), 2)): rng.choice([0.5, 1, 50, 5000]) for _ in range(seed + 1)})
    plain = fit(wins, GREEDY, {})
    for bot in plain.keys() - {GREEDY}:
        excess = PRIOR_WINS * (1 - 2 * win_chance(plain[bot].rating, 1500))
        for (winner, loser), count in wins.items():
            upset = count * win_chance(plain[loser].rating, plain[winner].rating)
            excess += upset * ((bot == winner) - (bot == loser))
        assert excess == pytest.approx(0, abs=1e-3)
    weighed = fit(wins, GREEDY, {bot: bot % 4 for bot in range(3, 12)})
    assert all(abs(one.rating - 1500) < 10_000 and math.isfinite(one.margin) for one in weighed.values())


def test_thrown_matches_count_for_nothing_though_they_are_spread_over_many_bots():
    throwers = range(2, 12)
    wins = even((1, GREEDY), *((bot, GREEDY) for bot in throwers), each=100)
    wins.update({(1, bot): 5 for bot in throwers})
    assert fit(wins, GREEDY, {})[1].rating > 1560
    assert fit(wins, GREEDY, {1: 1} | dict.fromkeys(throwers, 2))[1].rating == pytest.approx(1500, abs=1)


def test_an_author_cannot_swamp_a_bots_record_by_uploading_again_and_again():
    throwers = range(2, 42)
    wins = even((1, GREEDY), *((bot, GREEDY) for bot in throwers), each=150)
    for bot in throwers:
        wins.update({(1, bot): 28, (bot, 1): 22})
    assert fit(wins, GREEDY, {})[1].rating > 1530
    assert fit(wins, GREEDY, {1: 1} | dict.fromkeys(throwers, 2))[1].rating < 1510


def test_in_simulation_throwers_gain_little():
    assert sum(gains(Today, lambda rng: with_throwers(rng, uploads=10), ladders=5, seed="test")) / 5 < 25
