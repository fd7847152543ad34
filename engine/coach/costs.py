"""What a decision cost, beside the hint that its player could have had.

The cards that the player could not see are dealt out many times. Each time both choices are played to the end of the
turn, and the evaluation says what each position is worth. Playing on to the end of the deal would need some twenty times
as many samples to be as sure.
"""

import random
import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.actions import Action
from engine.coach.decisions import Decision, goes_out
from engine.coach.hints import advised
from engine.deal import Deal
from engine.evaluation import expected_margin
from engine.players import Greedy, finish_turn
from engine.search import Knowledge
from engine.view import PLAY

# A few samples find the candidates. New ones then judge the worst of those, so that a lucky start proves nothing.
SIFTING_SAMPLES = 16
JUDGING_SAMPLES = 96
MOST_JUDGED = 3
LEAST_COST = 10
# Standard errors. A match has over a hundred decisions, so two would mark some by chance alone.
CERTAINTY = 3


class Loss(NamedTuple):
    """A decision, a better choice, and the points of margin between them, ± `error` (95%)."""

    decision: Decision
    better: list[Action]
    cost: int
    error: int


class _Comparison:
    """A decision and another choice. Its samples follow from the decision alone, so a review has one result."""

    def __init__(self, decision: Decision, better: list[Action]) -> None:
        self.decision = decision
        self.better = better
        self._knowledge = Knowledge(decision.view, decision.seen)
        self._chance = random.Random(f"{decision.view.deal}/{decision.place}")
        self.first_look = statistics.fmean(self.gaps(SIFTING_SAMPLES))

    def gaps(self, count: int) -> list[float]:
        deals = [self._knowledge.sample(self._chance) for _ in range(count)]
        return [_worth(deal, self.better) - _worth(deal, self.decision.played) for deal in deals]


def losses_among(decisions: Iterable[Decision]) -> Iterator[Loss]:
    """Those that clearly cost points, in the order given. Only the worst few are judged, which bounds the work."""
    comparisons = []
    for decision in decisions:
        better = advised(decision.view, decision.seen)
        if better != decision.played and not goes_out(decision.view, decision.played):
            comparisons.append(_Comparison(decision, better))
    worst = sorted(comparisons, key=lambda one: -one.first_look)[:MOST_JUDGED]
    for comparison in comparisons:
        if comparison in worst and comparison.first_look >= LEAST_COST / 2:
            gaps = comparison.gaps(JUDGING_SAMPLES)
            cost = statistics.fmean(gaps)
            error = statistics.stdev(gaps) / len(gaps) ** 0.5
            if cost >= max(LEAST_COST, CERTAINTY * error):
                yield Loss(comparison.decision, comparison.better, round(cost), round(1.96 * error))


def _worth(deal: Deal, actions: Sequence[Action]) -> float:
    """The margin that the mover's team can expect after these actions. After a draw, `greedy` ends the turn."""
    seat = deal.turn
    deal = _after(deal, actions)
    if deal.phase == PLAY and not deal.end:
        deal = _after(deal, finish_turn(Greedy(), deal.view(seat)))
    margin = expected_margin(deal)
    return -margin if seat % 2 else margin


def _after(deal: Deal, actions: Sequence[Action]) -> Deal:
    for action in actions:
        deal, _ = deal.apply(action)
    return deal
