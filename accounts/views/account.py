"""The account page, and the page that makes a new site's administrator."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.adapter import count_guess
from accounts.forms import CredentialsForm, ProfileForm
from accounts.models import Act, User
from accounts.services import door, first_admin
from accounts.services.account import delete_account, export_account, issue_token
from accounts.viewers import account_of, signed_in_guest
from core.feedback import refusal_as_message
from core.refusals import NotFound
from core.sent_twice import secret_of_sending

TOLD_TO_THE_ACCOUNT = (Act.Action.RENAME, Act.Action.HIDE, Act.Action.MUTE)
ACTS_SHOWN = 5


def _account_page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = account_of(request)
    context = {
        "profile": ProfileForm(instance=user),
        "keep": CredentialsForm(),
        "tokens": user.tokens.order_by("pk"),
        "blocks": user.blocks.select_related("blocked"),
        "acts": user.acts_on.in_force().filter(action__in=TOLD_TO_THE_ACCOUNT)[:ACTS_SHOWN],
    }
    return render(request, "accounts/account.html", {**context, **shown})


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """Show the account page, and save its details."""
    if request.method != "POST":
        return _account_page(request)
    form = ProfileForm(request.POST, instance=User.objects.get(pk=account_of(request).pk))
    if not form.is_valid():
        return _account_page(request, profile=form)
    user = form.save(commit=False)
    user.needs_name &= "display_name" not in form.changed_data
    user.save(update_fields=[*form.changed_data, "is_namesake", "needs_name"])
    user.emailaddress_set.exclude(email__iexact=user.email).delete()
    messages.success(request, _("Your details are saved."))
    return redirect("accounts:account")


@login_required
def keep(request: HttpRequest) -> HttpResponse:
    """Give a guest a username and password."""
    form = CredentialsForm(request.POST)
    user = account_of(request)
    # A refusal is shown at this address, so the browser may come back to it.
    if user.is_guest and request.method == "POST":
        if not form.is_valid():
            return _account_page(request, keep=form)
        with transaction.atomic():
            door.admit(request)
            form.give_to(user)
        update_session_auth_hash(request, user)
        messages.success(request, _("The account is yours. You can now sign in on any device."))
    return redirect("accounts:account")


@never_cache
@login_required
def new_token(request: HttpRequest) -> HttpResponse:
    """Make a token, and show it this once. The browser stays at this address, and may come back to it."""
    if request.method != "POST":
        return redirect("accounts:account")
    with refusal_as_message(request):
        user = account_of(request)
        token = issue_token(
            user, request.POST.get("name", ""), secret_of_sending(request, f"token/{user.pk}")
        )
        return _account_page(request, token=token)
    return redirect("accounts:account")


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    """Revoke one of the account's tokens."""
    account_of(request).tokens.filter(pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("accounts:account")


@never_cache
@login_required
def export(request: HttpRequest) -> HttpResponse:
    """Download all that the site holds about the account."""
    download = {"Content-Disposition": 'attachment; filename="pushtable-account.json"'}
    return JsonResponse(export_account(account_of(request)), headers=download)


@require_POST
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    """Delete the account, given its password."""
    user = account_of(request)
    count_guess(request, user.username)
    if user.has_usable_password() and not user.check_password(request.POST.get("password", "")):
        messages.error(request, _("That is not your password, so nothing was deleted."))
        return redirect("accounts:account")
    with refusal_as_message(request):
        delete_account(User.objects.get(pk=user.pk))
        logout(request)
        messages.success(request, _("Your account is deleted. Results stay, without your name."))
        return redirect("home")
    return redirect("accounts:account")


@never_cache
def set_up(request: HttpRequest, key: str) -> HttpResponse:
    """Make a new site's first administrator. A guest's own account becomes it, so that they lose nothing."""
    form = CredentialsForm(request.POST or None, for_administrator=True)
    with transaction.atomic():
        if not first_admin.opens(key):
            raise NotFound(
                _(
                    "This link has been used or has lapsed. A site with no administrator prints a new one when it starts."
                )
            )
        if not form.is_valid():
            return render(request, "accounts/set_up.html", {"form": form})
        guest = signed_in_guest(request)
        user = guest or User()
        user.is_staff = True
        user.is_superuser = True
        form.give_to(user)
    if guest:
        update_session_auth_hash(request, user)
    else:
        login(request, user)
    messages.success(request, _("You are this site's administrator."))
    return redirect("home")
