"""The page of fixtures that are played in any order: everyone's in a grid, and one entry's with its links."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.addresses import public_url
from core.direction import apart, plain_line
from core.feedback import refusal_as_message
from core.forms import number_in
from core.live import Personal, Region, Shared
from core.refusals import NotFound
from tournaments.models import Pairing, Tournament
from tournaments.services import fixtures
from tournaments.services.access import find_pairing
from tournaments.views.base import event_page
from tournaments.views.hall import EventView, Hall


def _result(fixture: Pairing, team: int) -> dict[str, str]:
    """How a fixture stands for one side: a `mark` for the grid, its `words`, and a `tone` to colour it by."""
    if fixture.score:
        score = f"{fixture.score[team]}–{fixture.score[1 - team]}"
        if not fixture.totals:
            return {"tone": "busy", "mark": score, "words": _("Playing, at %(score)s") % {"score": score}}
        if fixture.winner is None:
            return {"tone": "drawn", "mark": score, "words": _("Drew %(score)s") % {"score": score}}
        if fixture.winner == team:
            return {"tone": "won", "mark": score, "words": _("Won %(score)s") % {"score": score}}
        return {"tone": "lost", "mark": score, "words": _("Lost %(score)s") % {"score": score}}
    if fixture.outcome and fixture.winner == team:
        return {"tone": "won", "mark": _("Walkover"), "words": _("Won by forfeit")}
    if fixture.outcome:
        return {"tone": "lost", "mark": _("Forfeit"), "words": _("Forfeited")}
    if fixture.status == Pairing.Status.READY:
        return {"tone": "open", "mark": "·", "words": _("To play")}
    return {"tone": "busy", "mark": "…", "words": fixture.get_status_display()}


def _grid(hall: Hall, directs: bool) -> dict[str, Any]:
    entries = [entry for key, entry in hall.event.entries.items() if key in hall.fixtures]
    rows = []
    for entry in entries:
        against = defaultdict(list)
        for fixture, team in hall.fixtures[entry.pk]:
            against[fixture.sides[1 - team][0]].append({"id": fixture.pk, **_result(fixture, team)})
        rows.append({"entry": entry, "cells": [against[other.pk] for other in entries]})
    every = [fixture for own in hall.fixtures.values() for fixture, team in own if team == 0]
    return {
        "tournament": hall.tournament,
        "rows": rows,
        "total": len(every),
        "played": sum(bool(fixture.outcome) for fixture in every),
    }


class FixturesView(EventView):
    """The grid, below the fixtures of the `entry` in the query, or else the reader's own."""

    template_name = "tournaments/fixtures.html"
    tab = "fixtures"

    def regions(self) -> list[Region]:
        """One grid serves everyone. An entry's links are only for its own players, and for directors."""
        return [
            *super().regions(),
            Personal("tournaments/regions/own_fixtures.html", **self._own()),
            Shared("tournaments/regions/fixtures.html", _grid, directs=self.directs),
        ]

    def get_context_data(self) -> dict[str, Any]:
        """For a director, the chosen entry's links as a message to send them."""
        return {**super().get_context_data(), "hand_out": self._hand_out() if self.directs else None}

    def _hand_out(self) -> str | None:
        own = self._own()
        links = [(row["against"], row["link"]) for row in own.get("fixtures", ()) if "link" in row]
        if not links:
            return None
        lines = [f"{apart(self.subject.tournament.name)}: {apart(own['entry']['name'])}"]
        for against, path in links:
            lines += ["", _("Against %(entry)s") % {"entry": apart(against)}, public_url(self.request, path)]
        return "\n".join(map(plain_line, lines))

    def _own(self) -> dict[str, Any]:
        hall = self.subject
        own = [entry for entry in hall.whereabouts.entries_of(self.request.user.pk) if entry in hall.fixtures]
        entry = number_in(self.request.GET, "entry") or next(iter(own), None)
        if entry is None or entry not in hall.fixtures:
            return {}
        rows = [self._row(fixture, team, own) for fixture, team in hall.fixtures[entry]]
        return {
            "tournament": {"pk": hall.id, "url": hall.tournament.url},
            "entry": {"id": entry, "name": hall.event.entries[entry].name},
            "fixtures": sorted(rows, key=lambda row: not row["is_open"]),
            "may_start": any(row.get("may_start") for row in rows),
            "directs": self.directs,
            "minutes": hall.tournament.no_show_minutes,
        }

    def _row(self, fixture: Pairing, team: int, own: list[int]) -> dict[str, Any]:
        row = {
            "id": fixture.pk,
            "against": fixture.names[1 - team],
            "table": fixture.shown_table,
            "is_open": fixture.is_open,
            "has_card": bool(fixture.totals),
            "has_series": bool(fixture.series),
            **_result(fixture, team),
        }
        own_side = next((side for side in (0, 1) if fixture.sides[side][0] in own), None)
        if fixture.is_open and fixture.table:
            return {**row, "table_url": fixture.table.invite_path}
        if not fixture.is_open or (own_side is None and not self.directs):
            return row
        if self.subject.tournament.is_in_person:
            return {**row, "link": fixture.sheet_url}
        if not self.subject.tournament.is_online:
            return row
        return {**row, "may_start": True, "plays": own_side is not None, **self._offer(fixture, own_side)}

    def _offer(self, fixture: Pairing, own_side: int | None) -> dict[str, Any]:
        if fixture.side_ready is None:
            return {}
        until = time_format(timezone.localtime(fixture.ready_until, self.subject.zone))
        offer = {"by": fixture.names[fixture.side_ready], "until": until}
        return {"offer": {**offer, "is_own": fixture.side_ready == own_side}}


@require_POST
@event_page
def start(request: HttpRequest, tournament: Tournament, pairing_id: int) -> HttpResponse:
    """Offer to play an online fixture now, or take the offer back."""
    fixture = find_pairing(request.user, pairing_id)
    if fixture.tournament_id != tournament.pk:
        raise NotFound(_("There is no such match."))
    with refusal_as_message(request):
        if "cancel" in request.POST:
            fixtures.take_back_offer(request.user, fixture)
        else:
            fixtures.offer_to_play(request.user, fixture)
    query = {"entry": number_in(request.POST, "entry") or ""}
    return redirect(reverse("tournaments:fixtures", args=[tournament.pk], query=query))
