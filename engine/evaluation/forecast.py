"""What a position is worth: the margin that its deal will end with, and the chance of winning the match.

A margin is team 1's points less team 0's, so both figures are higher when team 0 stands better. Both suppose
equal teams. `python -m bots.fitting` makes the weights.
"""

import functools
import json
import math
from collections.abc import Sequence
from itertools import pairwise
from operator import mul
from pathlib import Path
from typing import Any

from engine.deal import Deal
from engine.evaluation.describing import OpenHands, public_numbers
from engine.evaluation.network import Network
from engine.rules import Rules
from engine.view import View

FITTED = Path(__file__).with_name("fitted.json")
# A network's first output is the mover's margin in these units. The rest say which band it will fall in.
MARGIN_UNIT = 100
POINT_STEP = 5  # every score is a multiple of this
_TOPS = (0, 25, 45, 70, 100, 135, 175, 225, 290, 380, 560)
_GAINS = [range(low + POINT_STEP, high + 1, POINT_STEP) for low, high in pairwise(_TOPS)]
BANDS = [*(range(-band[-1], -band[0] + 1, POINT_STEP) for band in reversed(_GAINS)), *_GAINS]
# A lead of this many points is taken to be safe.
SAFE_LEAD = 2000
_LEADS = range(-SAFE_LEAD, SAFE_LEAD + 1, POINT_STEP)


@functools.cache
def _fitted() -> dict[str, Any]:
    return dict(json.loads(FITTED.read_text(encoding="utf-8")))


@functools.cache
def _network(name: str) -> Network:
    return Network(_fitted()[name])


def movers_margin(numbers: Sequence[int]) -> float:
    """The expected margin of the team whose turn it is, from `OpenHands.numbers`."""
    return MARGIN_UNIT * _network("open_hands").outputs(numbers)[0]


def expected_margin(deal: Deal) -> float:
    """The points by which team 0 can expect to win this deal, with every hand known and the stock's order not."""
    if deal.end:
        return deal.points[1] - deal.points[0]
    margin = movers_margin(OpenHands(deal).numbers())
    return -margin if deal.turn % 2 else margin


def win_chance(deal: Deal) -> float:
    """Team 0's chance of winning the match, with every hand known. A draw counts as half a win."""
    view = deal.view(None)
    if deal.end:
        return public_chance(view)
    return _chance(view, _network("open_hands").outputs(OpenHands(deal).numbers()))


def public_chance(view: View) -> float:
    """Team 0's chance of winning the match, from only what a spectator sees."""
    if view.turn is None:
        return _chance_with_lead(view.totals[1] - view.totals[0], _deals_after(view.deal, view.rules))
    return _chance(view, _network("public").outputs(public_numbers(view)))


def _chance(view: View, outputs: list[float]) -> float:
    assert view.turn is not None
    team = view.turn % 2
    odds = [math.exp(output - max(outputs[1:])) for output in outputs[1:]]
    lead = view.totals[1 - team] - view.totals[team]
    chance = sum(map(mul, odds, _chances_by_band(lead, _deals_after(view.deal, view.rules)))) / sum(odds)
    return 1 - chance if team else chance


def _deals_after(number: int, rules: Rules) -> tuple[int, ...]:
    return tuple(sorted(rules.deals[number:]))


@functools.lru_cache(maxsize=1024)
def _chances_by_band(lead: int, contracts: tuple[int, ...]) -> list[float]:
    return [sum(_chance_with_lead(lead + margin, contracts) for margin in band) / len(band) for band in BANDS]


def _chance_with_lead(lead: int, contracts: tuple[int, ...]) -> float:
    """The chance of a team that leads by so much, with deals of these contracts to come."""
    return _chances_by_lead(contracts)[(max(-SAFE_LEAD, min(lead, SAFE_LEAD)) + SAFE_LEAD) // POINT_STEP]


@functools.lru_cache(maxsize=64)
def _chances_by_lead(contracts: tuple[int, ...]) -> list[float]:
    if not contracts:
        return [(lead > 0) + (lead == 0) / 2 for lead in _LEADS]
    # How many of the fitted deals ended with each size of margin. Either team is as likely to have it.
    counts = _fitted()["margins"][str(contracts[0])]
    spread = [*counts[:0:-1], 2 * counts[0], *counts[1:]]
    reach = len(counts) - 1
    later = [0.0] * reach + _chances_by_lead(contracts[1:]) + [1.0] * reach
    total = sum(spread)
    return [sum(map(mul, spread, later[at : at + len(spread)])) / total for at in range(len(_LEADS))]
