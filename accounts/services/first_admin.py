"""The link that makes a new site's administrator. It works only while there is none."""

from datetime import timedelta

from django.core import signing

from accounts.models import User

LIFETIME = timedelta(days=2)
PATH = "account/setup/"


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="accounts.services.first_admin", sep=".")


def is_needed() -> bool:
    """Whether the site has no administrator."""
    return not User.objects.filter(is_staff=True).exists()


def link() -> str | None:
    """A fresh link's path, or None if none is needed."""
    return f"/{PATH}{_signer().sign('admin')}/" if is_needed() else None


def opens(key: str) -> bool:
    """Whether a link with this key works now."""
    try:
        _signer().unsign(key, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return is_needed()
