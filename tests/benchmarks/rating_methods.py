"""The other ways of rating that the ladder's is measured against."""

import runpy
import sys
import tempfile
from collections import defaultdict
from functools import cache
from types import SimpleNamespace
from unittest import mock

from openskill.models import PlackettLuce

from bots.ladder.bradley_terry import ANCHOR_RATING, POINTS_PER_LOGIT, Z_95, Estimate
from tests.support.baseline import RELEASE, export
from tests.support.ladder_simulation import GREEDY, Today


@cache
def _released():
    """1.0's own modules for ratings and for matchmaking."""
    with tempfile.TemporaryDirectory() as folder:
        export(RELEASE, folder)
        ratings = SimpleNamespace(**runpy.run_path(f"{folder}/bots/ladder/ratings.py"))
        with mock.patch.dict(sys.modules, {"bots.ladder.ratings": ratings}):
            return ratings, SimpleNamespace(**runpy.run_path(f"{folder}/bots/ladder/matchmaking.py"))


class Release(Today):
    """1.0's fit, which is choix's, and its matchmaking."""

    def estimates(self, authors):
        return _released()[0].fit(self.wins, GREEDY)

    def next_series(self, contenders, used, met):
        matchmaking = _released()[1]
        theirs = [
            matchmaking.Contender(one.id, one.owner, one.rating, one.margin, one.matches, one.cost)
            for one in contenders
        ]
        return matchmaking.next_pairing(theirs, [], used, met)


class OpenSkill(Release):
    """Put on the same scale. Its interval is given the anchor's doubt too, which can only help it."""

    def __init__(self, **options):
        self.model = PlackettLuce(**options)
        self.skills = defaultdict(self.model.rating)

    def add(self, winner, loser):
        [[self.skills[winner]], [self.skills[loser]]] = self.model.rate(
            [[self.skills[winner]], [self.skills[loser]]]
        )

    def estimates(self, authors):
        anchor = self.skills[GREEDY]
        scale = POINTS_PER_LOGIT / (2 * self.model.beta**2 + 2 * anchor.sigma**2) ** 0.5
        return {
            bot: Estimate(
                ANCHOR_RATING + scale * (skill.mu - anchor.mu),
                0 if bot == GREEDY else Z_95 * scale * (skill.sigma**2 + anchor.sigma**2) ** 0.5,
            )
            for bot, skill in self.skills.items()
        }
