"""The desk's live tables, and the page from which a director runs one of them."""

import time
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import Membership
from core.feedback import refusal_as_message, refusal_on
from core.forms import number_in
from core.live import LiveView, Region, Shared, Subject
from core.refusals import Forbidden, NotFound
from engine.players import BUILT_IN
from games.tables.machine.state import Json
from tournaments import limits
from tournaments.live_tables import live_tables
from tournaments.models import Pairing, Tournament
from tournaments.services import directing
from tournaments.services.access import find_pairing, find_tournament
from tournaments.views.base import director_page, show

ADDED_MINUTES = (1, 2, 5, 10)


class Floor(Subject):
    """An event's tables. Moves publish nothing here: it is looked at by the clock, and only while a desk is open."""

    look_every = 2

    @classmethod
    def topic_of(cls, id: int) -> str:
        """Never published, so no drawing of it is kept."""
        return f"{Tournament(pk=id).topic}.tables"

    @cached_property
    def directors(self) -> set[int]:
        """Those of its readers who direct the club."""
        members = Membership.objects.filter(club__tournaments=self.id, role=Membership.Role.DIRECTOR)
        return set(members.filter(user__in=self.user_ids).values_list("user", flat=True))


def _cards(floor: Floor, match: int | None) -> dict[str, Any]:
    cards = [_card(row) for row in live_tables(floor.id, match)]
    return {
        "event_id": floor.id,
        "cards": cards,
        "all_paused": Tournament.objects.filter(pk=floor.id, tables_paused=True).exists(),
        "any_paused": any(card["paused"] for card in cards),
        "troubled": [card for card in cards if card["is_troubled"]],
    }


def _card(row: Json) -> Json:
    seats = [
        {**seat, "trouble": _trouble(seat), "to_play": seat["seat"] == row["turn"]} for seat in row["seats"]
    ]
    left = row["wait_left"]
    if row["clock"] and row["clock"]["seat"] is not None:
        left = row["clock"]["turn_left"] + row["clock"]["bank_left"]
    return {
        **row,
        "sides": [{"seats": seats[team::2], "total": row["totals"][team]} for team in (0, 1)],
        "is_troubled": any(seat["trouble"] for seat in seats),
        # A running clock is given by its end, so that the drawing stays the same while it runs down.
        "ends_at": round(time.time() + left) if left is not None and not row["paused"] else None,
        "seconds": round(left) if left is not None and row["paused"] else None,
    }


def _trouble(seat: Json) -> list[str]:
    if not seat["joined"]:
        return [_("Not here yet")]
    words = []
    if seat["stand_in"] == "left":
        words.append(_("Left"))
    elif seat["disconnected"] or not seat["present"]:
        words.append(_("Disconnected"))
    elif seat["stand_in"]:
        words.append(_("Out of time"))
    if seat["stand_in"]:
        words.append(_("Stand-in"))
    return words


class LiveTablesView(LiveView[Floor]):
    """A part of the desk, or with `?match=` of one table's page. `{% live_tables %}` puts it there."""

    template_name = "tournaments/parts/live_tables.html"
    subject_class = Floor

    def subject_id(self) -> int:
        """The event in the route."""
        return find_tournament(self.request.user, self.kwargs["tournament_id"]).pk

    def check(self) -> None:
        """For directors alone, since it holds the keys of private tables."""
        if self.request.user.pk not in self.subject.directors:
            raise Forbidden(_("Only a director of this club may do that."))

    def regions(self) -> list[Region]:
        """One drawing serves every director."""
        return [
            Shared("tournaments/regions/live_tables.html", _cards, match=number_in(self.request.GET, "match"))
        ]

    def get_context_data(self) -> dict[str, Any]:
        """What the forms for all tables need."""
        return {
            "event_id": self.subject.id,
            "match": number_in(self.request.GET, "match"),
            "added_minutes": ADDED_MINUTES,
            "longest": limits.REASON_LENGTH,
        }

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """It is no page by itself."""
        return redirect("tournaments:desk", self.subject.id)


class TableActForm(forms.Form):
    """Whatever one of a director's buttons sends. Each act reads the fields that it needs."""

    act = forms.ChoiceField(
        choices=[(act, act) for act in ("pause", "go_on", "time", "tell", "substitute", "award")]
    )
    minutes = forms.IntegerField(min_value=1, max_value=limits.ADDED_SECONDS // 60, required=False)
    seat = forms.IntegerField(min_value=0, max_value=3, required=False)
    winner = forms.IntegerField(min_value=0, max_value=1, required=False)
    text = forms.CharField(max_length=limits.REASON_LENGTH, required=False)
    reason = forms.CharField(max_length=limits.REASON_LENGTH, required=False)
    player = forms.CharField(max_length=limits.PLAYER_NAME, required=False)

    NEEDED = {
        "time": ("minutes", gettext_lazy("Say how many minutes to add.")),
        "substitute": ("seat", gettext_lazy("Choose the seat that the substitute takes.")),
        "award": ("winner", gettext_lazy("Choose the side that wins.")),
    }

    def clean(self) -> dict[str, Any]:
        """Refuses an act that lacks its choice."""
        name, message = self.NEEDED.get(self.cleaned_data.get("act", ""), ("", ""))
        if name and name not in self.errors and self.cleaned_data[name] is None:
            raise forms.ValidationError(message)
        return self.cleaned_data

    @property
    def faults(self) -> list[str]:
        """All its errors, as sentences."""
        return [str(error) for errors in self.errors.values() for error in errors]


@require_POST
@director_page
def act_on_tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """The desk's buttons: for all the tables, or with `match` for one."""
    form = TableActForm(request.POST)
    match = number_in(request.POST, "match")
    for fault in form.faults:
        messages.error(request, fault)
    if form.is_valid():
        with refusal_as_message(request):
            if match:
                _act_on_one(request, _pairing_in(request, tournament, match), form.cleaned_data)
            else:
                _act_on_all(request, tournament, form.cleaned_data)
    return redirect("tournaments:desk", tournament.pk)


@director_page
def direct_table(request: HttpRequest, tournament: Tournament, pairing_id: int) -> HttpResponse:
    """One table, and all that a director can do there."""
    pairing = _pairing_in(request, tournament, pairing_id)
    form = TableActForm(request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            _act_on_one(request, pairing, form.cleaned_data)
            is_over = form.cleaned_data["act"] == "award"
            return redirect("tournaments:desk", tournament.pk) if is_over else redirect(request.path)
    rows = live_tables(tournament.pk, pairing.pk)
    if not rows and "X-Live-Refresh" not in request.headers:
        for fault in form.faults:
            messages.error(request, fault)
        return redirect(pairing)
    seats = rows[0]["seats"] if rows else []
    return show(
        request,
        tournament,
        "direct",
        tab="desk",
        pairing=pairing,
        row=rows[0] if rows else None,
        sides=[seats[0::2], seats[1::2]],
        form=form,
        added_minutes=ADDED_MINUTES,
        longest=limits.REASON_LENGTH,
        bots=BUILT_IN,
        members=tournament.club.memberships.select_related("user")[: limits.ENTRIES],
        lines=pairing.audit_lines.select_related("actor"),
    )


def _pairing_in(request: HttpRequest, tournament: Tournament, pairing_id: int) -> Pairing:
    pairing = find_pairing(request.user, pairing_id)
    if pairing.tournament_id != tournament.pk:
        raise NotFound(_("There is no such match."))
    return pairing


def _act_on_one(request: HttpRequest, pairing: Pairing, sent: dict[str, Any]) -> None:
    user = request.user
    if sent["act"] == "time":
        directing.add_time(user, pairing, 60 * sent["minutes"], sent["seat"])
        done = _("Added the time at table %(table)d.")
    elif sent["act"] == "tell":
        directing.tell(user, pairing, sent["text"])
        done = _("Table %(table)d has your message.")
    elif sent["act"] == "substitute":
        directing.substitute(user, pairing, sent["seat"], sent["player"])
        done = _("The substitute has the seat at table %(table)d.")
    elif sent["act"] == "award":
        directing.award(user, pairing, sent["winner"], sent["reason"])
        done = _("Awarded the match at table %(table)d.")
    else:
        directing.set_paused(user, pairing, sent["act"] == "pause")
        done = _("Table %(table)d is paused.") if sent["act"] == "pause" else _("Table %(table)d plays on.")
    messages.success(request, done % {"table": pairing.table_number})


def _act_on_all(request: HttpRequest, tournament: Tournament, sent: dict[str, Any]) -> None:
    if sent["act"] == "time":
        directing.add_time_to_all(request.user, tournament, 60 * sent["minutes"])
        messages.success(request, _("Added the time at all the tables."))
    elif sent["act"] == "tell":
        directing.tell_all(request.user, tournament, sent["text"])
        messages.success(request, _("All the tables have your message."))
    elif sent["act"] in ("pause", "go_on"):
        directing.set_all_paused(request.user, tournament, sent["act"] == "pause")
