"""A first shuffle's secret, promised before its table exists, so that a browser's value can come with the form."""

import secrets

from django.core import signing
from django.utils.crypto import salted_hmac

from core.ratelimit import spend
from core.refusals import TooMany
from engine import fairness

LIFETIME_SECONDS = 24 * 3600
SALT = "games.promises"


def new_promise() -> tuple[str, str]:
    """A token for a form to carry, and the commitment to the secret that it stands for."""
    nonce = secrets.token_hex(16)
    return signing.TimestampSigner(salt=SALT).sign(nonce), fairness.commitment_to(_secret_of(nonce))


def redeem(token: str) -> str | None:
    """The promised secret, or None. It is given only once, since a record reveals it."""
    try:
        nonce = signing.TimestampSigner(salt=SALT).unsign(token, max_age=LIFETIME_SECONDS)
        spend(f"promise:{nonce}", 1, LIFETIME_SECONDS)
    except (signing.BadSignature, TooMany):
        return None
    return _secret_of(nonce)


def _secret_of(nonce: str) -> str:
    return salted_hmac(f"{SALT}/secret", nonce, algorithm="sha256").hexdigest()
