"""Whether `match` keeps its word: how often its intervals cover, and how often its test errs.

Real duplicate pairs are played once. Samples are then drawn from them, so the true win rate and margin are known.
"""

import functools
import math
import os
import random
import statistics
from collections import Counter

from bots.duel.intervals import mean_interval
from bots.duel.schedule import Duel, play_duel
from bots.duel.scores import Sprt, score_interval
from bots.duel.tally import first_team, margin_of
from bots.runner import BuiltIn, Limits
from engine import PUSH, TAKE, is_wild
from engine.players import BUILT_IN, Greedy

SCALE = float(os.environ.get("SCALE", 1))
PAIRS, SAMPLES, TESTS = (round(count * SCALE) for count in (1500, 4000, 1000))
SIZES = (10, 20, 100, 400)


class Careless(Greedy):
    """`greedy`, but that it pushes without looking in so many of its draws."""

    slips = 0

    def draw(self, view):
        return PUSH if self.chance.random() < self.slips else super().draw(view)


class Grasping(Greedy):
    """Another idea altogether, so that the two play almost no deal alike."""

    def draw(self, view):
        return TAKE if is_wild(view.upcard) or view.upcard[0] in "345" else super().draw(view)


RIVALS = {
    "a small change": type("Rarely", (Careless,), {"slips": 0.02}),
    "a larger change": type("Often", (Careless,), {"slips": 0.2}),
    "another bot": Grasping,
}


def real_pairs(rival):
    """Each is two matches, and each of those `greedy`'s score and margin."""
    BUILT_IN["rival"] = rival
    duel = Duel(BuiltIn("greedy"), BuiltIn("rival"), 2026, {}, Limits(), duplicate=True)
    return [
        [
            (0.5 if one.winner is None else float(one.winner == first_team(one)), margin_of(one))
            for one in board
        ]
        for board in play_duel(duel, PAIRS, 1)
    ]


def boards_of(pairs, duplicate):
    """The score and margin of each."""
    if duplicate:
        return [((one[0] + other[0]) / 2, (one[1] + other[1]) / 2) for one, other in pairs]
    return [match for pair in pairs for match in pair]


@functools.cache
def interval_of(scores):
    return score_interval(Counter(dict(scores)))


def coverage(boards, count, chance):
    """For the win rate and then the margin: the share of intervals that cover, and their mean half-width."""
    truths = [statistics.fmean(column) for column in zip(*boards, strict=True)]
    found = []
    for _ in range(SAMPLES):
        scores, margins = zip(*chance.choices(boards, k=count), strict=True)
        found.append((interval_of(frozenset(Counter(scores).items())), mean_interval(margins)))
    for truth, intervals in zip(truths, zip(*found, strict=True), strict=True):
        yield statistics.fmean(low <= truth <= high for low, high in intervals)
        yield statistics.fmean(high - low for low, high in intervals) / 2


def with_mean(shares, rate):
    """The nearest shares of the same scores that have this mean, by exponential tilting."""
    low, high = -50, 50
    for _ in range(60):
        tilt = (low + high) / 2
        tilted = {score: share * math.exp(tilt * score) for score, share in shares.items()}
        if sum((score - rate) * share for score, share in tilted.items()) < 0:
            low = tilt
        else:
            high = tilt
    return tilted


def run_tests(shares, test, truth, chance):
    """The share of wrong verdicts, and the mean number of boards."""
    values, weights = zip(*with_mean(shares, getattr(test, truth)).items(), strict=True)
    verdict_of = functools.cache(lambda scores: test.verdict(Counter(dict(scores))))
    wrong, boards = 0, 0
    for _ in range(TESTS):
        scores, verdict = Counter(), None
        while not verdict:
            scores[chance.choices(values, weights)[0]] += 1
            verdict = verdict_of(frozenset(scores.items()))
        wrong += verdict != truth
        boards += scores.total()
    return wrong / TESTS, boards / TESTS


def main():
    chance = random.Random(2026)
    all_errors = []
    for name, rival in RIVALS.items():
        pairs = real_pairs(rival)
        spread = Counter(score for score, _ in boards_of(pairs, True))
        rate = statistics.fmean(spread.elements())
        print(f"\ngreedy against {name}: wins {rate:.1%}; pairs by score {sorted(spread.items())}")
        for duplicate in (False, True):
            boards, size = boards_of(pairs, duplicate), 1 + duplicate
            print("  --duplicate" if duplicate else "  plain")
            for matches in SIZES:
                figures = coverage(boards, matches // size, chance)
                line = "win rate covered {:.1%}, ±{:.1%}; margin covered {:.1%}, ±{:.1f}".format(*figures)
                print(f"    {matches:4} matches: {line}")
            for test in (Sprt(0.5, 0.55), Sprt(0.5, 0.7)):
                shares = Counter(score for score, _ in boards)
                results = [run_tests(shares, test, truth, chance) for truth in ("p0", "p1")]
                all_errors += [wrong for wrong, _ in results]
                errors = " and ".join(f"{wrong:.1%}" for wrong, _ in results)
                length = statistics.fmean(length for _, length in results) * size
                print(f"    --sprt {test.p0},{test.p1}: errs {errors}, in {length:.0f} matches", flush=True)
    print(f"\nAll tests together err {statistics.fmean(all_errors):.1%} of the time.")
    print(f"By chance, a coverage is off by up to {196 * math.sqrt(0.0475 / SAMPLES):.1f} points", end="")
    print(f" and an error rate by {196 * math.sqrt(0.0475 / TESTS):.1f}.")
