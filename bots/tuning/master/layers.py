"""The networks in floating point: scores for some options, and their gradients. Written for Numba to compile."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from bots.tuning.networks import Array
from engine.players.master.features import LEVELS, Fields
from engine.players.master.network import FIRST_UNITS, SECOND_UNITS

ZERO = np.float32(0)
# Numba would compile a function anew for each constant that it is passed.
as_variable = cast(Callable[[int], int], np.int64)
# An option with less of a share than this is not worth the time of its gradient.
LEAST_SHARE = 0.03


class Layers(NamedTuple):
    """Weights, or their gradients. The first index of each is the network."""

    first: Array  # a row for each level of each field
    second: Array  # a row for each second unit
    biases: Array
    output: Array


class Scored(NamedTuple):
    """Some options, and what a network made of each: its two layers' signals, and its score."""

    network: int
    situation: Fields
    options: list[Fields]
    outer: Array
    inner: Array
    scores: Array


def _add_rows(rows: Array, fields: Fields, start: int, sums: Array) -> None:
    for field, value in enumerate(fields):
        level = min(value, LEVELS - 1)
        for unit in range(FIRST_UNITS):
            sums[unit] += rows[start + field, level, unit]


def _add_to_rows(rows: Array, fields: Fields, start: int, slope: Array) -> None:
    for field, value in enumerate(fields):
        level = min(value, LEVELS - 1)
        for unit in range(FIRST_UNITS):
            rows[start + field, level, unit] += slope[unit]


def score(layers: Layers, network: int, situation: Fields, options: list[Fields]) -> Scored:
    """What the network makes of these options."""
    rows = layers.first[network]
    second = layers.second[network]
    shared = np.zeros(FIRST_UNITS, np.float32)
    _add_rows(rows, situation, 0, shared)
    outer = np.zeros((len(options), FIRST_UNITS), np.float32)
    inner = np.empty((len(options), SECOND_UNITS), np.float32)
    scores = np.zeros(len(options))
    for index, option in enumerate(options):
        signals = outer[index]
        _add_rows(rows, option, len(situation), signals)
        for source in range(FIRST_UNITS):
            signal = signals[source] + shared[source]
            signals[source] = signal if signal > ZERO else ZERO
        for unit in range(SECOND_UNITS):
            total = layers.biases[network, unit]
            for source in range(FIRST_UNITS):
                total += second[unit, source] * signals[source]
            inner[index, unit] = max(total, ZERO)
            scores[index] += inner[index, unit] * layers.output[network, unit]
    return Scored(network, situation, options, outer, inner, scores)


def pull(layers: Layers, slopes: Layers, scored: Scored, shares: Array, error: float) -> None:
    """Adds to `slopes` the gradient of each option's score, times its share of the error."""
    network = scored.network
    by_rows = slopes.first[network]
    second = layers.second[network]
    by_second = slopes.second[network]
    by_shared = np.zeros(FIRST_UNITS, np.float32)
    for index, option in enumerate(scored.options):
        if abs(shares[index]) < LEAST_SHARE:
            continue
        by_score = np.float32(shares[index] * error)
        signals = scored.outer[index]
        by_outer = np.zeros(FIRST_UNITS, np.float32)
        for unit in range(SECOND_UNITS):
            if scored.inner[index, unit] > 0:
                slopes.output[network, unit] += by_score * scored.inner[index, unit]
                by_inner = by_score * layers.output[network, unit]
                slopes.biases[network, unit] += by_inner
                for source in range(FIRST_UNITS):
                    by_outer[source] += by_inner * second[unit, source]
                for source in range(FIRST_UNITS):
                    by_second[unit, source] += by_inner * signals[source]
        for source in range(FIRST_UNITS):
            by_outer[source] *= np.float32(signals[source] > ZERO)
            by_shared[source] += by_outer[source]
        _add_to_rows(by_rows, option, len(scored.situation), by_outer)
    _add_to_rows(by_rows, scored.situation, 0, by_shared)
