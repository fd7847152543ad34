"""Fits both networks by temporal differences, and counts the margins that each contract's deals end with."""

from collections import Counter
from typing import Any

import numpy as np

from bots.fitting.examples import Examples
from bots.fitting.regression import Regression
from bots.tuning.networks import Array
from engine.evaluation.forecast import BANDS, MARGIN_UNIT, POINT_STEP
from engine.rules import CONTRACTS

OPEN_HANDS_UNITS = [64, 32]
PUBLIC_UNITS = [32, 16]
PUBLIC_PASSES = 3
FIRST_RATE = 3e-3
# The share of a position's target that comes from later play, rather than the next position's value.
FIRST_TRUST = 0.9
LAST_TRUST = 0.55
# The networks learn how each bot's deals go, and are then set between `greedy` (0) and `expert` (1).
SKILL = 0.7


def fit(examples: Examples, passes: int) -> dict[str, Any]:
    """What `engine/evaluation/fitted.json` holds."""
    chance = np.random.default_rng(0)
    endings = _endings(examples.margins)
    inputs = np.hstack([examples.open_hands, examples.experts.astype(np.uint8)])
    open_hands = Regression(inputs, [*OPEN_HANDS_UNITS, endings.shape[1]], chance)
    targets = endings
    for number, trust in enumerate(np.linspace(FIRST_TRUST, LAST_TRUST, passes).tolist()):
        open_hands.learn(inputs, targets, _rate(number, passes), _rate(number + 1, passes))
        values = open_hands.predict(inputs)
        targets = _returns(examples, values, endings, trust)
        error = MARGIN_UNIT * np.std(values[:, 0] - endings[:, 0])
        print(f"Pass {number + 1}: a deal's margin is foreseen to within {error:.1f} points", flush=True)

    rows = examples.public_rows
    inputs = np.hstack([examples.public, examples.experts[rows].astype(np.uint8)])
    # What the open hands foresee is a far less noisy teacher than how the deal ended.
    targets = targets[rows]
    public = Regression(inputs, [*PUBLIC_UNITS, endings.shape[1]], chance)
    for number in range(PUBLIC_PASSES):
        public.learn(inputs, targets, _rate(number, PUBLIC_PASSES), _rate(number + 1, PUBLIC_PASSES))
    return {
        "open_hands": open_hands.stored([SKILL, SKILL]),
        "public": public.stored([SKILL, SKILL]),
        "margins": {contract: _margin_counts(examples, contract) for contract in CONTRACTS},
    }


def _rate(done: int, passes: int) -> float:
    return FIRST_RATE * (1 - done / passes)


def _endings(margins: Array) -> Array:
    """Each row's real margin, and a 1 for its band."""
    bands = np.searchsorted([band[-1] for band in BANDS[:-1]], margins)
    return np.column_stack([margins / MARGIN_UNIT, np.eye(len(BANDS), dtype=np.float32)[bands]]).astype(
        np.float32
    )


def _returns(examples: Examples, values: Array, endings: Array, trust: float) -> Array:
    """TD(λ) targets, worked back from the end of every deal at once."""
    targets = endings.copy()
    rows = np.flatnonzero(examples.to_go == 0)
    for to_go in range(1, examples.to_go.max() + 1):
        rows = rows[examples.to_go[rows - 1] == to_go] - 1
        later = trust * targets[rows + 1] + (1 - trust) * values[rows + 1]
        turned = examples.teams[rows] != examples.teams[rows + 1]
        later[turned] = np.column_stack([-later[turned, 0], later[turned, :0:-1]])
        targets[rows] = later
    return targets


def _margin_counts(examples: Examples, contract: int) -> list[int]:
    counts = Counter(abs(margin) // POINT_STEP for played, margin in examples.deals if played == contract)
    return [counts[steps] for steps in range(max(counts) + 1)]
