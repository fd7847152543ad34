"""Formats that the site does not have, each written as its one file would be."""

from tournaments.formats.base import Format, StagePlan
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.settings import Number
from tournaments.formats.single_elimination import SingleElimination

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
