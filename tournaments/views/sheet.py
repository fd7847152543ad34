"""The page behind the QR code on a table's score sheet."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.services.access import may_see
from core.forms import number_in
from core.refusals import Refusal
from tournaments.forms import CardForm
from tournaments.models import Pairing
from tournaments.reading import Event
from tournaments.services import sheets


def _device(request: HttpRequest) -> str:
    """Tells one phone from another by the cookie that every form gives it, so a sheet needs no account."""
    get_token(request)
    return hashlib.sha256(request.META["CSRF_COOKIE"].encode()).hexdigest()


@never_cache
def sheet(request: HttpRequest, key: str) -> HttpResponse:
    found = sheets.find_sheet(key)
    [pairing] = Event(found.tournament).named([found])
    action = request.POST.get("act")
    form = CardForm(pairing, request.POST if action in ("save", "report") else None)
    context: dict[str, Any] = {"pairing": pairing, "tournament": pairing.tournament, "form": form}
    if action and not form.errors:
        try:
            _write(request, pairing, form, action)
            return redirect(request.path)
        except Refusal as refusal:
            context["refusal"] = refusal.message
            if form.is_bound and refusal.code == "changed":
                form.catch_up(refusal.extra["version"])
    other = None if pairing.reported_by is None else pairing.names[1 - pairing.reported_by]
    return render(
        request,
        "tournaments/sheet.html",
        {
            **context,
            "other": other,
            "own_report": pairing.reported_from == _device(request),
            "may_follow": may_see(request.user, pairing.tournament.club),
        },
    )


def _write(request: HttpRequest, pairing: Pairing, form: CardForm, action: str) -> None:
    version = number_in(request.POST, "version") or 0
    if action == "save":
        sheets.save_progress(pairing, version, form.card)
        messages.success(request, _("Saved so far."))
    elif action == "report":
        side = request.POST.get("side")
        if side not in ("0", "1"):
            raise Refusal(_("Say which side you are on."))
        sheets.report(pairing, version, form.card, int(side), _device(request))
    elif action == "confirm":
        sheets.confirm(pairing, version, _device(request))
    else:
        sheets.dispute(pairing, version, request.POST.get("reason", ""))
