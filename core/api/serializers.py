"""The bases of every serializer. They check sizes before anything else."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.db.models import Model
from rest_framework import serializers

M = TypeVar("M", bound=Model)


class SizesFirst:
    """Refuses a list or text past its `max_length` unread. The framework would first validate all of it."""

    fields: Any

    def to_internal_value(self, data: Any) -> Any:
        """Check every field's size, and only then its content."""
        if isinstance(data, Mapping):
            faults = {}
            for name, field in self.fields.items():
                if not field.read_only and (fault := _oversize(field, field.get_value(data))):
                    faults[name] = fault
            if faults:
                raise serializers.ValidationError(faults)
        return super().to_internal_value(data)  # type: ignore[misc]


class Shape(SizesFirst, serializers.Serializer[Any]):  # type: ignore[misc, unused-ignore]
    """The base of a serializer that has no model."""


class ModelShape(SizesFirst, serializers.ModelSerializer[M]):  # type: ignore[misc, unused-ignore]
    """The base of a model's serializer."""


def checked(shape: type[serializers.Serializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    """The validated data, or a ValidationError."""
    serializer = shape(data=data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _oversize(field: Any, value: Any) -> Any:
    """The first fault of size in `value`, in the form of the framework's errors, or None."""
    if isinstance(field, serializers.CharField) and isinstance(value, str):
        return _too_long(field, value.strip() if field.trim_whitespace else value)
    if isinstance(field, serializers.ListField | serializers.ListSerializer) and isinstance(value, list):
        if fault := _too_long(field, value):
            return fault
        for index, item in enumerate(value):
            if fault := _oversize(field.child, item):
                return {index: fault}
    return None


def _too_long(field: Any, value: str | list[Any]) -> list[str] | None:
    if field.max_length is None or len(value) <= field.max_length:
        return None
    return [field.error_messages["max_length"].format(max_length=field.max_length)]
