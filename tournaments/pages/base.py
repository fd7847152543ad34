"""What every page of an event starts from."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.clubs.access import directs, require_director
from tournaments.models import Tournament
from tournaments.services.access import find_tournament

View = Callable[..., HttpResponse]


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
        return view(request, tournament, **route)

    return guarded


def show(request: HttpRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    shared = {"tournament": tournament, "tab": name, "directs": directs(request.user, tournament.club)}
    return render(request, f"tournaments/{name}.html", {**shared, **context})
