"""Lists of events, and a club's season."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services.access import find_club
from accounts.views.clubs import club_context
from core.forms import number_in
from tournaments.services import season
from tournaments.services.access import visible_tournaments


def _page(request: HttpRequest, tournaments: Any) -> Any:
    # "running" before "registration" before "finished".
    return Paginator(tournaments.order_by("-status", "-pk"), 30).get_page(request.GET.get("page"))


def event_list(request: HttpRequest) -> HttpResponse:
    """The events that the reader may see."""
    return render(
        request, "tournaments/list.html", {"page": _page(request, visible_tournaments(request.user))}
    )


def club_events(request: HttpRequest, club_id: int) -> HttpResponse:
    """A club's front page."""
    club = find_club(request.user, club_id)
    context = {**club_context(request, club, "events"), "page": _page(request, club.tournaments.all())}
    return render(request, "tournaments/club/events.html", context)


def season_page(request: HttpRequest, club_id: int) -> HttpResponse:
    """A club's standings for one year."""
    club = find_club(request.user, club_id)
    years = season.seasons(club)
    wanted = number_in(request.GET, "year")
    year = wanted if wanted in years else years[0]
    context = {"years": years, "year": year, "people": season.season_table(club, year or 0)}
    return render(
        request, "tournaments/club/season.html", {**club_context(request, club, "season"), **context}
    )
