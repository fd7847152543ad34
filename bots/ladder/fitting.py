"""Fits ratings to all of a season's results at once, trusting no one author's bots too far.

This is the most likely Bradley-Terry fit, with weights. Matches against the built-in bots, which throw none, count in
full. A version's matches against one author's bots count for less if they are very many, or if they went very
differently from the rest.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from bots.ladder.bradley_terry import ANCHOR_RATING, POINTS_PER_LOGIT, PRIOR_WINS, Z_95, Estimate

Floats = NDArray[np.float64]

# A version's matches against one author count as this many at most, or as this share of those against built-in bots.
MATCHES_AN_AUTHOR = 50
SHARE_AN_AUTHOR = 0.2
# A score this many standard errors from what is expected begins to lose its weight, and at this many has none.
SURPRISING = 1.0
INCREDIBLE = 2.5
# How far honest bots may do better or worse against each other than their ratings say.
STYLE_LOGITS = 20 / POINTS_PER_LOGIT
REWEIGHINGS = 4

LONGEST_STEP = 1.0
CLOSE_ENOUGH = 1e-5
MOST_STEPS = 200
# Keeps the sums finite where a result is as good as certain.
LEAST_VARIANCE = 1e-9


def fit(
    wins: Mapping[tuple[int, int], float], anchor: int, authors: Mapping[int, int]
) -> dict[int, Estimate]:
    """Rate everyone in `wins`, which maps (winner, loser) to a count in which a draw is half for each.

    `authors` gives each upload's author. With none, this is the plain Bradley-Terry fit.
    """
    players = [anchor, *sorted({player for pair in wins for player in pair} - {anchor})]
    estimates = {anchor: Estimate(ANCHOR_RATING, 0.0)}
    if len(players) == 1:
        return estimates
    meetings = _Meetings(players, wins, authors)
    caps = meetings.caps()
    weights = meetings.agreed(caps)
    logits = meetings.solve(weights, np.zeros(len(players)))
    for _ in range(REWEIGHINGS):
        weights = meetings.agreed(caps * meetings.credence(logits))
        logits = meetings.solve(weights, logits)
    errors = meetings.errors(weights, logits)
    for player, logit, error in zip(players[1:], logits[1:], errors, strict=True):
        estimates[player] = Estimate(
            ANCHOR_RATING + POINTS_PER_LOGIT * float(logit), Z_95 * POINTS_PER_LOGIT * float(error)
        )
    return estimates


class _Meetings:
    """Arrays with an item for each player and opponent, so that a pair has two. Player 0 is the anchor."""

    def __init__(
        self, players: list[int], wins: Mapping[tuple[int, int], float], authors: Mapping[int, int]
    ) -> None:
        self.size = len(players)
        place = {player: index for index, player in enumerate(players)}
        counts = np.zeros((self.size, self.size))
        counts[0, 1:] = PRIOR_WINS
        counts[1:, 0] = PRIOR_WINS
        for (winner, loser), count in wins.items():
            counts[place[winner], place[loser]] += count
        self.own, self.other = np.nonzero(counts + counts.T)
        self.reverse = np.lexsort((self.own, self.other))
        self.score = counts[self.own, self.other]
        self.played = self.score + self.score[self.reverse]

        is_upload = np.array([player in authors for player in players])
        self.between_uploads = is_upload[self.own] & is_upload[self.other]
        author = np.unique([authors.get(player, 0) for player in players], return_inverse=True)[1]
        # One group for each player and opposing author, and one for its matches that count in full.
        against = np.where(self.between_uploads, 1 + author[self.other], 0)
        self.group = np.unique(self.own * (self.size + 1) + against, return_inverse=True)[1]

    def caps(self) -> Floats:
        """Weights that keep any one author from supplying most of a version's results."""
        sure = self._by_player(np.where(self.between_uploads, 0, self.played))
        most = np.maximum(MATCHES_AN_AUTHOR, SHARE_AN_AUTHOR * sure[self.own])
        return np.where(self.between_uploads, np.minimum(1, most / self._by_group(self.played)), 1)

    def credence(self, logits: Floats) -> Floats:
        """Weights that fall to 0 as a version's score against an author departs from what the ratings expect."""
        expected, variance = self._expected(logits)
        variance = self._by_group(variance)
        # The half match keeps one upset by a far weaker bot from counting as a surprise.
        excess = np.abs(self._by_group(self.score - expected)) - 0.5
        surprise = excess / np.sqrt(variance + (variance * STYLE_LOGITS) ** 2)
        credence = np.clip((INCREDIBLE - surprise) / (INCREDIBLE - SURPRISING), 0, 1)
        return np.where(self.between_uploads, credence, 1)

    def agreed(self, weights: Floats) -> Floats:
        """The lower of a pair's two weights, or a ring of bots could each count its wins and drop its losses."""
        return np.minimum(weights, weights[self.reverse])

    def solve(self, weights: Floats, start: Floats) -> Floats:
        """The logits at which every weighted score is as expected, by Newton's method."""
        logits = start.copy()
        for _ in range(MOST_STEPS):
            expected, variance = self._expected(logits)
            excess = self._by_player(weights * (self.score - expected))
            if np.abs(excess[1:]).max() < CLOSE_ENOUGH:
                break
            step = np.linalg.solve(self._information(weights * variance), excess[1:])
            logits[1:] += step * min(1, LONGEST_STEP / np.ptp(np.append(step, 0)))
        return logits

    def errors(self, weights: Floats, logits: Floats) -> Floats:
        """The standard errors of all but the anchor: the sandwich estimate, which allows for the weights."""
        variance = self._expected(logits)[1]
        inverse = np.linalg.inv(self._information(weights * variance))
        noise = self._information(weights**2 * variance)
        return np.sqrt(((inverse @ noise) * inverse).sum(axis=1))

    def _expected(self, logits: Floats) -> tuple[Floats, Floats]:
        """Each score's mean and variance."""
        chance = 1 / (1 + np.exp(logits[self.other] - logits[self.own]))
        return self.played * chance, np.maximum(self.played * chance * (1 - chance), LEAST_VARIANCE)

    def _information(self, evidence: Floats) -> Floats:
        """The Fisher information from so much evidence on each pair, with the anchor held still."""
        matrix = np.diag(self._by_player(evidence))
        matrix[self.own, self.other] = -evidence
        return matrix[1:, 1:]

    def _by_player(self, values: Floats) -> Floats:
        return np.bincount(self.own, values, self.size).astype(float)

    def _by_group(self, values: Floats) -> Floats:
        """For each item, the sum over its group."""
        return np.bincount(self.group, values).astype(float)[self.group]
