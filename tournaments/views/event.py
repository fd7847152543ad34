"""The pages of an event that anyone may follow."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from core.forms import number_in
from core.refusals import NotFound
from core.text import searchable
from tournaments import exports
from tournaments.models import Entry, Tournament
from tournaments.reading import Event
from tournaments.views.base import event_page, show
from tournaments.views.bracket_drawing import draw_bracket

MOST_FOUND = 8
WALL_TABLES = 24
# The most entries whose bracket can be read from the back of a hall.
PROJECTED_BRACKET = 8
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def chosen_pairings(request: HttpRequest, event: Event) -> dict[str, Any]:
    """Those of the round asked for, or else what is being played now."""
    number, rounds = number_in(request.GET, "round"), event.rounds_held
    asked = next((drawn for drawn in rounds if drawn.number == number), None)
    pairings = event.pairings(round=asked) if asked else event.current()
    if not pairings and rounds:
        pairings = event.pairings(round=rounds[-1])
    numbers = {pairing.round.number for pairing in pairings}
    return {
        "pairings": pairings,
        "number": numbers.pop() if len(numbers) == 1 else None,
        "rounds": rounds,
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
    seats = [
        (entry, next((one for one in current if entry.pk in one.entry_ids), None), event.is_out(entry.pk))
        for entry in sought
    ]
    own = any(
        request.user.pk and player.user_id == request.user.pk and not player.replaced
        for player in event.players.values()
    )
    return show(
        request,
        tournament,
        "overview",
        **chosen_pairings(request, event),
        seats=seats,
        entered=own,
        has_entries=bool(event.entries),
        top=event.podium(),
    )


@event_page
def bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event = Event(tournament)
    return show(request, tournament, "bracket", halves=draw_bracket(event), top=event.podium())


@event_page
def wall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    live = [pairing for pairing in Event(tournament).current() if pairing.table and pairing.is_open]
    return show(
        request, tournament, "wall", page=Paginator(live, WALL_TABLES).get_page(request.GET.get("page"))
    )


@event_page
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    event = Event(tournament)
    top = event.podium()
    is_small = sum(stage.size for stage in event.brackets) <= PROJECTED_BRACKET
    halves = draw_bracket(event) if is_small and not top else []
    context = {"rows": event.standings(), "top": top, "halves": halves}
    return show(request, tournament, "projector", **chosen_pairings(request, event), **context)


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
