"""The page that runs an event again."""

from datetime import datetime, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from core.feedback import refusal_on
from tournaments.models import Tournament
from tournaments.season_forms import AgainForm
from tournaments.services import repeats
from tournaments.views.base import director_page, show

WEEK = timedelta(days=7)


def _same_time_next_week(tournament: Tournament) -> datetime:
    """The next time, after both the event and now, that the club's clock shows its weekday and hour."""
    began = tournament.starts_at or tournament.created_at.replace(minute=0)
    start = timezone.localtime(began).replace(second=0, microsecond=0)
    return start + WEEK * (1 + max((timezone.localtime() - start) // WEEK, 0))


@director_page
def run_again(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Copies an event, makes it repeat, or stops it repeating."""
    if "stop" in request.POST:
        repeats.stop_repeat(request.user, tournament)
        messages.success(
            request, _("It no longer repeats. A night that is set up already stays until you delete it.")
        )
        return redirect(tournament.club)
    initial = {"name": tournament.name, "starts_at": _same_time_next_week(tournament)}
    form = AgainForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_on(form):
            night = repeats.run_again(request.user, tournament, **form.cleaned_data)
            messages.success(request, _("The next night is set up, with the same settings."))
            return redirect("tournaments:entries", night.pk)
    repeat = tournament.repeat
    return show(
        request,
        tournament,
        "again",
        form=form,
        rhythm=repeats.in_words(repeat) if repeat else "",
        coming=repeat.nights.filter(starts_at__gt=timezone.now()).first() if repeat else None,
    )
