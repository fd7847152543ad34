"""Formats that the site does not have, each written as its one file would be."""

from datetime import timedelta

from tournaments.formats.base import Format, StagePlan
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.settings import Number
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.state import Fixture

BOUTS = Number(name="bouts", label="bouts", default=2, low=1, high=5)


class Neighbours(Format):
    """The same neighbours in the seeding meet in every round."""

    key = "neighbours"
    label = "Neighbours"
    description = "You play the pair next to you, again and again."
    settings = (BOUTS,)
    bye_points = 0.25
    bye_label = "Makes the tea"
    usual_tiebreaks = ("average_points",)

    def planned_rounds(self):
        return self.state.options["bouts"]

    def draw(self):
        sides = [*((entry,) for entry in self.state.active), ()]
        return list(zip(sides[::2], sides[1::2], strict=False))


class Groups(RoundRobin):
    """Two groups side by side, and then a cup for their winners beside a plate for the rest."""

    key = "groups"
    label = "Groups"
    settings = ()

    @classmethod
    def stages(cls, options):
        return [
            StagePlan(RoundRobin, group=1, pick=lambda ranks: ranks[0][::2]),
            StagePlan(RoundRobin, group=2, pick=lambda ranks: ranks[0][1::2]),
            StagePlan(SingleElimination, "knockout", 2, pick=lambda ranks: [group[0] for group in ranks]),
            StagePlan(SingleElimination, "plate", 2, pick=lambda ranks: [*ranks[0][1:], *ranks[1][1:]]),
        ]


class Arena(Neighbours):
    """For an hour, any two who are free get a new match at once."""

    key = "arena"
    label = "Arena"
    settings = ()
    follows_results = True

    def has_more_rounds(self):
        return False

    def lasts_until(self):
        return self.state.started_at + timedelta(hours=1)

    def follow(self):
        if self.state.now >= self.lasts_until():
            return []
        busy = {entry for fixture in self.state.fixtures if not fixture.outcome for entry in fixture.entries}
        free = [entry for entry in self.state.active if entry not in busy]
        meetings = zip(free[::2], free[1::2], strict=False)
        return [Fixture(1, [[one], [other]]).call(self.state.withdrawn) for one, other in meetings]
