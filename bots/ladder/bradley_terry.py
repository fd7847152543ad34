"""What a rating means: Bradley-Terry's model, on the Elo scale."""

import math
from dataclasses import dataclass

ANCHOR = "greedy"
ANCHOR_RATING = 1500.0
POINTS_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.96
# Each bot starts with half a drawn match against the anchor, so one that never loses has a finite rating.
PRIOR_WINS = 0.25
UNKNOWN_MARGIN = Z_95 * POINTS_PER_LOGIT * math.sqrt(2 / PRIOR_WINS)

FIRM_MATCHES = 200
FIRM_MARGIN = 60.0


@dataclass(frozen=True)
class Estimate:
    """A rating, and half the width of its 95% interval."""

    rating: float = ANCHOR_RATING
    margin: float = UNKNOWN_MARGIN


def win_chance(rating: float, against: float) -> float:
    """How often a bot of this rating beats one of that."""
    return 1 / (1 + math.exp((against - rating) / POINTS_PER_LOGIT))


def is_provisional(matches: int, margin: float) -> bool:
    """Whether a rating is still too uncertain to rely on."""
    return matches < FIRM_MATCHES and margin > FIRM_MARGIN
