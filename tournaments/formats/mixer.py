"""Mixer: people enter alone, and change partners every round."""

from django.utils.translation import gettext_lazy as _

from tournaments.draws import whist
from tournaments.draws.history import Meeting, pair
from tournaments.draws.mixer import draw_mixer
from tournaments.formats.base import Format
from tournaments.formats.settings import ROUNDS
from tournaments.formats.state import Flag, Sides
from tournaments.ranking.scores import DRAW


class Mixer(Format):
    """A set number of rounds, with partners repeated as late as can be."""

    key = "mixer"
    label = _("Mixer")
    description = _(
        "People enter alone, and have a new partner every round. "
        "Unless you set the rounds, it goes on until everyone has partnered everyone."
    )
    settings = (ROUNDS,)
    players_per_entry = 1
    # Several sit out at once, and it is no achievement.
    bye_points = DRAW
    usual_tiebreaks = ("average_margin", "average_points")
    bye_label = _("Sits out")
    bye_wording = _("Round %(round)d: sat out")
    unplayed_note = _("Sitting out scores half a point.")

    def usual_rounds(self) -> int:
        players = len(self.state.active)
        to_partner_everyone = players - 1 if players % 4 == 0 else players
        return min(max(to_partner_everyone, 1), max(whist.SIZES))

    def draw(self) -> list[Meeting]:
        number = self.rounds_drawn + 1
        return draw_mixer(
            self.state.active,
            self.history,
            number,
            self.planned_rounds() - number,
            self.state.seed,
            self.state.wishes,
        )

    def oddities(self, sides: Sides) -> list[Flag]:
        if all(sides) and any(self.history.partnered[pair(*side)] for side in sides):
            return [Flag.REPEAT_PARTNERS]
        return []
