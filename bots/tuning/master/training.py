"""Lessons of self-play, each followed by one step up the gradient."""

from collections.abc import Iterator

import numpy as np

from bots.tuning.master import selfplay
from bots.tuning.master.decisions import CRITIC, Learner
from bots.tuning.master.layers import Layers
from bots.tuning.networks import Adam, Weights
from engine.cards import PACK
from engine.players.master.features import LEVELS
from engine.players.master.network import FIELDS, FIRST_UNITS, SECOND_UNITS, FieldNetwork
from engine.players.master.translation import MASK

MATCHES_A_LESSON = 18
HOUSE_RULE_EVERY = 6
MOST_FIELDS = 110
FIRST_RATE = 1.2e-3
DECAY = 0.05
FIRST_TEMPERATURE = 0.05
LAST_TEMPERATURE = 0.02
# A field's row for one level is a blend of the learned rows for the levels about it, so that like counts act alike.
_APART = np.abs(np.arange(LEVELS)[:, None] - np.arange(LEVELS))
BLEND = (0.5 * (_APART == 0) + 0.4 * 0.7**_APART).astype(np.float32)


def _new_weights(chance: np.random.Generator) -> Weights:
    networks = CRITIC + 1
    weights = {
        "first": chance.normal(0, 0.03, (networks, MOST_FIELDS, LEVELS, FIRST_UNITS)),
        "second": chance.normal(0, FIRST_UNITS**-0.5, (networks, SECOND_UNITS, FIRST_UNITS)),
        "biases": np.zeros((networks, SECOND_UNITS)),
        "output": chance.normal(0, 0.03, (networks, SECOND_UNITS)),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def _layers_of(weights: Weights) -> Layers:
    return Layers(**{**weights, "first": BLEND @ weights["first"]})


def networks_of(layers: Layers) -> list[FieldNetwork]:
    """The networks that play, without the critic."""
    return [
        FieldNetwork.from_weights(
            layers.first[kind, :fields].reshape(-1, FIRST_UNITS).tolist(),
            [*layers.second[kind].T.tolist(), layers.biases[kind].tolist()],
            layers.output[kind].tolist(),
        )
        for kind, fields in enumerate(FIELDS)
    ]


def train(lessons: int, matches: int = MATCHES_A_LESSON) -> Iterator[tuple[Layers, int]]:
    """After each lesson, the weights and how many decisions it had."""
    # Matches elsewhere are shuffled by `random`, so they never meet these decks.
    chance = np.random.default_rng(0)
    adam = Adam(_new_weights(chance))
    packs = np.tile([MASK[card] for card in PACK], (matches, len(selfplay.CONTRACTS), 1))
    layers = _layers_of(adam.weights)
    for lesson in range(lessons):
        to_go = 1 - lesson / lessons
        slopes = Layers(*map(np.zeros_like, layers))
        temperature = LAST_TEMPERATURE + (FIRST_TEMPERATURE - LAST_TEMPERATURE) * to_go
        learner = Learner(layers, slopes, temperature, chance)
        decided = 0
        for match, decks in enumerate(chance.permuted(packs, axis=2)):
            decided += selfplay.practise(learner, decks, match % HOUSE_RULE_EVERY == 0)
        rate = FIRST_RATE * to_go
        gradient = {**slopes._asdict(), "first": BLEND @ slopes.first}
        # Without the small constant, Adam's means for unused rows dwindle to subnormal numbers, which are slow.
        adam.step({name: slope + np.float32(1e-15) for name, slope in gradient.items()}, rate)
        adam.weights["first"] *= 1 - DECAY * rate
        layers = _layers_of(adam.weights)
        yield layers, decided
