"""What a decision cost: both choices are played out over the cards that the player could not see."""

import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from engine.actions import Action
from engine.coach.decisions import Decision, goes_out
from engine.coach.hints import advised
from engine.deal import Deal
from engine.players.memory import Memory
from engine.search import margin_for, rollout

# A few play-outs find the candidates. New ones then judge them, so that a lucky start proves nothing.
SIFTING_PLAY_OUTS = 24
JUDGING_PLAY_OUTS = 240
LEAST_COST = 10
# Standard errors. A match has a hundred decisions, so two would mark some by chance alone.
CERTAINTY = 3


class Loss(NamedTuple):
    """The better choice, and the points of margin by which it was better, ± `error` (95%)."""

    better: list[Action]
    cost: int
    error: int


def loss_of(decision: Decision) -> Loss | None:
    """None unless the decision clearly did worse than the hint would have."""
    view, seen, played, place = decision
    better = advised(view, seen)
    if better == played or goes_out(view, played):
        return None
    memory = Memory()
    memory.see(seen)
    chance = random.Random(f"{view.deal}/{place}")

    def costs(count: int) -> tuple[float, float]:
        worlds = [memory.imagine(view, chance) for _ in range(count)]
        gaps = [_margin(world, better) - _margin(world, played) for world in worlds]
        return statistics.fmean(gaps), statistics.stdev(gaps) / count**0.5

    if costs(SIFTING_PLAY_OUTS)[0] < LEAST_COST:
        return None
    cost, error = costs(JUDGING_PLAY_OUTS)
    if cost < max(LEAST_COST, CERTAINTY * error):
        return None
    return Loss(better, round(cost), round(1.96 * error))


def _margin(deal: Deal, actions: Sequence[Action]) -> int:
    seat = deal.turn
    for action in actions:
        deal, _ = deal.apply(action)
    return margin_for(seat, rollout(deal))
