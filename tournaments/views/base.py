"""What every page of an event starts from."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services.access import directs, require_director
from tournaments.models import Tournament
from tournaments.services.access import find_tournament
from tournaments.services.online import table_awaiting
from tournaments.services.progress import catch_up

View = Callable[..., HttpResponse]
FOR_WATCHING = ("overview", "bracket", "standings", "wall")
# The tab of each page that has none of its own.
TABS = {
    **dict.fromkeys(("entry", "import", "register"), "entries"),
    **dict.fromkeys(("match", "later", "print_pairings"), "overview"),
    "print_sheets": "desk",
}


def event_page(view: View) -> View:
    """Gives the view its tournament, and works in the club's time zone."""

    @wraps(view)
    def found(request: HttpRequest, tournament_id: int, **route: Any) -> HttpResponse:
        tournament = find_tournament(request.user, tournament_id)
        with timezone.override(tournament.club.zone):
            return view(request, tournament, **route)

    return found


def director_page(view: View) -> View:
    @event_page
    @wraps(view)
    def guarded(request: HttpRequest, tournament: Tournament, **route: Any) -> HttpResponse:
        require_director(request.user, tournament.club)
        catch_up(tournament)
        return view(request, tournament, **route)

    return guarded


def show(request: HttpRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    """A player whose table is waiting is taken to it, unless they may be in the middle of directing."""
    is_director, awaiting = directs(request.user, tournament.club), table_awaiting(request.user, tournament)
    if awaiting and (name in FOR_WATCHING or not is_director):
        return redirect(awaiting)
    shared = {
        "tournament": tournament,
        "tab": TABS.get(name, name),
        "directs": is_director,
        "awaiting": awaiting,
    }
    return render(request, f"tournaments/{name}.html", {**shared, **context})
