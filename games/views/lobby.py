"""The lobby, and the ways of starting a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_guest
from core.feedback import refusal_on
from games import lesson
from games.forms import TableForm
from games.models import Match, Table
from games.services.tables import Place, create_table, own_tables, place_for_bot


def tables_to_show(request: HttpRequest, most: int) -> dict[str, Any]:
    tables = Table.objects.order_by("-pk").prefetch_related("seats")
    mine = own_tables(request.user)
    own = list(tables.filter(mine, status__in=Table.UNFINISHED)[:most])
    public = tables.filter(private=False).exclude(pk__in=[table.pk for table in own])
    return {
        "own": own,
        "waiting": list(public.filter(status=Table.Status.WAITING, tournament=False)[:most]),
        "playing": list(public.filter(status=Table.Status.PLAYING)[:most]),
    }


def lobby(request: HttpRequest) -> HttpResponse:
    finished = Table.objects.filter(status=Table.Status.FINISHED, private=False).order_by("-pk")
    recent = (
        Match.objects.scored()
        .filter(pk__in=list(finished.values_list("match", flat=True)[:10]))
        .order_by("-pk")
    )
    return render(request, "games/pages/lobby.html", {**tables_to_show(request, most=50), "recent": recent})


def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.POST or None)
    if request.user.is_authenticated:
        del form.fields["name"]
    if form.is_valid():
        with refusal_on(form):
            chosen = form.cleaned_data
            user = account_or_guest(request, chosen.get("name", ""))
            others = [
                place_for_bot(chosen[seat]) if chosen[seat] else Place()
                for seat in ("left", "partner", "right")
            ]
            return redirect(create_table([Place(user), *others], user, in_browser=True, **form.settings()))
    return render(request, "games/pages/new_table.html", {"form": form})


def _against(request: HttpRequest, bot: str, **settings: Any) -> HttpResponse:
    bots = [place_for_bot(bot)] * 3
    user = account_or_guest(request, _("Guest"))
    return redirect(create_table([Place(user), *bots], user, in_browser=True, **settings))


@require_POST
def quick_table(request: HttpRequest) -> HttpResponse:
    return _against(request, request.POST.get("bot", "medium"))


@require_POST
def exhibition(request: HttpRequest) -> HttpResponse:
    places = [Place(bot="expert"), Place(bot="greedy")] * 2
    return redirect(create_table(places, account_or_guest(request, _("Guest"))))


def learn(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _against(request, "greedy", title=_("Your first deal"), **lesson.SETTINGS)
    return render(request, "games/pages/learn.html")
