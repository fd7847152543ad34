"""The ways of starting a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_guest
from core.feedback import refusal_on
from games import lesson
from games.forms import TableForm
from games.services.tables import Place, create_table, place_for_bot


def new_table(request: HttpRequest) -> HttpResponse:
    """The form for a table with friends."""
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
    """Sit down at once against three bots."""
    return _against(request, request.POST.get("bot", "medium"))


@require_POST
def exhibition(request: HttpRequest) -> HttpResponse:
    """Start a match of bots to watch."""
    places = [Place(bot="expert"), Place(bot="greedy")] * 2
    return redirect(create_table(places, account_or_guest(request, _("Guest"))))


def learn(request: HttpRequest) -> HttpResponse:
    """The invitation to the guided deal, and its start."""
    if request.method == "POST":
        return _against(request, "greedy", title=_("Your first deal"), **lesson.SETTINGS)
    return render(request, "games/pages/learn.html")
