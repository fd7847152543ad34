"""What an event's forms and directors' pages start from. Those that a whole hall follows start from `hall`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.services.access import directs, require_director
from tournaments.models import Tournament
from tournaments.services.access import find_tournament
from tournaments.services.online import tables_awaiting
from tournaments.services.progress import catch_up

View = Callable[..., HttpResponse]
# The tab of each page that has none of its own.
TABS = {
    **dict.fromkeys(("entry", "import", "register", "partner", "arrivals", "pair_up", "source"), "entries"),
    **dict.fromkeys(("later", "print_pairings"), "overview"),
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
    """An `event_page` for the club's directors alone."""

    @event_page
    @wraps(view)
    def guarded(request: HttpRequest, tournament: Tournament, **route: Any) -> HttpResponse:
        require_director(request.user, tournament.club)
        catch_up(tournament)
        return view(request, tournament, **route)

    return guarded


def show(request: HttpRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    """A player whose table is waiting is taken to it, unless they may be in the middle of directing."""
    is_director = directs(request.user, tournament.club)
    user_id = request.user.pk
    awaiting = tables_awaiting([user_id] if user_id else [], tournament).get(user_id)
    if awaiting and not is_director:
        return redirect(awaiting)
    shared = {
        "tournament": tournament,
        "tab": TABS.get(name, name),
        "directs": is_director,
        "socket": f"/ws/tournaments/{tournament.pk}/",
    }
    return render(request, tournament.venue_rules.page(f"tournaments/{name}.html"), {**shared, **context})
