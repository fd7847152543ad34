"""Small helpers that every app's routes use."""

from typing import Any

from rest_framework import serializers


class Shape(serializers.Serializer[Any]):
    pass


def checked(shape: type[serializers.Serializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    serializer = shape(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
