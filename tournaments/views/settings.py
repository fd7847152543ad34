"""Making an event, and changing its settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.access import directed_clubs
from core.feedback import refusal_on
from core.forms import number_in
from tournaments.forms import SettingsForm
from tournaments.models import Tournament
from tournaments.services import events
from tournaments.views.base import director_page, show


@login_required
def new_event(request: HttpRequest) -> HttpResponse:
    """The form for a new event."""
    clubs = list(directed_clubs(request.user))
    if not clubs:
        messages.info(request, _("An event belongs to a club, so first name yours."))
        return redirect(reverse("clubs:new", query={"next": request.path}))
    wanted = number_in(request.POST or request.GET, "club")
    club = next((club for club in clubs if club.pk == wanted), clubs[0])
    form = SettingsForm(request.POST or None)
    with timezone.override(club.zone):
        if form.is_valid():
            with refusal_on(form):
                return redirect(
                    "tournaments:entries", events.create_tournament(request.user, club, **form.settings()).pk
                )
        return render(request, "tournaments/new.html", {"form": form, "clubs": clubs, "club": club})


@director_page
def change_settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The form for an event's settings."""
    if "delete" in request.POST:
        events.delete_tournament(request.user, tournament)
        messages.success(request, _("The event is deleted."))
        return redirect(tournament.club)
    # The form gets its own copy, since it writes even refused settings onto its instance.
    form = SettingsForm(request.POST or None, instance=Tournament.objects.get(pk=tournament.pk))
    if form.is_valid():
        with refusal_on(form):
            events.change_settings(request.user, tournament, **form.changed_settings())
            messages.success(request, _("The settings are saved."))
            return redirect("tournaments:desk", tournament.pk)
    return show(request, tournament, "settings", form=form)
