"""What a person can do with their own account."""

from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import limits
from accounts.models import ApiToken, User
from accounts.models.token import digest_of
from accounts.signals import account_deleting, account_exporting
from core.languages import is_spoken
from core.refusals import Refusal
from core.text import visible


def issue_token(user: User, name: str, token: str | None = None) -> str:
    """Make an API token, and return the only copy of it. Given the same `token` twice, it makes one."""
    if token and user.tokens.filter(digest=digest_of(token)).exists():
        return token
    if user.tokens.count() >= limits.TOKENS:
        raise Refusal(_("You have %(most)d tokens. Revoke one first.") % {"most": limits.TOKENS})
    return ApiToken.issue(user, visible(name[: limits.TOKEN_NAME_LENGTH]) or _("Token"), token)


def revoke_tokens(user: User) -> str:
    """Revoke all of an account's tokens. Gives a sentence that says so, or nothing if it had none."""
    count = user.tokens.all().delete()[0]
    sentence = ngettext(
        "The account's API token is revoked. Make a new one on the account page.",
        "The account's %(count)d API tokens are revoked. Make new ones on the account page.",
        count,
    )
    return sentence % {"count": count} if count else ""


def check_language(code: str) -> None:
    """Refuse a code that is neither one of the site's languages nor empty."""
    if code and not is_spoken(code):
        codes = ", ".join(spoken for spoken, _name in settings.LANGUAGES)
        raise Refusal(_("The language must be one of: %(codes)s.") % {"codes": codes})


def set_language(user: User, code: str) -> None:
    """Keep a person's choice of language. An empty code leaves it to each browser."""
    check_language(code)
    user.language = code
    user.save(update_fields=["language"])


def export_account(user: User) -> dict[str, Any]:
    """All that the site holds about a person, ready for JSON."""
    export = {
        "account": {
            "username": user.username,
            "name": user.name,
            "email": user.email,
            "language": user.language,
            "joined_at": user.date_joined.isoformat(),
            "tokens": [token.name for token in user.tokens.all()],
            "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
            "reports": [{"about": report.label, "reason": report.reason} for report in user.reports.all()],
        }
    }
    account_exporting.send(User, user=user, export=export)
    return export


@transaction.atomic
def delete_account(user: User) -> None:
    """Delete an account. Its results stay, with no name on them."""
    # With none left, the link that made the first would work again.
    if user.is_staff and not User.objects.filter(is_staff=True, is_active=True).exclude(pk=user.pk).exists():
        raise Refusal(
            _("You are the only administrator. First make another, with “pushtable adduser --admin”.")
        )
    account_deleting.send(User, user=user)
    user.delete()


def password_reset_path(user: User) -> str:
    """A link with which the user can choose a new password, once."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})
