"""What a sample of scores says of a win rate: its interval, and a sequential test.

A score is a match's 0, 1/2 or 1, or a duplicate pair's mean of two, which has five values. Both figures start
from the likeliest spread of scores that has a given mean. So they allow for draws and for pairs that cancel
out, and they stay cautious when every score so far is the same.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from .intervals import Interval, Z

ERROR_RATE = 0.05
# Wald's bound on the log-likelihood ratio, for that rate of each kind of error.
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
PRECISION = 1e-10

Scores = Counter[float]
Verdict = Literal["p0", "p1"]


def mean_score(scores: Scores) -> float:
    """The win rate, with a half for each draw."""
    return sum(score * count for score, count in scores.items()) / scores.total()


def score_interval(scores: Scores) -> Interval:
    """The win rates that a score test at 5% accepts. It is Wilson's for wins and losses, and Tango's for pairs."""
    mean = mean_score(scores)

    def furthest(rejected: float) -> float:
        accepted = mean
        while abs(rejected - accepted) > PRECISION:
            rate = (accepted + rejected) / 2
            # The variance at this rate is (mean - rate) / tilt, so this is the usual z squared.
            if scores.total() * (mean - rate) * _tilt(scores, rate) > Z**2:
                rejected = rate
            else:
                accepted = rate
        return rejected

    return furthest(0.0), furthest(1.0)


@dataclass(frozen=True)
class Sprt:
    """The generalized sequential probability ratio test of whether the win rate is `p0` or `p1`."""

    p0: float
    p1: float

    def evidence(self, scores: Scores) -> float:
        """The log-likelihood ratio. Above zero it favours `p1`."""
        return _misfit(scores, self.p0) - _misfit(scores, self.p1)

    def verdict(self, scores: Scores) -> Verdict | None:
        """The rate that the scores have settled on, or None if more are needed."""
        evidence = self.evidence(scores)
        if abs(evidence) < BOUND:
            return None
        return "p1" if evidence > 0 else "p0"


def _misfit(scores: Scores, rate: float) -> float:
    """How much log-likelihood is lost by requiring the mean to be `rate`."""
    tilt = _tilt(scores, rate)
    return sum(count * math.log1p(tilt * (score - rate)) for score, count in scores.items())


def _tilt(scores: Scores, rate: float) -> float:
    """The t for which dividing each score's share by 1 + t * (score - rate) best moves the mean to `rate`.

    It maximizes a concave function, by Newton's method within a bracket. At an end of the bracket, the share
    that is left over goes to a score of 0 or 1 that has not been seen yet.
    """
    gaps = [(score - rate, count) for score, count in scores.items()]
    low = -1 / (1 - rate)
    high = 1 / rate
    tilt = 0.0
    while True:
        slope = 0.0
        bend = 0.0
        for gap, count in gaps:
            term = gap / (1 + tilt * gap)
            slope += count * term
            bend += count * term * term
        if slope == 0:
            return tilt
        if slope > 0:
            low = tilt
        else:
            high = tilt
        better = tilt + slope / bend
        if abs(better - tilt) < PRECISION or high - low < PRECISION * max(1, abs(tilt)):
            return tilt
        tilt = better if low < better < high else (low + high) / 2
