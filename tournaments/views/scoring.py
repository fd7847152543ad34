"""Where a scorer finds the matches whose results are to be entered."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.services.access import find_club, require_scorer
from accounts.views.clubs import club_context
from core.forms import number_in
from core.live import Region, Shared
from core.refusals import Forbidden
from tournaments.models import Pairing, Tournament
from tournaments.views.desk import open_table, outstanding_in
from tournaments.views.hall import EventView, Hall

MOST_EVENTS = 50


def _to_enter(hall: Hall) -> dict[str, Any]:
    entered = [pairing for pairing in hall.current if pairing.status == Pairing.Status.FINISHED]
    return {
        "tournament": hall.tournament,
        "outstanding": outstanding_in(hall.event),
        "entered": entered,
        "latest": hall.event.rounds[-1] if hall.event.rounds else None,
    }


class ResultsView(EventView):
    """An event's tables that are still out, for its scorers."""

    template_name = "tournaments/results.html"
    tab = "results"
    for_watching = False

    def check(self) -> None:
        """Only for those who may enter results, and only while they still may."""
        super().check()
        if not self.scores:
            raise Forbidden(_("Only a director or a scorer of this club may do that."))

    def regions(self) -> list[Region]:
        """One drawing serves all the scorers."""
        return [*super().regions(), Shared("tournaments/regions/results.html", _to_enter)]

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """The list, or the card of the table whose number was typed."""
        number = number_in(request.GET, "table")
        return open_table(request, self.subject.event, number) if number else self.show()


@require_safe
def club_results(request: HttpRequest, club_id: int) -> HttpResponse:
    """The club's events that are under way, each with the number of results that it awaits."""
    club = find_club(request.user, club_id)
    require_scorer(request.user, club)
    awaited = Count("pairings", filter=Q(pairings__status__in=Pairing.OPEN))
    running = Tournament.objects.filter(club=club, status=Tournament.Status.RUNNING)
    events = running.annotate(awaited=awaited).order_by("-pk")[:MOST_EVENTS]
    context = {**club_context(request, club, "results"), "events": events}
    return render(request, "tournaments/club/results.html", context)
