"""The interval and the sequential test, against formulas that are known and sums that are exact."""

import itertools
import math
from collections import Counter

import pytest

from bots.duel.intervals import Z, share_interval
from bots.duel.scores import Sprt, score_interval


@pytest.mark.parametrize(("won", "lost"), [(0, 1), (1, 0), (3, 7), (40, 0), (5500, 4500)])
def test_wins_and_losses_alone_give_wilsons_interval_and_walds_test(won, lost):
    scores = +Counter({1: won, 0: lost})
    assert score_interval(scores) == pytest.approx(share_interval(won, won + lost), abs=1e-7)
    wald = won * math.log(0.55 / 0.5) + lost * math.log(0.45 / 0.5)
    assert Sprt(0.5, 0.55).evidence(scores) == pytest.approx(wald, abs=1e-6)


@pytest.mark.parametrize(("won", "level", "lost"), [(0, 10, 0), (3, 20, 0), (12, 30, 8), (1, 0, 5)])
def test_each_end_for_pairs_is_where_tangos_statistic_is_z(won, level, lost):
    count = won + level + lost
    for rate in score_interval(+Counter({1: won, 0.5: level, 0: lost})):
        lead = 2 * rate - 1
        linear = -won - lost + (2 * count - won + lost) * lead
        losing = (math.sqrt(linear**2 + 8 * count * lost * lead * (1 - lead)) - linear) / (4 * count)
        spread = math.sqrt(count * (2 * losing + lead * (1 - lead)))
        assert abs(won - lost - count * lead) / spread == pytest.approx(Z, abs=1e-4)


@pytest.mark.parametrize("shares", [(0.15, 0.02, 0.55, 0.03, 0.25), (0.01, 0.01, 0.9, 0.02, 0.06)])
def test_the_interval_covers_with_only_six_pairs(shares):
    chances = dict(zip((0, 0.25, 0.5, 0.75, 1), shares, strict=True))
    truth = sum(score * chance for score, chance in chances.items())
    coverage = 0
    for sample in itertools.combinations_with_replacement(chances, 6):
        scores = Counter(sample)
        low, high = score_interval(scores)
        if low <= truth <= high:
            parts = [chances[score] ** count / math.factorial(count) for score, count in scores.items()]
            coverage += math.factorial(6) * math.prod(parts)
    assert coverage >= 0.94


def test_level_pairs_are_evidence_but_a_few_settle_nothing():
    test = Sprt(0.5, 0.55)
    assert [test.verdict(Counter({0.5: pairs})) for pairs in (2, 20, 30)] == [None, None, "p0"]
    assert Sprt(0.55, 0.5).verdict(Counter({0.5: 30})) == "p1"
