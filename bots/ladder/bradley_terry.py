"""Bradley-Terry ratings on the Elo scale, fitted to all of a season's results at once."""

import math
from collections.abc import Mapping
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


def fit(wins: Mapping[tuple[int, int], float], anchor: int) -> dict[int, Estimate]:
    """Rate everyone in `wins`, which maps (winner, loser) to a count in which a draw is half for each."""
    # Imported here because SciPy would cost every web process 60 MB, and only the scoring worker fits.
    import choix
    import numpy as np

    players = [anchor, *sorted({player for pair in wins for player in pair} - {anchor})]
    estimates = {anchor: Estimate(ANCHOR_RATING, 0.0)}
    if len(players) == 1:
        return estimates
    place = {player: index for index, player in enumerate(players)}
    counts = np.zeros((len(players), len(players)))
    counts[0, 1:] = PRIOR_WINS
    counts[1:, 0] = PRIOR_WINS
    for (winner, loser), count in wins.items():
        counts[place[winner], place[loser]] += count

    logits = choix.ilsr_pairwise_dense(counts, max_iter=5000, tol=1e-6)
    logits = logits - logits[0]

    # The covariance of the fit is the inverse of its Fisher information, with the anchor held still.
    chance = 1 / (1 + np.exp(logits[None, :] - logits[:, None]))
    evidence = (counts + counts.T) * chance * chance.T
    information = np.diag(evidence.sum(axis=1)) - evidence
    errors = np.sqrt(np.diag(np.linalg.inv(information[1:, 1:])))
    for player, logit, error in zip(players[1:], logits[1:], errors, strict=True):
        estimates[player] = Estimate(
            ANCHOR_RATING + POINTS_PER_LOGIT * float(logit), Z_95 * POINTS_PER_LOGIT * float(error)
        )
    return estimates
