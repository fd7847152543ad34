"""Scores options with a network of two hidden layers. `bots.tuning.master` learns the weights.

The weights are whole numbers, so a seed gives one result everywhere. A row of them is packed into one long integer,
so that one addition adds them all: many times quicker than a loop in Python.
"""

import functools
import struct
import zlib
from collections.abc import Sequence
from operator import mul
from pathlib import Path

from engine.players.master.features import LEVELS, Fields

WEIGHTS = Path(__file__).with_name("weights.bin")
# How many fields each kind of decision has, in its situation and an option together.
FIELDS = (102, 61, 68)
FIRST_UNITS = 96
SECOND_UNITS = 32
POINTS_A_UNIT = 100
# A weight is stored as this many times itself, in 16 bits.
SCALE = 1024


class _Packing:
    """Rows of so many numbers, each in 32 bits of one integer. A sum of packed rows is the packed sum."""

    def __init__(self, units: int) -> None:
        self._format = struct.Struct(f"<{units}i")
        self._signs = int.from_bytes(b"\0\0\0\x80" * units, "little")

    def pack(self, row: Sequence[int]) -> int:
        return (int.from_bytes(self._format.pack(*row), "little") ^ self._signs) - self._signs

    def positives(self, packed: int) -> tuple[int, ...]:
        """The row, with zero for each negative number."""
        raised = packed + self._signs
        signs = raised & self._signs
        return self._format.unpack((raised & signs - (signs >> 31)).to_bytes(self._format.size, "little"))


_FIRST = _Packing(FIRST_UNITS)
_SECOND = _Packing(SECOND_UNITS)


class FieldNetwork:
    """`weights` are the first layer's rows, the second's with its biases last, and the output's."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.stored = struct.pack(f"<{len(weights)}h", *weights)
        second = len(weights) - (FIRST_UNITS + 2) * SECOND_UNITS
        rows = [_FIRST.pack(weights[at : at + FIRST_UNITS]) for at in range(0, second, FIRST_UNITS)]
        self._first = [rows[at : at + LEVELS] for at in range(0, len(rows), LEVELS)]
        *self._second, biases = (
            _SECOND.pack(weights[at : at + SECOND_UNITS])
            for at in range(second, len(weights) - SECOND_UNITS, SECOND_UNITS)
        )
        self._biases = biases * SCALE
        self._output = weights[-SECOND_UNITS:]

    @classmethod
    def from_weights(
        cls, first: list[list[float]], second: list[list[float]], output: list[float]
    ) -> "FieldNetwork":
        """A network of these weights, rounded."""
        return cls([round(weight * SCALE) for row in (*first, *second, output) for weight in row])

    def scores(self, situation: Fields, options: Sequence[Fields]) -> list[float]:
        """Each option's worth, in points of the deal's margin. Only the differences mean anything."""
        shared = _rows_for(self._first[: len(situation)], situation)
        own = self._first[len(situation) :]
        scores = []
        for option in options:
            signals = _FIRST.positives(shared + _rows_for(own, option))
            inner = sum([signal * row for signal, row in zip(signals, self._second, strict=True) if signal])
            total = sum(map(mul, _SECOND.positives(inner + self._biases), self._output))
            scores.append(total * POINTS_A_UNIT / SCALE**3)
        return scores


def _rows_for(rows: list[list[int]], fields: Fields) -> int:
    return sum([levels[level if level < LEVELS else -1] for levels, level in zip(rows, fields, strict=True)])


def write_networks(networks: Sequence[FieldNetwork]) -> bytes:
    """The contents of a weights file."""
    return zlib.compress(b"".join(network.stored for network in networks), 9)


def read_networks(contents: bytes) -> list[FieldNetwork]:
    """The networks that `write_networks` wrote."""
    stored = zlib.decompress(contents)
    networks = []
    start = 0
    for fields in FIELDS:
        count = fields * LEVELS * FIRST_UNITS + (FIRST_UNITS + 2) * SECOND_UNITS
        networks.append(FieldNetwork(struct.unpack_from(f"<{count}h", stored, start)))
        start += 2 * count
    return networks


@functools.cache
def shipped_networks() -> list[FieldNetwork]:
    """The master's own, read when first wanted."""
    return read_networks(WEIGHTS.read_bytes())
