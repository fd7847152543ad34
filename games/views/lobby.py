"""The ways of starting a table."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.services.guests import account_or_guest, account_or_nameless_guest, must_give_name
from accounts.viewers import account_of
from core.feedback import refusal_on
from games import lesson, titles
from games.forms import TableForm, offer_in
from games.services import tables
from games.services.tables import Place, TooManyTables, place_for_bot


def new_table(request: HttpRequest) -> HttpResponse:
    """The form for a table with friends."""
    form = TableForm(request.POST or None)
    if not must_give_name(request.user):
        del form.fields["name"]
    if form.is_valid():
        with refusal_on(form):
            chosen = form.cleaned_data
            user = account_or_guest(request, chosen.get("name", ""))
            others = [
                place_for_bot(chosen[seat]) if chosen[seat] else Place()
                for seat in ("left", "partner", "right")
            ]
            return start_table(request, user, [Place(user), *others], **form.settings())
    return render(request, "games/pages/new_table.html", {"form": form})


def quick_table(request: HttpRequest) -> HttpResponse:
    """Sit down at once against three bots. A refusal is shown at this address, so it can be opened again."""
    if request.method != "POST":
        return redirect("games:lobby")
    bots = [place_for_bot(request.POST.get("bot", "medium"))] * 3
    user = account_or_nameless_guest(request)
    return start_table(request, user, [Place(user), *bots])


def exhibition(request: HttpRequest) -> HttpResponse:
    """Start a match of bots to watch."""
    if request.method != "POST":
        return redirect("games:lobby")
    return start_table(
        request, account_or_nameless_guest(request), [Place(bot="expert"), Place(bot="greedy")] * 2
    )


def learn(request: HttpRequest) -> HttpResponse:
    """The invitation to the guided deal, and its start."""
    if request.method != "POST":
        return render(request, "games/pages/learn.html")
    user = account_or_nameless_guest(request)
    places = [Place(user), *[Place(bot="greedy")] * 3]
    return start_table(request, user, places, title=titles.LESSON, **lesson.SETTINGS)


@require_POST
@login_required
def close_unused(request: HttpRequest) -> HttpResponse:
    """Makes room for a new table."""
    count = tables.close_unused(account_of(request))
    closed = ngettext("%(count)d table is closed.", "%(count)d tables are closed.", count)
    messages.success(request, closed % {"count": count})
    return redirect("games:lobby")


def too_many_tables(request: HttpRequest, refusal: TooManyTables) -> HttpResponse:
    """Lists this person's open tables, each with a way to close it."""
    context = {"most": refusal.most, "tables": tables.open_tables(account_of(request)).order_by("pk")}
    return render(request, "games/pages/too_many_tables.html", context, status=refusal.status)


def start_table(request: HttpRequest, maker: User, places: Sequence[Place], **settings: Any) -> HttpResponse:
    """Make the table that a form asks for, and go to it."""
    try:
        return redirect(tables.create_table(places, maker, True, offer_in(request.POST), **settings))
    except TooManyTables as refusal:
        return too_many_tables(request, refusal)
