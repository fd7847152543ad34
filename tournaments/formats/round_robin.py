"""Round robin: everyone meets everyone once."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.draws.history import Meeting
from tournaments.draws.round_robin import draw_round_robin, still_to_meet
from tournaments.formats.base import Format, StagePlan
from tournaments.formats.cut import CUT_SETTINGS, with_cut


class RoundRobin(Format):
    """It grows with a late entry. It does not shrink with a withdrawal: those matches are forfeited."""

    key = "round_robin"
    label = _("Round robin")
    description = _("Every pair meets every other once, so 6 pairs take 5 rounds.")
    settings = CUT_SETTINGS
    bye_points = 0
    usual_tiebreaks = ("head_to_head", "sonneborn_berger", "average_margin")
    scheduled = True
    owes_meetings = True
    unplayed_note = _(
        "Averages and won–drawn–lost are of matches played. Elsewhere a forfeit counts like any other result."
    )

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        return with_cut(cls, options)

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
