"""The pages of an event that anyone may follow."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.errors import NotFound
from accounts.forms import number_in
from accounts.text import searchable
from games.models import Table
from tournaments import exports
from tournaments.models import Entry, Pairing, Tournament
from tournaments.pages.base import event_page, show
from tournaments.pages.bracket_drawing import draw_bracket
from tournaments.reading import Event

MOST_FOUND = 8
WALL_TABLES = 24
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def chosen_pairings(request: HttpRequest, event: Event) -> dict[str, Any]:
    """Those of the round asked for, or else what is being played now."""
    number = number_in(request.GET, "round")
    pairings = [] if number else event.current()
    if not pairings and event.rounds:
        number = number or max(
            (one.round.number for one in event.pairings(round__in=event.rounds[-2:])), default=1
        )
        pairings = event.pairings(round__number=number)
    numbers = {pairing.round.number for pairing in pairings}
    return {
        "pairings": pairings,
        "number": numbers.pop() if len(numbers) == 1 else None,
        "rounds": event.rounds,
    }


def _sought(request: HttpRequest, event: Event) -> list[Entry]:
    words = searchable(request.GET.get("q", "")[:100])

    def is_sought(entry: Entry) -> bool:
        if words:
            return any(words in searchable(one.name) for one in (entry, *entry.current_players))  # type: ignore[attr-defined]
        return any(request.user.pk and player.user_id == request.user.pk for player in entry.current_players)

    return [entry for entry in event.entries.values() if is_sought(entry)][:MOST_FOUND]


@event_page
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event = Event(tournament)
    current, sought = event.current(), _sought(request, event)
    seats = [(entry, next((one for one in current if entry.pk in one.entry_ids), None)) for entry in sought]
    own = any(
        request.user.pk and player.user_id == request.user.pk and not player.replaced
        for player in event.players.values()
    )
    awaited = Table.objects.filter(
        pk__in=[
            pairing.table_id
            for pairing in current
            if pairing.status == Pairing.Status.READY and pairing.table_id
        ],
        status=Table.Status.WAITING,
        seats__user=request.user.pk or 0,
        seats__joined=False,
    ).first()
    if awaited:
        return redirect(awaited)
    top = event.standings()[:3] if tournament.status == Tournament.Status.FINISHED else []
    return show(
        request, tournament, "overview", **chosen_pairings(request, event), seats=seats, entered=own, top=top
    )


@event_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, tournament, "standings", rows=Event(tournament).standings())


@event_page
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return show(request, tournament, "bracket", halves=draw_bracket(Event(tournament)))


@event_page
def wall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    live = [pairing for pairing in Event(tournament).current() if pairing.table and pairing.is_open]
    start = WALL_TABLES * (max(number_in(request.GET, "page") or 1, 1) - 1)
    pages = range(1, -(-len(live) // WALL_TABLES) + 1)
    return show(request, tournament, "wall", pairings=live[start : start + WALL_TABLES], pages=pages)


@event_page
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event = Event(tournament)
    return show(request, tournament, "projector", **chosen_pairings(request, event), rows=event.standings())


@event_page
def printed_pairings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = chosen_pairings(request, Event(tournament))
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
    event = Event(tournament)
    if kind == "csv" and name in exports.SHEETS:
        response = HttpResponse(exports.as_csv(exports.SHEETS[name](event)), "text/csv; charset=utf-8")
    elif (name, kind) == ("all", "xlsx"):
        response = HttpResponse(exports.as_xlsx(event), XLSX)
    else:
        raise NotFound(_("There is no such export."))
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{tournament.name} - {name}.{kind}") or ""
    )
    return response
