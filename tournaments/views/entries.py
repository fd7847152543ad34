"""The list of entries, and the ways of changing it."""

import random
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services.access import require_director
from bots.services import bot_names
from core.feedback import refusal_as_message, refusal_on
from core.forms import number_in
from core.live import Region, Shared
from engine.players import BUILT_IN
from tournaments.entry_forms import EntryChangeForm, EntryForm
from tournaments.models import Entry, Tournament
from tournaments.seeding_form import SeedingForm
from tournaments.services import amending, entering, entries, ratings
from tournaments.services.access import find_entry
from tournaments.services.entry_names import is_called_after_players
from tournaments.services.players import Who
from tournaments.services.regulars import any_regulars
from tournaments.views.asking import Asking
from tournaments.views.base import director_page, event_page, show
from tournaments.views.hall import EventView, Hall
from tournaments.views.seating import SeatingForm


def _suggestions(request: HttpRequest, tournament: Tournament) -> list[str]:
    """Online, the usernames and bots to offer. In person, the club's people are looked up as a name is typed."""
    if tournament.is_in_person:
        return []
    usernames = tournament.club.memberships.values_list("user__username", flat=True)[:1000]
    bots = BUILT_IN if tournament.venue_rules.takes_bots else bot_names(request.user)
    return [*usernames, *(f"bot:{name}" for name in bots)]


def _listed(hall: Hall, directs: bool) -> dict[str, Any]:
    listed = [entry for entry in hall.event.entries.values() if entry.status != Entry.Status.FILLER]
    takes_bots = hall.tournament.venue_rules.takes_bots
    sent = hall.event.sent_bots if takes_bots else {}
    for entry in listed:
        entry.sent = sent.get(entry.pk)
    return {
        "tournament": hall.tournament,
        "entries": listed,
        "takes_bots": takes_bots,
        "has_sources": any(one.marked.is_readable for one in sent.values()),
        "has_uploads": not takes_bots and any(entry.uploads for entry in listed),
        "count": sum(entry.status in entering.IN for entry in listed),
        "to_check_in": sum(entry.status == Entry.Status.REGISTERED and not entry.awaited for entry in listed),
    }


class EntriesView(EventView):
    """Who has entered, and for a director the form that adds an entry."""

    template_name = "tournaments/entries.html"
    tab = "entries"
    for_watching = False

    def regions(self) -> list[Region]:
        """One list for directors, with their buttons, and one for everyone else."""
        return [*super().regions(), Shared("tournaments/regions/entries.html", _listed, directs=self.directs)]

    def get_context_data(self) -> dict[str, Any]:
        """The form, and the names that it suggests."""
        tournament = self.subject.tournament
        form = EntryForm(tournament)
        # Someone typing in a list goes straight on to the next name.
        form.fields["player1"].widget.attrs["autofocus"] = "more" in self.request.GET
        return {
            **super().get_context_data(),
            "form": form,
            "asking": Asking(tournament),
            "names": lambda: _suggestions(self.request, tournament),
            "has_regulars": lambda: any_regulars(tournament),
        }

    def post(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """Add one entry, or show the page again with a refusal or a question."""
        tournament = self.subject.tournament
        require_director(request.user, tournament.club)
        form = EntryForm(tournament, request.POST)
        asking = Asking(tournament)
        if form.is_valid():
            with refusal_on(form):
                who = asking.settle(request.POST, form.players)
                if not asking.is_open:
                    return self._add(form.entry_name, who)
        return self.show(form=form, asking=asking)

    def _add(self, name: str, who: list[Who]) -> HttpResponse:
        tournament = self.subject.tournament
        [entry] = entering.add_entries(self.request.user, tournament, [(name, who)])
        if tournament.status == Tournament.Status.REGISTRATION:
            text = _("Entered %(entry)s.")
        else:
            text = str(tournament.format_class.late_entry_note)
        messages.success(self.request, text % {"entry": entry.name})
        return redirect(reverse("tournaments:entries", args=[tournament.pk], query={"more": 1}))


@director_page
def edit(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """Rename an entry, change its players or remove it."""
    entry = find_entry(tournament, entry_id)
    written = {f"player{place}": player.written for place, player in enumerate(entry.current_players, 1)}
    initial = {"name": "" if is_called_after_players(entry) else entry.name, **written}
    form = EntryChangeForm(tournament, request.POST or None, initial=initial)
    asking = Asking(tournament)
    with refusal_on(form):
        if "remove" in request.POST:
            entries.remove(request.user, tournament, entry.pk)
            return redirect("tournaments:entries", tournament.pk)
        who = asking.settle(request.POST, form.players, entry.current_players) if form.is_valid() else []
        if who and not asking.is_open:
            name = form.entry_name if "name" in form.fields else None
            respell = form.cleaned_data.get("respell", False)
            entry = amending.amend(request.user, tournament, entry.pk, name, who, respell)
            messages.success(request, _("Saved %(entry)s.") % {"entry": entry.name})
            return redirect("tournaments:entries", tournament.pk)
    return show(
        request,
        tournament,
        "entry",
        entry=entry,
        seating=SeatingForm(instance=find_entry(tournament, entry_id)),
        form=form,
        asking=asking,
        names=_suggestions(request, tournament),
    )


def _what_follows(tournament: Tournament, entry: Entry, was: str) -> str:
    running = tournament.status != Tournament.Status.REGISTRATION
    if entry.status == Entry.Status.DISQUALIFIED:
        return _("Disqualified %(entry)s. They rank last, and their opponents keep their results.")
    if entry.status == Entry.Status.WITHDRAWN:
        format = tournament.format_class
        if running and not (format.follows_results or format.owes_meetings):
            return _("Withdrew %(entry)s. Anyone left without a match can be given a new table at the desk.")
        return _("Withdrew %(entry)s.")
    if was in Entry.GONE and running and tournament.format_class.any_order:
        return _("Reinstated %(entry)s, with the fixtures that they forfeited by leaving.")
    if was in Entry.GONE and running:
        return _("Reinstated %(entry)s. A match that they forfeited stays so until you open it and clear it.")
    if entry.status == Entry.Status.CHECKED_IN:
        return _("Checked in %(entry)s.")
    return _("%(entry)s is not checked in, and will not be drawn.")


@require_POST
@event_page
def change_status(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Check entries in, withdraw them or reinstate them."""
    with refusal_as_message(request):
        if "all" in request.POST:
            entries.check_in_all(request.user, tournament)
        for status in Entry.Status.values:
            entry_id = number_in(request.POST, status)
            if entry_id:
                was = find_entry(tournament, entry_id).status
                entry = entries.set_status(request.user, tournament, entry_id, status)
                if "own" not in request.POST:
                    messages.success(request, _what_follows(tournament, entry, was) % {"entry": entry.name})
    return redirect("tournaments:overview" if "own" in request.POST else "tournaments:entries", tournament.pk)


@require_POST
@director_page
def seed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Save the seeding: as typed, by rating or at random."""
    form = SeedingForm(tournament, request.POST)
    if "rating" in request.POST:
        order = ratings.order_by_rating(tournament)
    elif "shuffle" in request.POST:
        order = [entry.pk for entry in form.entries.values()]
        random.shuffle(order)
    elif form.is_valid():
        order = form.order
    else:
        messages.error(request, form.why_refused)
        return redirect("tournaments:entries", tournament.pk)
    with refusal_as_message(request):
        entries.set_seeding(request.user, tournament, order)
        messages.success(request, _("The seeding is saved."))
    return redirect("tournaments:entries", tournament.pk)
