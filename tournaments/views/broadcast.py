"""An online event's broadcast: one table, with the standings beside it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from core.feedback import refusal_as_message
from core.forms import number_in
from core.live import Region, Shared
from tournaments.services import featuring
from tournaments.views.hall import EventView, Hall

STANDINGS_SHOWN = 10


def _featured(hall: Hall) -> dict[str, Any]:
    feature = None if hall.podium else featuring.featured_in(hall.tournament)
    pairings = hall.event.pairings(pk=feature.pairing_id) if feature else []
    return {"tournament": hall.tournament, "feature": feature, "pairing": next(iter(pairings), None)}


def _head(hall: Hall) -> dict[str, Any]:
    return {"tournament": hall.tournament}


def _interval(hall: Hall) -> dict[str, Any]:
    return {"tournament": hall.tournament, "top": hall.podium}


def _leaders(hall: Hall) -> dict[str, Any]:
    return {
        "tournament": hall.tournament,
        "rows": hall.standings[:STANDINGS_SHOWN],
        "more": len(hall.standings[STANDINGS_SHOWN:]),
        "winners": [row for row in hall.podium if row["rank"] == 1],
    }


def _choices(hall: Hall, directs: bool) -> dict[str, Any]:
    if not directs:
        return {}
    return {**_featured(hall), "in_play": [one for one in hall.current if one.table and one.is_open]}


class BroadcastView(EventView):
    """For a projector or a stream. The table's own socket brings the play, so a move draws nothing here."""

    template_name = "tournaments/broadcast.html"
    for_watching = False

    def regions(self) -> list[Region]:
        """All are shared. Directors also get the list to pick a table from."""
        return [
            *super().regions(),
            Shared("tournaments/regions/broadcast_head.html", _head),
            Shared("tournaments/regions/broadcast_featured.html", _featured),
            Shared("tournaments/regions/broadcast_interval.html", _interval),
            Shared("tournaments/regions/broadcast_standings.html", _leaders),
            Shared("tournaments/regions/broadcast_choices.html", _choices, directs=self.directs),
        ]

    def post(self, request: HttpRequest, tournament_id: int) -> HttpResponse:
        """A director features the `match`, or without one, the closest."""
        with refusal_as_message(request):
            featuring.pick(request.user, self.subject.tournament, number_in(request.POST, "match"))
        return redirect(request.get_full_path())
