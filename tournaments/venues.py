"""What follows from where an event is played. A format says who meets whom, and a venue what a meeting is."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.base import Format
from tournaments.formats.settings import Words


class VenueRules:
    """People play one match to a pairing, in a hall or at the site's tables."""

    # What a new event starts from, in place of the usual values of its own fields.
    presets: ClassVar[Mapping[str, Any]] = {}
    # Entrants send bots until the event's start, and workers play each pairing as a series.
    takes_bots: ClassVar[bool] = False
    # The templates that it has in place of the usual ones.
    own_pages: ClassVar[Mapping[str, str]] = {}
    score_note: ClassVar[Words] = _("Low score wins.")
    standings_note: ClassVar[Words] = _("In a match, the low score wins.")
    grid_note: ClassVar[Words] = _("Read across: a row's own score is first, and low wins.")

    def page(self, template: str) -> str:
        """The template that draws this page of its events."""
        return self.own_pages.get(template, template)

    def players_per_entry(self, format: type[Format]) -> int:
        """How many people make an entry."""
        return format.players_per_entry

    def objection(self, format: type[Format]) -> str:
        """Why this format cannot be played here, if it cannot."""
        return ""

    def usual_tiebreaks(self, format: type[Format]) -> list[str]:
        """Those that apply unless the director chooses others."""
        return list(format.usual_tiebreaks)


class Competition(VenueRules):
    """Each entrant's bot holds both seats of its side."""

    presets = {"registration_open": True, "auto_start": True}
    takes_bots = True
    own_pages = {
        f"tournaments/{name}.html": f"tournaments/competition/{name}.html"
        for name in ("overview", "entries", "desk", "match")
    }
    score_note = _("Scores are matches won.")
    standings_note = _("Each result is of a whole series, and its score is the matches won.")
    grid_note = _("Read across: the matches that a row won are first.")

    def players_per_entry(self, format: type[Format]) -> int:
        """Its author."""
        return 1

    def objection(self, format: type[Format]) -> str:
        """A series is between two bots, so partners cannot change."""
        if format.drop_in or format.players_per_entry == 1:
            return gettext("A bot competition is a Swiss, a round robin, a league or a knockout.")
        return ""

    def usual_tiebreaks(self, format: type[Format]) -> list[str]:
        """Matches won come first where all meet the same opponents, and otherwise after the opponents' strength."""
        usual = super().usual_tiebreaks(format)
        if usual:
            usual.insert(0 if format.scheduled else len(usual) - 1, "matches_won")
        return usual


def rules_of(venue: str | None) -> VenueRules:
    """The rules of the venue with this key."""
    return Competition() if venue == "bots" else VenueRules()
