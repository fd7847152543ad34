"""The pages on which people enter themselves, and find or accept a partner."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.services.guests import account_or_guest
from core.feedback import refusal_as_message, refusal_on
from core.forms import number_in
from core.ratelimit import address_of
from core.refusals import Forbidden, NotFound, Refusal
from tournaments.entry_forms import PartnerForm, RegistrationForm
from tournaments.models import Tournament
from tournaments.services import partners
from tournaments.views.base import event_page, show


@event_page
def register(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Registers the reader, as a guest if they have no account."""
    form = RegistrationForm(tournament, request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            user = account_or_guest(request, chosen.get("own_name", ""))
            try:
                entry = partners.register(
                    user,
                    tournament,
                    chosen.get("name", ""),
                    chosen.get("partner"),
                    address_of(request),
                    sure="namesake" in request.POST,
                    by_link=chosen.get("by_link", False),
                )
            except Refusal as refusal:
                if refusal.code == "already_entered":
                    question = _("This is someone else of the same name")
                    form.fields["namesake"] = forms.BooleanField(label=question, required=False)
                raise
            return redirect(entry.partner_url if entry.awaited else tournament)
    return show(request, tournament, "register", form=form)


@event_page
def partner_link(request: HttpRequest, tournament: Tournament, key: str) -> HttpResponse:
    """Shows whoever registered the link to pass on, and lets whoever opens it join them."""
    try:
        entry = partners.find_by_link(tournament, key)
    except NotFound as refusal:
        messages.info(request, refusal.message)
        return redirect(tournament)
    asker = entry.current_players[0]
    form = PartnerForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            user = account_or_guest(request, form.cleaned_data.get("own_name", ""))
            partners.join_by_link(user, tournament, key)
            return redirect(tournament)
    is_own = bool(request.user.pk) and asker.user_id == request.user.pk
    return show(request, tournament, "partner", entry=entry, asker=asker, is_own=is_own, form=form)


@require_POST
@event_page
def answer_invitation(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Accepts or declines a partner's place, as the partner or as a director."""
    with refusal_as_message(request):
        try:
            accepted = number_in(request.POST, "accept")
            declined = number_in(request.POST, "decline")
            if accepted:
                entry = partners.accept(request.user, tournament, accepted)
                messages.success(request, _("%(entry)s are partners.") % {"entry": entry.name})
            elif declined:
                partners.decline(request.user, tournament, declined)
                messages.success(request, _("The invitation is declined."))
        except (Forbidden, NotFound) as refusal:
            # A stale page, more likely than a stranger.
            messages.error(request, refusal.message)
    return redirect("tournaments:overview" if "own" in request.POST else "tournaments:entries", tournament.pk)
