"""A table's own pages: the waiting room, the felt, and the delayed broadcast with open hands."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_guest
from core.feedback import refusal_as_message
from core.refusals import Forbidden
from games.forms import LEVELS
from games.models import Table
from games.tables import presence, seating
from games.tables.sight import Scene


@never_cache
def table_page(request: HttpRequest, table_id: int) -> HttpResponse:
    table = seating.table_for(request, table_id)
    kept = table.tournament and table.status == Table.Status.WAITING and request.user.is_authenticated
    if kept and table.seats.filter(user=request.user.pk, joined=False).exists():
        seating.join(table.pk, account_or_guest(request, ""), in_browser=True)
    presence.note_presence(table, request.user, in_browser=True)
    table.refresh_from_db()
    scene = Scene(table)
    seat = scene.seat_of(request.user.pk)
    context = {
        "table": table,
        "seats": scene.seats,
        "seat": seat,
        "is_maker": request.user.pk and table.maker_id == request.user.pk,
        "data": {"state": scene.state(seat), "key": table.key, "user": request.user.pk},
    }
    if table.status == Table.Status.WAITING or "X-Live-Refresh" in request.headers:
        return render(request, "games/pages/waiting_room.html", {**context, "levels": LEVELS})
    if table.called_off:
        return render(request, "games/pages/called_off.html", context)
    projector = "projector" in request.GET and seat is None
    return render(request, "games/table/table.html", {**context, "projector": projector})


@require_POST
def change_seats(request: HttpRequest, table_id: int) -> HttpResponse:
    table, form = seating.table_for(request, table_id), request.POST
    act, _colon, place = form.get("act", "").partition(":")
    number = int(place) if place in ("0", "1", "2", "3") else None
    with refusal_as_message(request):
        if act != "sit" and not request.user.is_authenticated:
            raise Forbidden(_("Sign in first."))
        user = account_or_guest(request, form.get("name", ""))
        if act == "sit":
            seating.join(table.pk, user, number, in_browser=True)
        elif act == "bots":
            seating.seat_bots(table.pk, user, form.get("bot", "medium"), number)
        elif act == "again":
            return redirect(seating.play_again(table.pk, user, in_browser=True))
        elif act in ("leave", "close"):
            (seating.leave if act == "leave" else seating.close)(table.pk, user)
            return redirect(table.event_url or "games:lobby")
    return redirect(table)


def open_hands(request: HttpRequest, table_id: int) -> HttpResponse:
    table = seating.table_for(request, table_id)
    data = {"state": Scene(table).state(None), "key": table.key}
    return render(request, "games/replays/open_hands.html", {"table": table, "data": data})
