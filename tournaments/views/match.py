"""One match of an event: its card for anyone, and entering or correcting it for a director."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.services.access import require_director
from core.forms import number_in, numbers_in
from core.refusals import NotFound, Refusal
from engine.scoring import totals_of
from tournaments.forms import CardForm
from tournaments.models import Pairing, Tournament
from tournaments.reading import Event
from tournaments.services import results
from tournaments.services.access import find_pairing
from tournaments.views.base import event_page, show


@event_page
def match_page(request: HttpRequest, tournament: Tournament, pairing_id: int) -> HttpResponse:
    found, event = find_pairing(request.user, pairing_id), Event(tournament)
    if found.tournament_id != tournament.pk:
        raise NotFound(_("There is no such match."))
    [pairing] = event.named([found])
    writing = request.method == "POST"
    form = CardForm(pairing, request.POST if writing and request.POST.get("act") == "result" else None)
    context: dict[str, Any] = {
        "pairing": pairing,
        "form": form,
        "absent": [entry for side in pairing.entries for entry in side if entry.pk in pairing.absent],
        "lines": pairing.audit_lines.select_related("actor"),
    }
    if writing:
        require_director(request.user, tournament.club)
        try:
            if _write(request, pairing, form):
                return redirect("tournaments:desk", tournament.pk)
        except Refusal as refusal:
            if refusal.code == "later_matches" and "affected" in refusal.extra:
                asked = [(name, value) for name, values in request.POST.lists() for value in values]
                return show(
                    request,
                    tournament,
                    "later",
                    pairing=pairing,
                    affected=event.pairings(pk__in=refusal.extra["affected"]),
                    asked=asked,
                )
            context["refusal"] = refusal.message
            if form.is_bound and refusal.code == "changed":
                form.catch_up(refusal.extra["version"])
    return show(request, tournament, "match", **context)


def _write(request: HttpRequest, pairing: Pairing, form: CardForm) -> bool:
    sent, user = request.POST, request.user
    version = number_in(sent, "version")
    later = sent.get("later") if sent.get("later") in (results.KEEP, results.REPLAY) else None
    if sent.get("act") == "forfeit":
        results.enter_forfeit(user, pairing, numbers_in(sent, "absent"), version, later)
        done = _("Recorded the forfeit: %(first)s against %(second)s.")
    elif sent.get("act") == "clear":
        results.clear_result(user, pairing, version)
        done = _("Cleared the result: %(first)s against %(second)s.")
    elif form.is_valid():
        results.enter_result(user, pairing, form.card, version, later)
        messages.success(request, _read_back(pairing, form.card))
        return True
    else:
        return False
    messages.success(request, done % {"first": pairing.names[0], "second": pairing.names[1]})
    return True


def _read_back(pairing: Pairing, card: results.Card) -> str:
    """Says who won, which catches a card typed into the wrong columns."""
    (low, first), (high, second) = sorted(zip(totals_of(card), pairing.names, strict=True))
    if low == high:
        text = _("Saved: %(first)s drew with %(second)s, %(low)d to %(high)d.")
    else:
        text = _("Saved: %(first)s beat %(second)s, %(low)d to %(high)d.")
    return text % {"first": first, "second": second, "low": low, "high": high}
