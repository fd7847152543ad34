"""The director's choice of the laptop's address, for QR codes and links."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core import lan
from core.addresses import is_at_this_machine
from core.feedback import refusal_as_message
from core.live import publish
from core.refusals import Forbidden
from tournaments.models import Tournament
from tournaments.views.base import director_page


def address_choice(request: HttpRequest) -> dict[str, Any] | None:
    """What the desk offers this reader, if there is a choice."""
    adapters = lan.choices() if is_at_this_machine(request) else []
    return {"adapters": adapters, "in_use": lan.adapter_in_use()} if adapters else None


@require_POST
@director_page
def choose_address(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """It holds for the whole site, and anyone may start a club, so being a director is not enough."""
    if not is_at_this_machine(request):
        raise Forbidden(_("The address can be chosen only on the computer that runs the site."))
    with refusal_as_message(request):
        lan.choose(request.POST.get("address", ""))
        publish(tournament.topic)
        message = _(
            "QR codes and links now use %(address)s. If you have printed score sheets, print them again."
        )
        messages.success(request, message % {"address": lan.lan_url()})
    return redirect("tournaments:desk", tournament.pk)
