"""Swiss: entries on the same points meet, and nobody is knocked out."""

import math
import random
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from tournaments.draws.history import Meeting
from tournaments.draws.swiss import draw_swiss
from tournaments.formats.cut import CUT_SETTINGS, WithCut
from tournaments.formats.settings import ROUNDS
from tournaments.formats.state import Flag, Sides

FEWEST_USUAL_ROUNDS = 3


class Swiss(WithCut):
    """A set number of rounds, each drawn from the points so far."""

    key = "swiss"
    label = _("Swiss")
    description = _(
        "Pairs meet others on the same points, and nobody is knocked out. The usual choice for an evening."
    )
    settings = (ROUNDS, *CUT_SETTINGS)
    usual_tiebreaks = ("buchholz_cut1", "buchholz", "head_to_head", "average_margin")
    draws_from_results = True

    def usual_rounds(self) -> int:
        entries = max(len(self.state.active), 2)
        to_find_a_winner = math.ceil(math.log2(entries))
        to_meet_everyone = entries - 1 + entries % 2
        return min(max(to_find_a_winner, FEWEST_USUAL_ROUNDS), to_meet_everyone)

    def draw(self) -> list[Meeting]:
        number = self.rounds_drawn + 1
        chance = random.Random(f"{self.state.seed}/{number}")
        return draw_swiss(
            self.state.active,
            self._points,
            self.history,
            self.planned_rounds() - number,
            chance,
            self.state.wishes,
        )

    def oddities(self, sides: Sides) -> list[Flag]:
        first, second = sides
        if not second:
            if self.history.byes[first[0]]:
                return [Flag.SECOND_BYE]
            return [Flag.BYE_AFTER_FORFEIT] if self.history.walkovers[first[0]] else []
        flags = super().oddities(sides)
        if self._points[first[0]] != self._points[second[0]]:
            flags.append(Flag.UNEVEN_POINTS)
        return flags

    @cached_property
    def _points(self) -> dict[int, float]:
        return {entry: card.points for entry, card in self.scores.cards.items()}
