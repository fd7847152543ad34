"""How an event and a club reach people elsewhere: announcements, chat text, another site's frame, a calendar."""

from contextlib import suppress
from functools import partial
from typing import Any

from csp.decorators import csp_replace
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.services.access import find_club
from accounts.views.clubs import club_context
from core.addresses import public_url
from core.feedback import refusal_as_message
from core.forms import number_in
from core.live import LiveView, Region, Shared
from core.refusals import NotFound
from tournaments import chat_text
from tournaments.models import Tournament
from tournaments.reading import Event
from tournaments.services import announcements, calendar
from tournaments.views.base import director_page, event_page
from tournaments.views.event import chosen_pairings
from tournaments.views.hall import Hall

PLAIN_TEXT = "text/plain; charset=utf-8"


@require_POST
@director_page
def announce(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Put an announcement up, or take one down."""
    unwanted = number_in(request.POST, "take_down")
    if unwanted:
        with suppress(NotFound):  # another director was quicker
            announcements.take_down(request.user, tournament, unwanted)
    else:
        with refusal_as_message(request):
            announcements.announce(request.user, tournament, request.POST.get("announcement", ""))
    return redirect("tournaments:desk", tournament.pk)


@event_page
def pairings_as_text(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The pairings of the `round` in the query, or else the current ones."""
    event = Event(tournament)
    chosen = chosen_pairings(event, number_in(request.GET, "round"), event.current())
    link = public_url(request, tournament.url)
    return HttpResponse(
        chat_text.pairings_text(tournament, chosen["pairings"], chosen["number"], link), PLAIN_TEXT
    )


@event_page
def standings_as_text(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The standings as they now are."""
    link = public_url(request, f"{tournament.url}standings/")
    event = Event(tournament)
    return HttpResponse(
        chat_text.standings_text(tournament, event.brief_tables(event.standings()), link), PLAIN_TEXT
    )


def _embedded(hall: Hall) -> dict[str, Any]:
    return {
        "tournament": hall.tournament,
        "rows": hall.standings,
        "tables": hall.event.brief_tables(hall.standings),
    }


@method_decorator([xframe_options_exempt, csp_replace({"frame-ancestors": ["*"]})], name="get")
class EmbeddedStandingsView(LiveView[Hall]):
    """The one page that another site may frame. It has no form, and is the same whoever is signed in."""

    template_name = "tournaments/embed.html"
    subject_class = Hall

    def subject_id(self) -> int:
        """The event in the route."""
        return int(self.kwargs["tournament_id"])

    def check(self) -> None:
        """A private club's standings are not for other sites, even in a member's browser."""
        with suppress(NotFound):
            if self.subject.tournament.club.is_public and not self.subject.tournament.is_hidden:
                return
        raise NotFound(_("There is no such tournament, or its club is private."))

    def regions(self) -> list[Region]:
        """One drawing serves every site."""
        return [Shared("tournaments/regions/embedded.html", _embedded)]

    def get_context_data(self) -> dict[str, Any]:
        """The event, for the title."""
        return {"tournament": self.subject.tournament}


@require_safe
@cache_control(private=True, max_age=300)
def calendar_feed(request: HttpRequest, club_id: int) -> HttpResponse:
    """The club's events, for a calendar program."""
    club = calendar.club_of_feed(request.user, club_id, request.GET.get("key", ""))
    return HttpResponse(calendar.feed(club, partial(public_url, request)), "text/calendar; charset=utf-8")


@never_cache
def calendar_page(request: HttpRequest, club_id: int) -> HttpResponse:
    """How to subscribe. A member of a private club may also replace their link here."""
    club = find_club(request.user, club_id)
    if request.method == "POST":
        calendar.forget_key(request.user, club)
        messages.success(request, _("Your old link has stopped working. Here is a new one."))
        return redirect(request.path)
    link = public_url(request, calendar.feed_path(request.user, club))
    links = {"link": link, "webcal": "webcal:" + link.partition(":")[2]}
    return render(
        request, "tournaments/club/calendar.html", {**club_context(request, club, "calendar"), **links}
    )
