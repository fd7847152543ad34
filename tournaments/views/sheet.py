"""The page behind the QR code on a table's score sheet."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.services.access import may_see
from core.forms import number_in
from core.live import LiveView, Region
from core.refusals import Refusal
from tournaments.card_form import CardForm
from tournaments.models import Pairing
from tournaments.services import sheets
from tournaments.views.card_news import news_of
from tournaments.views.hall import Hall, announcements_region


def _device(request: HttpRequest) -> str:
    """Tells one phone from another by the cookie that every form gives it, so a sheet needs no account."""
    get_token(request)
    return hashlib.sha256(request.META["CSRF_COOKIE"].encode()).hexdigest()


@method_decorator(never_cache, name="dispatch")
class SheetView(LiveView[Hall]):
    """A table's sheet, for whoever has its key. It fetches itself when its own match changes."""

    template_name = "tournaments/sheet.html"
    subject_class = Hall

    def subject_id(self) -> int:
        """The event that the key belongs to."""
        self.pairing = sheets.find_sheet(self.kwargs["key"])
        self.pairing_id = self.pairing.pk
        return self.pairing.tournament_id

    def regions(self) -> list[Region]:
        """During a round, this is the page that most phones have open."""
        return [announcements_region()]

    def fingerprint(self) -> object:
        """That of the match."""
        return self.subject.fingerprint_of(self.pairing_id)

    def get_context_data(self) -> dict[str, Any]:
        """The match and its card, and this phone's part in reporting it."""
        [pairing] = self.subject.event.named([self.pairing])
        own_report = pairing.reported_from == _device(self.request)
        return {
            "pairing": pairing,
            "tournament": pairing.tournament,
            "form": CardForm(pairing),
            "other": None if pairing.reported_by is None else pairing.names[1 - pairing.reported_by],
            "own_report": own_report,
            "to_confirm": pairing.status == Pairing.Status.REPORTED and not own_report,
            "news": news_of(pairing),
            "may_follow": may_see(self.request.user, pairing.tournament.club),
        }

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        """Save, report, confirm or dispute the card."""
        [pairing] = self.subject.event.named([self.pairing])
        action = request.POST.get("act")
        form = CardForm(pairing, request.POST if action in ("save", "report") else None)
        if form.is_for_others:
            return self.show(refusal=form.why_set_aside)
        if not action or form.errors:
            return self.show(form=form)
        try:
            _write(request, pairing, form, action)
        except Refusal as refusal:
            if form.is_bound and refusal.code == "changed":
                form.catch_up(refusal.extra["version"])
            return self.show(form=form, refusal=refusal.message)
        return redirect(request.path)


def _write(request: HttpRequest, pairing: Pairing, form: CardForm, action: str) -> None:
    version = number_in(request.POST, "version") or 0
    if action == "save":
        if form.totals_only:
            raise Refusal(_("Totals are for a match that is over. Press “Send the result”."))
        sheets.save_progress(pairing, version, form.card)
        messages.success(request, _("Saved so far."))
    elif action == "report":
        side = request.POST.get("side")
        if side not in ("0", "1"):
            raise Refusal(_("Say which side you are on."))
        sent = sheets.report(pairing, version, form.card, int(side), _device(request), form.totals_only)
        if sent.status == Pairing.Status.REPORTED and sent.reported_from != _device(request):
            messages.info(request, _("Your side has already sent this card. Now the other side confirms it."))
    elif action == "confirm":
        sheets.confirm(pairing, version, _device(request))
    else:
        sheets.dispute(pairing, version, request.POST.get("reason", ""))
