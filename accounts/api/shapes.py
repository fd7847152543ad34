"""Small helpers that every app's routes use."""

from typing import Any

from rest_framework import serializers

from accounts.models import User


class Shape(serializers.Serializer[Any]):
    pass


def checked(shape: type[serializers.Serializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    serializer = shape(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def account_of(request: Any) -> User:
    """For a view that is reached only when signed in."""
    assert isinstance(request.user, User)
    return request.user
