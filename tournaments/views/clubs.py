"""Lists of events, and a club's home page."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services.access import find_club
from accounts.views.clubs import club_context
from tournaments.services.access import visible_tournaments
from tournaments.services.club_home import ClubHome, events_of


def _page(request: HttpRequest, tournaments: Any) -> Any:
    # "running" before "registration" before "finished".
    return Paginator(tournaments.order_by("-status", "-pk"), 30).get_page(request.GET.get("page"))


def event_list(request: HttpRequest) -> HttpResponse:
    """The events that the reader may see."""
    return render(
        request, "tournaments/list.html", {"page": _page(request, visible_tournaments(request.user))}
    )


def club_home(request: HttpRequest, club_id: int) -> HttpResponse:
    """A club's front page: the next night, the last winners and the season's leaders."""
    club = find_club(request.user, club_id)
    context = {**club_context(request, club, "home"), "home": ClubHome(request.user, club)}
    return render(request, "tournaments/club/home.html", context)


def club_events(request: HttpRequest, club_id: int) -> HttpResponse:
    """All of a club's events, latest first."""
    club = find_club(request.user, club_id)
    events = events_of(request.user, club).order_by(F("played_on").desc(nulls_first=True), "-pk")
    page = Paginator(events, 30).get_page(request.GET.get("page"))
    return render(
        request, "tournaments/club/events.html", {**club_context(request, club, "events"), "page": page}
    )
