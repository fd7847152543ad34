"""The live pages that show an event's matches: pairings, bracket, wall and projector."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from core import lan
from core.forms import number_in
from core.live import Personal, Region, Shared
from core.text import searchable
from tournaments.services.entering import is_late
from tournaments.views import competition, drop_in
from tournaments.views.bracket_drawing import draw_bracket
from tournaments.views.event import chosen_pairings
from tournaments.views.hall import EventView, Hall, about_region

LONGEST_SEARCH = 100
WALL_TABLES = 24
# The most entries whose bracket can be read from the back of a hall.
PROJECTED_BRACKET = 8


def _pairings(hall: Hall, round: int | None, directs: bool = False) -> dict[str, Any]:
    chosen: dict[str, Any]
    if hall.event.league:
        at_tables = [pairing for pairing in hall.current if pairing.table_id or pairing.series]
        chosen = {"by_fixtures": True, "pairings": [*at_tables, *hall.event.latest_results()]}
    else:
        chosen = chosen_pairings(hall.event, round, hall.current)
    return {"tournament": hall.tournament, "top": hall.podium, **chosen}


class OverviewView(EventView):
    """The pairings, below the reader's own seat or those that they searched for."""

    template_name = "tournaments/overview.html"

    @property
    def _is_for_dropping_in(self) -> bool:
        """Such an event has a first page of its own, and lists all its matches as a round."""
        return self.subject.tournament.format_class.drop_in and "round" not in self.request.GET

    @property
    def _takes_bots(self) -> bool:
        """A competition has its reader's bot in place of their seat."""
        return self.subject.tournament.venue_rules.takes_bots

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """The page that suits the event's format."""
        if self._is_for_dropping_in:
            self.template_name = "tournaments/drop_in.html"
        return super().get(request, **route)

    def regions(self) -> list[Region]:
        """A search is personal, since in a hall everyone looks for a different name."""
        round = number_in(self.request.GET, "round")
        if self._is_for_dropping_in:
            return [*super().regions(), *drop_in.regions_for(self.subject, self.request.user.pk)]
        own = (
            competition.overview_regions(self)
            if self._takes_bots
            else [Personal("tournaments/regions/seats.html", **self._seats())]
        )
        return [
            *super().regions(),
            about_region(),
            *own,
            Shared("tournaments/regions/pairings.html", _pairings, round=round, directs=self.directs),
        ]

    def fingerprint(self) -> object:
        """In a competition, what its form depends on."""
        return competition.door_for(self) if self._takes_bots else None

    def _seats(self) -> dict[str, Any]:
        hall = self.subject
        tournament = hall.tournament
        user_id = self.request.user.pk
        words = searchable(self.request.GET.get("q", "")[:LONGEST_SEARCH])
        if hall.podium:
            return {}
        seats = []
        if words:
            seats = hall.whereabouts.of_name(words)
        elif user_id:
            seats = hall.whereabouts.of_account(user_id)
        takes_entries = tournament.registration_open and tournament.status != tournament.Status.FINISHED
        entered = bool(user_id) and hall.whereabouts.has_entered(user_id)
        return {
            "tournament": {"pk": hall.id, "status": tournament.status, "is_online": tournament.is_online},
            "seats": seats,
            "invitations": hall.whereabouts.invitations_of(user_id) if user_id else [],
            "is_late": is_late(tournament),
            "searched": bool(words),
            "may_register": takes_entries and not entered and not hall.event.brackets,
        }

    def get_context_data(self) -> dict[str, Any]:
        """Whether there is anyone to search for, or what a competition's form needs."""
        if self._takes_bots:
            return {**super().get_context_data(), **competition.form_context(self)}
        return {**super().get_context_data(), "has_entries": self.subject.tournament.entries.exists()}


def _bracket(hall: Hall) -> dict[str, Any]:
    return {"tournament": hall.tournament, "halves": draw_bracket(hall.event), "top": hall.podium}


class BracketView(EventView):
    """The knockout."""

    template_name = "tournaments/bracket.html"
    tab = "bracket"

    def regions(self) -> list[Region]:
        """One drawing serves everyone."""
        return [*super().regions(), Shared("tournaments/regions/bracket.html", _bracket)]


def _wall(hall: Hall, number: int) -> dict[str, Any]:
    in_play = [pairing for pairing in hall.current if pairing.table and pairing.is_open]
    return {"page": Paginator(in_play, WALL_TABLES).get_page(number)}


class WallView(EventView):
    """The online tables that are in play."""

    template_name = "tournaments/wall.html"
    tab = "wall"

    def regions(self) -> list[Region]:
        """One drawing serves everyone on the same page of it."""
        number = number_in(self.request.GET, "page") or 1
        return [*super().regions(), Shared("tournaments/regions/wall.html", _wall, number=number)]


def _projected(hall: Hall, round: int | None) -> dict[str, Any]:
    is_small = sum(stage.size for stage in hall.event.brackets) <= PROJECTED_BRACKET
    halves = draw_bracket(hall.event) if is_small and not hall.podium else []
    return {**_pairings(hall, round), "tables": hall.event.brief_tables(hall.standings), "halves": halves}


class ProjectorView(EventView):
    """The pairings and standings, for the wall of a hall."""

    template_name = "tournaments/projector.html"
    for_watching = False

    def regions(self) -> list[Region]:
        """Nothing of a director's shows, though it is often a director's laptop."""
        round = number_in(self.request.GET, "round")
        return [
            *super().regions(),
            Shared("tournaments/regions/projected_head.html", _projected, round=round),
            Shared("tournaments/regions/projected_pairings.html", _projected, round=round),
            Shared("tournaments/regions/projected_standings.html", _projected, round=round),
        ]

    def fingerprint(self) -> object:
        """The address in its QR code, which the director may change."""
        return lan.lan_url()
