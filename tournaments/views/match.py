"""One match of an event: its card for anyone, and entering or correcting it for a director or a scorer."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.access import require_director, require_scorer
from core.forms import number_in, numbers_in
from core.refusals import NotFound, Refusal
from engine.scoring import totals_of
from tournaments.card_form import CardForm
from tournaments.models import Pairing
from tournaments.services import results
from tournaments.services.access import find_pairing
from tournaments.views.base import show
from tournaments.views.card_news import news_of
from tournaments.views.competition import series_context
from tournaments.views.hall import EventView


class MatchView(EventView):
    """A match's page. It fetches itself when that match changes, and not for the others'."""

    template_name = "tournaments/match.html"
    for_watching = False

    def subject_id(self) -> int:
        """The event in the route, which the match must belong to."""
        self.pairing = find_pairing(self.request.user, self.kwargs["pairing_id"])
        self.pairing_id = self.pairing.pk
        if self.pairing.tournament_id != self.kwargs["tournament_id"]:
            raise NotFound(_("There is no such match."))
        return self.pairing.tournament_id

    def fingerprint(self) -> object:
        """That of the match, and what this reader may do to it."""
        return self.subject.fingerprint_of(self.pairing_id), self.scores, self.directs

    def get_context_data(self) -> dict[str, Any]:
        """The match, its card and its history."""
        [pairing] = self.subject.event.named([self.pairing])
        return {
            **super().get_context_data(),
            "pairing": pairing,
            "form": CardForm(pairing),
            "news": news_of(pairing),
            "absent": [entry for side in pairing.entries for entry in side if entry.pk in pairing.absent],
            "series": lambda: series_context(self.request.user, pairing),
            "lines": pairing.audit_lines.select_related("actor"),
        }

    def post(self, request: HttpRequest, **route: Any) -> HttpResponse:
        """Enter, correct or clear the result."""
        tournament = self.subject.tournament
        require = require_director if request.POST.get("act") == "clear" else require_scorer
        require(request.user, tournament.club)
        [pairing] = self.subject.event.named([self.pairing])
        form = CardForm(pairing, request.POST if request.POST.get("act") == "result" else None)
        if form.is_for_others:
            return self.show(refusal=form.why_set_aside)
        try:
            if _write(request, pairing, form):
                return redirect("tournaments:desk" if self.directs else "tournaments:results", tournament.pk)
        except Refusal as refusal:
            if refusal.code == "later_matches" and "affected" in refusal.extra:
                affected = self.subject.event.pairings(pk__in=refusal.extra["affected"])
                asked = [(name, value) for name, values in request.POST.lists() for value in values]
                with timezone.override(self.subject.zone):
                    return show(request, tournament, "later", pairing=pairing, affected=affected, asked=asked)
            if form.is_bound and refusal.code == "changed":
                form.catch_up(refusal.extra["version"])
            return self.show(form=form, refusal=refusal.message)
        return self.show(form=form)


def _write(request: HttpRequest, pairing: Pairing, form: CardForm) -> bool:
    sent = request.POST
    user = request.user
    version = number_in(sent, "version")
    later = sent.get("later") if sent.get("later") in (results.KEEP, results.REPLAY) else None
    if sent.get("act") == "forfeit":
        results.enter_forfeit(user, pairing, numbers_in(sent, "absent"), version, later)
        done = _("Recorded the forfeit: %(first)s against %(second)s.")
    elif sent.get("act") == "clear":
        results.clear_result(user, pairing, version)
        done = _("Cleared the result: %(first)s against %(second)s.")
    elif form.is_valid():
        results.enter_result(user, pairing, form.card, version, later, form.totals_only)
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
