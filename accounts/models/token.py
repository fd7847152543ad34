"""The tokens with which programs sign in."""

import hashlib
import secrets

from django.conf import settings
from django.db import models

from accounts.models.user import User


def digest_of(token: str) -> str:
    """What is stored in place of a token."""
    # A token has 256 random bits, so a fast hash hides it as well as a slow one.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class ApiToken(models.Model):
    """A program's key to an account."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str, token: str | None = None) -> str:
        """Make a token and return it. Only its digest is kept."""
        token = token or secrets.token_hex(32)
        cls.objects.create(user=user, name=name, digest=digest_of(token))
        return token
