"""How allauth's sign-in pages behave here."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.moderation import suspensions
from accounts.services import door, names
from core.addresses import public_url
from core.ratelimit import address_of, forgive, spend
from core.refusals import Refusal
from core.text import tidy, visible

logger = logging.getLogger(__name__)


def count_guess(request: HttpRequest, name: str) -> str:
    """Count one try at a password. Gives the key to forgive if it was right."""
    name = name.casefold()
    address = address_of(request)
    spend(f"sign-in:{address}:{name}", limits.SIGN_INS_PER_NAME_AND_ADDRESS, 300)
    spend(f"sign-in-from:{address}", limits.SIGN_INS_PER_ADDRESS, 300)
    spend(f"sign-in-as:{name}", limits.SIGN_INS_PER_NAME, 300)
    return f"sign-in:{address}:{name}"


@contextmanager
def as_field_error() -> Iterator[None]:
    """Turn a service's refusal into the error of the field that is being cleaned."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(refusal.message) from None


class Adapter(DefaultAccountAdapter):
    """Adds this site's limits and links to allauth."""

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Check a password, counting the try."""
        key = count_guess(request, credentials.get("username", ""))
        user = super().authenticate(request, **credentials)
        if user is None:
            renamed = names.formerly_called(credentials.get("username", ""))
            if renamed:
                user = super().authenticate(request, **{**credentials, "username": renamed.username})
        if user:
            forgive(key)
        return user

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Refuse a new username that is ill formed or, unless `shallow`, that passes for another or is reserved."""
        if len(username) > limits.NAME_LENGTH:
            raise ValidationError(
                _("A username may have at most %(most)d characters.") % {"most": limits.NAME_LENGTH}
            )
        if visible(username) != tidy(username):
            raise ValidationError(_("A username may not hold invisible characters."))
        username = super().clean_username(username, shallow)
        if not shallow:
            with as_field_error():
                names.refuse_reserved_username(username)
                names.refuse_taken_username(username)
        return username

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """Tell a suspended person why. They have just given their password."""
        suspension = suspensions.suspension_of(user.pk)
        if suspension is None:
            return super().respond_user_inactive(request, user)
        return render(request, "account/suspended.html", {"suspension": suspension}, status=403)

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Whether this browser may make an account."""
        return door.may_sign_up(request)

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Store a new account, and use up the invitation that let it in."""
        door.admit(request)
        return super().save_user(request, user, form, commit)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        """Go back to the account page."""
        return reverse("accounts:account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        """The link for the e-mail, on the site's public address."""
        # allauth would name whatever host the request did, and anyone may ask for this e-mail.
        return public_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def new_user(self, request: HttpRequest) -> User:
        """A blank account, counted against the address that asks."""
        spend(f"sign-up:{address_of(request)}", limits.SIGN_UPS_PER_ADDRESS_PER_HOUR, 3600)
        return super().new_user(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Send in the recipient's language and within their limit, and say so if it fails."""
        spend(f"email:{email.casefold()}", limits.EMAILS_PER_RECIPIENT_PER_HOUR, 3600)
        # Failing all else, the recipient is most likely the one who asks.
        language = getattr(context.get("user"), "mail_language", "") or translation.get_language()
        try:
            with translation.override(language):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("The mail server refused a message: %s", error)
            raise Refusal(
                _("The e-mail could not be sent. Ask the site's administrator for a link.")
            ) from None

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Show allauth's messages, except the one for signing in."""
        # The header already says who is signed in.
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **kwargs)
