"""League: every fixture is known at the start, and they are played in any order."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.draws.history import Meeting, pair
from tournaments.draws.round_robin import circle
from tournaments.formats.cut import CUT_SETTINGS, WithCut
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.settings import Number
from tournaments.formats.state import Fixture, Flag, Sides

LEGS = Number(
    name="legs",
    label=_("legs"),
    help_text=_("How many times each pair meets every other."),
    default=1,
    low=1,
    high=limits.LEGS,
    refusal=_("Only a league has legs."),
)


class League(WithCut):
    """One round that holds every fixture. A latecomer's are added, and a leaver's are forfeited."""

    key = "league"
    label = _("League")
    description = _(
        "Every pair meets every other, when it suits them, over weeks or months. "
        "Each fixture has a link for its result."
    )
    settings = (LEGS, *CUT_SETTINGS)
    bye_points = 0
    usual_tiebreaks = RoundRobin.usual_tiebreaks
    scheduled = True
    owes_meetings = True
    follows_results = True
    any_order = True
    unplayed_note = RoundRobin.unplayed_note
    late_entry_note = _("Entered %(entry)s, and added their fixtures.")

    @classmethod
    def objection(cls, options: Mapping[str, Any], size: int) -> str:
        fixtures = size * (size - 1) // 2 * options[LEGS.name]
        if fixtures > limits.FIXTURES:
            message = gettext("That would make %(count)d fixtures, and a league holds at most %(most)d.")
            return message % {"count": fixtures, "most": limits.FIXTURES}
        return ""

    def draw(self) -> list[Meeting]:
        return self._owed(self.state.active)

    def oddities(self, sides: Sides) -> list[Flag]:
        return []

    def has_more_rounds(self) -> bool:
        return False

    def follow(self) -> list[Fixture]:
        """A latecomer meets those who have left too, and wins by forfeit, so that all gain alike."""
        playing = {entry for fixture in self.state.fixtures for entry in fixture.entries}
        playing.update(self.state.active)
        owed = self._owed([entry for entry in self.state.field if entry in playing])
        number = self.state.fixtures[0].round
        fixtures = [Fixture(number, sides).call(self.state.withdrawn) for sides in owed]
        return [fixture for fixture in fixtures if len(fixture.absent) < 2]

    def _owed(self, field: Sequence[int]) -> list[Meeting]:
        """The meetings that have no fixture yet, leg by leg. The sides change places in each leg."""
        size = len(field)
        one_leg = [(field[a], field[b]) for turn in range(1, size + size % 2) for a, b in circle(size, turn)]
        return [
            ((other,), (one,)) if leg % 2 else ((one,), (other,))
            for leg in range(self.state.options[LEGS.name])
            for one, other in one_leg
            if self.history.opposed[pair(one, other)] <= leg
        ]
