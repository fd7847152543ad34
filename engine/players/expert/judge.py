"""Scores choices with one small network for each kind of decision. `bots.tuning` learns the weights."""

import functools
import json
from collections.abc import Sequence
from math import fsum
from operator import mul
from pathlib import Path
from typing import Any

WEIGHTS = Path(__file__).with_name("weights.json")


@functools.cache
def _networks() -> dict[str, Any]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def _dot(weights: Sequence[float], numbers: Sequence[float]) -> float:
    # fsum, because sum() rounds differently from one Python to the next, and a seed must give one result.
    return fsum(map(mul, weights, numbers))


def pick(kind: str, situation: Sequence[float], options: Sequence[Sequence[float]]) -> int:
    """The index of the best option."""
    network = _networks()[kind]
    shared = [
        _dot(row, situation) + bias for row, bias in zip(network["situation"], network["bias"], strict=True)
    ]

    def score(index: int) -> float:
        option = options[index]
        hidden = [
            max(0.0, base + _dot(row, option)) for base, row in zip(shared, network["option"], strict=True)
        ]
        return _dot(network["output"], hidden) + _dot(network["direct"], option)

    return max(range(len(options)), key=score)
