"""Making a decision in practice, and learning from how the deal then went. Written for Numba to compile.

A network learns each option's advantage: how much better things go after it than after the options on average.
A critic that sees all four hands says how well things stand, which takes most of the cards' luck out of that.
"""

from typing import NamedTuple

import numpy as np

from bots.tuning.master.layers import LEAST_SHARE, Layers, Scored, as_variable, pull, score
from bots.tuning.networks import Array
from engine.players.master.features import Fields

CRITIC = 3
# How far a decision answers for what follows, before the critic's guess takes over.
TRACE = 0.8
CRITIC_TRACE = 0.9
# The share of choices made blindly, so that it learns what blunders cost.
WHIM = 0.015


class Learner(NamedTuple):
    """An option that scores `temperature` less than another is tried e times less often."""

    layers: Layers
    slopes: Layers
    temperature: float
    chance: np.random.Generator


class Trial(NamedTuple):
    """`outlook` is the critic's one score, for `team`, before it."""

    team: int
    outlook: Scored
    scored: Scored
    chances: Array
    chosen: int


def decide(
    learner: Learner, team: int, whole: Fields, network: int, situation: Fields, options: list[Fields]
) -> Trial:
    """Tries the better options more often. `whole` describes the position to the critic."""
    scored = score(learner.layers, network, situation, options)
    chances = np.exp((scored.scores - scored.scores.max()) / learner.temperature)
    chances = chances * ((1 - WHIM) / chances.sum()) + WHIM / len(options)
    luck = learner.chance.random()
    chosen = 0
    while chosen < len(options) - 1 and luck >= chances[chosen]:
        luck -= chances[chosen]
        chosen += 1
    outlook = score(learner.layers, as_variable(CRITIC), whole[:0], [whole])
    return Trial(team, outlook, scored, chances, chosen)


def learn_from(learner: Learner, decisions: list[Trial], reward: float) -> None:
    """Adds the gradients of one deal, in which team 0 won `reward`."""
    later = reward
    # For team 0: the critic's later errors, less what the later choices were known to gain or lose.
    trace = critic_trace = 0.0
    for index in range(len(decisions) - 1, -1, -1):
        team, outlook, scored, chances, chosen = decisions[index]
        side = 1 - 2 * team
        shares = -chances
        shares[chosen] += 1
        expected = side * outlook.scores[0]
        surprise = later - expected - side * (shares * scored.scores).sum()
        trace = surprise + TRACE * trace
        critic_trace = surprise + CRITIC_TRACE * critic_trace
        if shares[chosen] > LEAST_SHARE:
            pull(learner.layers, learner.slopes, scored, shares, side * trace)
        pull(learner.layers, learner.slopes, outlook, np.ones(1), side * critic_trace)
        later = expected
