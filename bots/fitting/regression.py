"""A network that learns a deal's margin, and the band that it will fall in."""

from itertools import pairwise

import numpy as np

from bots.tuning.networks import Adam, Array, Weights
from engine.evaluation.network import ONE, LayerJson

BATCH = 512
_ROWS_AT_ONCE = 8192
# How much the bands count for, beside the margin.
BANDS_WEIGHT = 0.5
DECAY = 0.05


class Regression:
    """Its first output is the margin. The rest are the odds of each band, as `engine.evaluation` reads them."""

    def __init__(self, inputs: Array, sizes: list[int], chance: np.random.Generator) -> None:
        sample = inputs[:: len(inputs) // 50_000 + 1].astype(np.float32)
        self._centre = sample.mean(0)
        self._spread = sample.std(0) + 0.3
        self._chance = chance
        self._depth = len(sizes)
        self._weights: Weights = {}
        for layer, shape in enumerate(pairwise([inputs.shape[1], *sizes])):
            self._weights[f"weights {layer}"] = chance.normal(0, 0.7 / shape[0] ** 0.5, shape).astype(
                np.float32
            )
            self._weights[f"biases {layer}"] = np.zeros(shape[1], np.float32)
        self._adam = Adam(self._weights)

    def predict(self, inputs: Array) -> Array:
        """For each row: the margin, and then the chance of each band."""
        starts = range(0, len(inputs), _ROWS_AT_ONCE)
        return np.concatenate([self._layers(inputs[start : start + _ROWS_AT_ONCE])[-1] for start in starts])

    def learn(self, inputs: Array, targets: Array, first_rate: float, last_rate: float) -> None:
        """One pass through the rows, in a random order."""
        batches = np.array_split(self._chance.permutation(len(inputs)), len(inputs) // BATCH + 1)
        for rows, rate in zip(
            batches, np.linspace(first_rate, last_rate, len(batches)).tolist(), strict=True
        ):
            self._adam.step(self._gradient(inputs[rows], targets[rows]), rate)
            for layer in range(self._depth):
                self._weights[f"weights {layer}"] *= 1 - DECAY * rate

    def stored(self, fixed: list[float]) -> list[LayerJson]:
        """Its layers for `engine.evaluation.network`, with the last inputs held at the values `fixed`."""
        weights = [self._weights[f"weights {layer}"] for layer in range(self._depth)]
        biases = [self._weights[f"biases {layer}"] for layer in range(self._depth)]
        free = len(self._centre) - len(fixed)
        first = weights[0] / self._spread[:, None]
        weights[0] = np.round(first[:free] * ONE) / ONE
        held = (np.array(fixed) - self._centre[free:]) @ first[free:]
        biases[0] = biases[0] - self._centre[:free] @ weights[0] + held
        return [
            {"weights": _whole(rows * ONE).tolist(), "biases": _whole(bias * ONE**2).tolist()}
            for rows, bias in zip(weights, biases, strict=True)
        ]

    def _layers(self, inputs: Array) -> list[Array]:
        layers = [(inputs.astype(np.float32) - self._centre) / self._spread]
        for layer in range(self._depth):
            sums = layers[-1] @ self._weights[f"weights {layer}"] + self._weights[f"biases {layer}"]
            layers.append(np.maximum(sums, 0) if layer < self._depth - 1 else sums)
        odds = np.exp(layers[-1][:, 1:] - layers[-1][:, 1:].max(1, keepdims=True))
        layers[-1][:, 1:] = odds / odds.sum(1, keepdims=True)
        return layers

    def _gradient(self, inputs: Array, targets: Array) -> Weights:
        layers = self._layers(inputs)
        # Squared error and cross-entropy have a slope of the same form.
        slope = (targets - layers[-1]) / len(inputs)
        slope[:, 1:] *= BANDS_WEIGHT
        gradient = {}
        for layer in reversed(range(self._depth)):
            gradient[f"weights {layer}"] = layers[layer].T @ slope
            gradient[f"biases {layer}"] = slope.sum(0)
            if layer:
                slope = slope @ self._weights[f"weights {layer}"].T * (layers[layer] > 0)
        return gradient


def _whole(numbers: Array) -> Array:
    return np.round(numbers).astype(int)
