"""Double elimination: a pair is out when it has lost twice."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.draws.bracket import FINAL, RESET, Slot, slots_for
from tournaments.formats.knockout import Knockout, leaves_in
from tournaments.formats.state import NEITHER, Fixture, MatchOutcome, MatchStatus

# In the final, the side that has come through the losers' bracket.
FROM_LOSERS = 1


class DoubleElimination(Knockout):
    """A winners' bracket, a losers' bracket, and a final that may be played twice."""

    key = "double_elimination"
    label = _("Double elimination")
    description = _("A pair is out when it has lost twice.")

    @cached_property
    def slots(self) -> Sequence[Slot]:
        return slots_for(leaves_in(self.state.size), double=True, third_place=False)

    def is_needed(self, slot: Slot, fixtures: Mapping[str, Fixture]) -> bool:
        """The final is played again only if its loser had not lost before."""
        if slot.name != RESET or fixtures[FINAL].advancing is None:
            return True
        return fixtures[FINAL].advancing == FROM_LOSERS and fixtures[FINAL].outcome != MatchOutcome.BYE

    def note_exits(self, slot: Slot, fixture: Fixture, reached: dict[int, float]) -> None:
        drops_to_losers = slot.name.startswith("W") and fixture.advancing != NEITHER
        played_again = slot.name == FINAL and self.by_slot[RESET].status != MatchStatus.SKIPPED
        if not (drops_to_losers or played_again):
            super().note_exits(slot, fixture, reached)

    @classmethod
    def match_title(cls, slot: str, size: int) -> str:
        if slot in (FINAL, RESET):
            return gettext("Final") if slot == FINAL else gettext("Second final")
        half = gettext("Winners' stage %(number)s") if slot[0] == "W" else gettext("Losers' stage %(number)s")
        return half % {"number": slot[1:].partition(".")[0]}

    def half_titles(self) -> dict[str, str]:
        return {"W": gettext("Winners' bracket"), "L": gettext("Losers' bracket"), FINAL: gettext("Final")}

    def column_title(self, column: str, matches: int) -> str:
        named = {FINAL: gettext("Final"), RESET: gettext("Second final, if needed")}
        return named.get(column) or gettext("Stage %(number)s") % {"number": column[1:]}
