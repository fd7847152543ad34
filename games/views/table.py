"""A table's own pages: the waiting room, the felt, and the delayed broadcast with open hands."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_guest, must_give_name
from accounts.viewers import account_of
from core.feedback import refusal_as_message
from core.refusals import Forbidden
from games.forms import LEVELS, offer_in
from games.models import Table
from games.services import presence, tables
from games.tables import store
from games.tables.machine.seating import Close, FreeSeat, Leave
from games.tables.machine.state import TableState
from games.tables.sight import Scene
from games.views.lobby import too_many_tables


@never_cache
def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    """The waiting room until play starts, and then the felt. At an event, opening it takes the seat kept for you."""
    table = tables.table_for(request, table_id)
    user_id = request.user.pk
    kept = user_id and any(seat.user_id == user_id and not seat.joined for seat in table.seats)
    if kept and table.tournament and table.status == Table.Status.WAITING:
        table = tables.join(table_id, account_of(request), in_browser=True)
    table = presence.note_presence(table, request.user, in_browser=True)
    own = table.seat_of(user_id)
    seat = own.number if own else None
    row = Table.objects.get(pk=table_id)
    context = {
        "table": row,
        "seats": table.seats,
        "seat": seat,
        "asks_name": seat is None and not table.tournament and must_give_name(request.user),
        "is_maker": user_id and table.maker_id == user_id,
        "data": {"state": Scene(table).state(seat), "key": table.key, "user": user_id},
    }
    if table.status == Table.Status.WAITING or "X-Live-Refresh" in request.headers:
        return render(request, "games/pages/waiting_room.html", {**context, "levels": LEVELS})
    if row.called_off:
        return render(request, "games/pages/called_off.html", {**context, **_outcome(table, user_id)})
    projector = "projector" in request.GET and seat is None
    return render(request, "games/table/table.html", {**context, "projector": projector})


def _outcome(table: TableState, user_id: int | None) -> dict[str, Any]:
    """Who has won a match that an event decided before any cards were dealt."""
    if table.result is None or table.result["winner"] is None:
        return {}
    winners = table.seats[table.result["winner"] :: 2]
    return {
        "winners": winners,
        "has_won": user_id is not None and any(seat.user_id == user_id for seat in winners),
        "at_fault": table.seats[table.result["stopped"]["seat"]],
    }


@require_POST
def change_seats(request: HttpRequest, table_id: int) -> HttpResponse:
    """The buttons of the waiting room and the scorecard."""
    table = tables.table_for(request, table_id)
    form = request.POST
    act, _colon, place = form.get("act", "").partition(":")
    place, _colon, seen_name = place.partition(":")
    number = int(place) if place in ("0", "1", "2", "3") else None
    with refusal_as_message(request):
        if act != "sit" and not request.user.is_authenticated:
            raise Forbidden(_("Sign in first."))
        user = account_or_guest(request, form.get("name", ""))
        if act == "sit":
            tables.join(table_id, user, number, True, offer_in(form))
        elif act in ("bots", "bots-kept"):
            tables.seat_bots(table_id, user, form.get("bot", "medium"), number, with_kept=act == "bots-kept")
        elif act == "free" and number is not None:
            store.run(table_id, FreeSeat(user.pk, number, seen_name))
        elif act == "again":
            return _play_again(request, table_id)
        elif act in ("leave", "close"):
            store.run(table_id, Leave(user.pk) if act == "leave" else Close(user.pk))
            return redirect(table.event_url or "games:lobby")
    return redirect(table.url)


def _play_again(request: HttpRequest, table_id: int) -> HttpResponse:
    try:
        following = tables.play_again(table_id, account_of(request), True, offer_in(request.POST))
    except tables.TooManyTables as refusal:
        return too_many_tables(request, refusal)
    return redirect(following.invite_path)


def open_hands(request: HttpRequest, table_id: int) -> HttpResponse:
    """The broadcast that runs a deal behind, with every hand shown."""
    table = tables.table_for(request, table_id)
    context = {
        "table": Table.objects.get(pk=table_id),
        "data": {"id": table.id, "key": table.key},
    }
    return render(request, "games/replays/open_hands.html", context)
