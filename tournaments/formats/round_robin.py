"""Round robin: everyone meets everyone once, in the whole field or in groups."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.draws.history import Meeting
from tournaments.draws.matching import heaviest_matching
from tournaments.draws.round_robin import draw_round_robin, still_to_meet
from tournaments.draws.seeding import spread_over_groups
from tournaments.draws.wishes import Wishes
from tournaments.formats.base import StagePlan
from tournaments.formats.cut import CUT, CUT_SETTINGS, WithCut, after_cut
from tournaments.formats.settings import Number
from tournaments.formats.state import Fixture

GROUPS = Number(
    name="groups",
    label=_("groups"),
    help_text=_("Splits the field by seed. A cut then takes as many from each group."),
    low=1,
    high=limits.GROUPS,
    for_knockout=True,
    refusal=_("Only a round robin can be played in groups."),
)


def _groups(options: Mapping[str, Any]) -> int:
    return options[GROUPS.name] or 1


class RoundRobin(WithCut):
    """It grows with a late entry. It does not shrink with a withdrawal: those matches are forfeited."""

    key = "round_robin"
    label = _("Round robin")
    description = _("Every pair meets every other once, so 6 pairs take 5 rounds.")
    settings = (GROUPS, *CUT_SETTINGS)
    bye_points = 0
    usual_tiebreaks = ("head_to_head", "sonneborn_berger", "average_margin")
    scheduled = True
    owes_meetings = True
    unplayed_note = _(
        "Averages and won–drawn–lost count only what was played. "
        "Elsewhere a forfeit counts like any other result."
    )

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        count = _groups(options)
        if count == 1:
            return super().stages(options)
        groups = [StagePlan(cls, group=index + 1, pick=itemgetter(index)) for index in range(count)]
        return [*groups, *after_cut(options, count)]

    @classmethod
    def seed_lists(
        cls, seeded: Sequence[int], options: Mapping[str, Any], wishes: Wishes
    ) -> Sequence[Sequence[int]]:
        return spread_over_groups(seeded, _groups(options), wishes)

    @classmethod
    def contradiction(cls, options: Mapping[str, Any]) -> str:
        if (options[CUT.name] or 0) % _groups(options):
            message = gettext(
                "The cut takes as many from each group, so it must be a multiple of %(groups)d."
            )
            return message % {"groups": _groups(options)}
        return super().contradiction(options)

    @classmethod
    def objection(cls, options: Mapping[str, Any], size: int) -> str:
        count = _groups(options)
        if count > 1 and size < 2 * count:
            message = gettext("%(groups)d groups need at least %(least)d entries who have checked in.")
            return message % {"groups": count, "least": 2 * count}
        return ""

    def admit(self, entries: Sequence[int]) -> list[Fixture]:
        """A group always has room: its later rounds make up the meetings."""
        return []

    def draw_among(self, waiting: Sequence[int]) -> list[Meeting]:
        """Only meetings that are still owed."""
        field = self._field
        free = set(waiting)
        owed = ((a, b, 1) for a, b in self._unmet if field[a] in free and field[b] in free)
        return [((field[a],), (field[b],)) for a, b in heaviest_matching(len(field), owed)]

    def draw(self) -> list[Meeting]:
        return draw_round_robin(self._field, self.state.withdrawn, self.history, self.rounds_drawn + 1)

    def has_more_rounds(self) -> bool:
        return bool(self._unmet)

    def planned_rounds(self) -> int:
        size = len(self._field)
        if not self.rounds_drawn:
            return max(size - 1 + size % 2, 1)
        left = Counter(place for ends in self._unmet for place in ends)
        busiest = max(left.values(), default=0)
        tables = max(size // 2, 1)
        return self.rounds_drawn + max(busiest, math.ceil(len(self._unmet) / tables))

    @cached_property
    def _field(self) -> list[int]:
        """Those who are in, and those who left after a match."""
        owed = {entry for ends in self.history.opposed for entry in ends}.union(self.state.active)
        return [entry for entry in self.state.field if entry in owed]

    @cached_property
    def _unmet(self) -> list[tuple[int, int]]:
        return still_to_meet(self._field, self.state.withdrawn, self.history)
