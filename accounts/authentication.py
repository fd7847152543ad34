"""Signing in to the API with a token."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import ApiToken, User
from accounts.models.token import digest_of
from accounts.moderation import suspensions
from core import languages


def find_token(token: str) -> ApiToken | None:
    """The stored token, if it exists and its account is active."""
    return (
        ApiToken.objects.select_related("user").filter(digest=digest_of(token), user__is_active=True).first()
    )


class TokenAuthentication(authentication.TokenAuthentication):
    """`Authorization: Token …`, checked against the stored digests."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        """Sign in, and answer in the account's language."""
        found = super().authenticate(request)
        if found and found[0].language:
            languages.speak(request._request, found[0])
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        """The token's account and the token, or a 401."""
        token = find_token(key)
        if token is None:
            owner = User.objects.filter(tokens__digest=digest_of(key)).first()
            suspension = owner and suspensions.suspension_of(owner.pk)
            if suspension:
                raise AuthenticationFailed(suspensions.explain(suspension), code="suspended")
            raise AuthenticationFailed(_("That token is unknown or has been revoked."))
        return token.user, token


class TokenScheme(OpenApiAuthenticationExtension):
    """Describes the token to the OpenAPI schema."""

    target_class = "accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        """The header that carries it."""
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token YOUR_TOKEN`",
        }
