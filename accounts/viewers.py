"""Whoever is asking: an account, or nobody."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.models import User

Viewer = User | AnonymousUser


def account_of(request: HttpRequest) -> User:
    """The account behind a view that is reached only when signed in."""
    assert isinstance(request.user, User)
    return request.user


def signed_in_guest(request: HttpRequest) -> User | None:
    """The guest who is signed in, and who would be lost if this browser signed in as anyone else."""
    return request.user if isinstance(request.user, User) and request.user.is_guest else None
