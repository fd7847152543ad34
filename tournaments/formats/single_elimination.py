"""Single elimination: a pair that loses is out."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.draws.bracket import THIRD, Slot, slots_for
from tournaments.formats.knockout import Knockout, leaves_in
from tournaments.formats.settings import Switch
from tournaments.formats.state import NEITHER, Fixture

THIRD_PLACE = Switch(
    name="third_place",
    label=_("third-place match"),
    for_knockout=True,
    changes_in_play=True,
    always_kept=True,
)


class SingleElimination(Knockout):
    """One bracket, and a match for third place if the director asks."""

    key = "single_elimination"
    label = _("Single elimination")
    description = _("A pair that loses is out.")
    settings = (THIRD_PLACE,)

    @cached_property
    def slots(self) -> Sequence[Slot]:
        third_place = self.state.options[THIRD_PLACE.name]
        return slots_for(leaves_in(self.state.size), double=False, third_place=third_place)

    def note_exits(self, slot: Slot, fixture: Fixture, reached: dict[int, float]) -> None:
        if slot.name != THIRD:
            super().note_exits(slot, fixture, reached)
        elif fixture.advancing is not None and fixture.advancing != NEITHER:
            for entry in fixture.sides[fixture.advancing]:
                reached[entry] += 0.5

    @classmethod
    def match_title(cls, slot: str, size: int) -> str:
        if slot == THIRD:
            return gettext("Third place")
        if not size:
            return ""
        depth = int(slot[1:].partition(".")[0])
        left = leaves_in(size) >> (depth - 1)
        named = {2: gettext("Final"), 4: gettext("Semi-final"), 8: gettext("Quarter-final")}
        return named.get(left) or gettext("Last %(count)d") % {"count": left}

    def half_titles(self) -> dict[str, str]:
        return {"W": "", THIRD: gettext("Third place")}

    def column_title(self, column: str, matches: int) -> str:
        if column == THIRD:
            return gettext("Third place")
        named = {1: gettext("Final"), 2: gettext("Semi-finals"), 4: gettext("Quarter-finals")}
        return named.get(matches) or gettext("Last %(count)d") % {"count": 2 * matches}
