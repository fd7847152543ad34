"""Whoever is asking: an account, or nobody."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import User

Viewer = User | AnonymousUser


def account_of(request: HttpRequest) -> User:
    """The account behind a view that is reached only when signed in."""
    assert isinstance(request.user, User)
    return request.user
