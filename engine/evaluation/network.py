"""Runs a small neural network in whole numbers, so that every machine gives the same answer.

The weights from one input to all of a layer's units are packed side by side in one long integer. One
multiplication then does the work of a loop, which makes plain Python about five times as fast.
"""

import struct
from collections.abc import Sequence
from itertools import compress
from operator import mul
from typing import TypedDict

# A weight is stored as a whole number of 1,024ths, and a bias as a whole number of 1,024ths of those.
FRACTION_BITS = 10
ONE = 1 << FRACTION_BITS
_LANE_BITS = 32


class LayerJson(TypedDict):
    """A layer as it is stored: a row of weights for each input, and a bias for each unit."""

    weights: list[list[int]]
    biases: list[int]


def _packed(numbers: Sequence[int]) -> int:
    return sum(number << _LANE_BITS * lane for lane, number in enumerate(numbers))


class _Layer:
    def __init__(self, stored: LayerJson, input_scale: int) -> None:
        units = len(stored["biases"])
        self._rows = [_packed(row) * input_scale for row in stored["weights"]]
        # Half a lane is added to each sum, so that a negative one borrows nothing from its neighbour.
        self._signs = _packed([1 << _LANE_BITS - 1] * units)
        self._biases = _packed(stored["biases"]) + self._signs
        self._lanes = struct.Struct(f"<{units}i")

    def sums(self, inputs: Sequence[int]) -> tuple[int, ...]:
        total = sum(map(mul, compress(self._rows, inputs), filter(None, inputs)), self._biases)
        return self._lanes.unpack((total ^ self._signs).to_bytes(self._lanes.size, "little"))


class Network:
    """Layers of rectified units, and a last one that is linear."""

    def __init__(self, layers: Sequence[LayerJson]) -> None:
        self._first = _Layer(layers[0], input_scale=ONE)
        self._rest = [_Layer(layer, input_scale=1) for layer in layers[1:]]

    def outputs(self, numbers: Sequence[int]) -> list[float]:
        """The last layer's values, for a position's description."""
        sums = self._first.sums(numbers)
        for layer in self._rest:
            sums = layer.sums([total >> FRACTION_BITS if total > 0 else 0 for total in sums])
        return [total / ONE**2 for total in sums]
