"""How allauth's sign-in pages behave here."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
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


class Adapter(DefaultAccountAdapter):
    """Adds this site's limits and links to allauth."""

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Check a password, counting the try."""
        key = count_guess(request, credentials.get("username", ""))
        user = super().authenticate(request, **credentials)
        if user:
            forgive(key)
        return user

    def clean_username(self, username: str, shallow: bool = False) -> str:
        """Refuse a new username that is too long or holds anything invisible."""
        if len(username) > limits.NAME_LENGTH:
            raise ValidationError(
                _("A username may have at most %(most)d characters.") % {"most": limits.NAME_LENGTH}
            )
        if visible(username) != tidy(username):
            raise ValidationError(_("A username may not hold invisible characters."))
        return super().clean_username(username, shallow)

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
        """Send within the recipient's limit, and say so if it fails."""
        spend(f"email:{email.casefold()}", limits.EMAILS_PER_RECIPIENT_PER_HOUR, 3600)
        try:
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
