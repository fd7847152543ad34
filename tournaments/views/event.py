"""An event on paper and as files."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from core.forms import number_in
from core.refusals import NotFound
from core.text import searchable
from tournaments import exports
from tournaments.models import Pairing, Tournament
from tournaments.reading import Event
from tournaments.views.base import event_page, show

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def chosen_pairings(event: Event, number: int | None, current: list[Pairing]) -> dict[str, Any]:
    """Those of the round with this number, or else the `current` ones."""
    rounds = event.rounds_held
    asked = next((drawn for drawn in rounds if drawn.number == number), None)
    pairings = event.pairings(round=asked) if asked else current
    if not pairings and rounds:
        pairings = event.pairings(round=rounds[-1])
    numbers = {pairing.round.number for pairing in pairings if not event.tournament.format_class.drop_in}
    return {
        "pairings": pairings,
        "number": numbers.pop() if len(numbers) == 1 else None,
        "rounds": rounds,
    }


@event_page
def printed_pairings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A round's tables, and each player's seat in order of name."""
    event = Event(tournament)
    chosen = chosen_pairings(event, number_in(request.GET, "round"), event.current())
    seats = [
        (player.name, pairing, team)
        for pairing in chosen["pairings"]
        for team, side in enumerate(pairing.players)
        for player in side
    ]
    return show(
        request,
        tournament,
        "print_pairings",
        **chosen,
        seats=sorted(seats, key=lambda seat: searchable(seat[0])),
    )


@event_page
def export(request: HttpRequest, tournament: Tournament, name: str, kind: str) -> HttpResponse:
    """One sheet as CSV, or all as a workbook."""
    event = Event(tournament)
    sheets = exports.sheets_of(tournament)
    if kind == "csv" and name in sheets:
        response = HttpResponse(exports.as_csv(sheets[name](event)), "text/csv; charset=utf-8")
    elif (name, kind) == ("all", "xlsx"):
        response = HttpResponse(exports.as_xlsx(event), XLSX)
    else:
        raise NotFound(_("There is no such export."))
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{tournament.name} - {name}.{kind}") or ""
    )
    return response
