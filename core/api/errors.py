"""Every API error has one shape: `{"detail", "code", "fields"}`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from core.refusals import Refusal, TooLarge
from core.text import shortened

# An error may quote what was sent, and must not grow with it.
MOST_FAULTS = 30
PATH_LENGTH = 100
FAULT_LENGTH = 300
DETAIL_LENGTH = 1000


class ErrorSerializer(serializers.Serializer[Any]):
    """Why a request was refused."""

    detail = serializers.CharField(help_text="What was wrong, in words for a person.")
    code = serializers.CharField(help_text="A stable name for the kind of error.")
    fields = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The faults of each field at fault, by its dotted path.",
    )


def error_body(detail: str, code: str, fields: dict[str, list[str]] | None = None) -> dict[str, Any]:
    """An error in the API's one shape."""
    return {"detail": shortened(str(detail), DETAIL_LENGTH), "code": code, "fields": fields or {}}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer a refusal or one of the framework's errors. Anything else is left to become a 500."""
    if isinstance(error, RequestDataTooBig):
        error = TooLarge(_("The request is too large."))
    elif isinstance(error, SuspiciousOperation):
        error = Refusal(str(error))
    if isinstance(error, Refusal):
        body = {**error.extra, **error_body(error.message, error.code)}
        return Response(body, status=error.status, headers=error.headers)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields: dict[str, list[str]] = {}
        for path, fault in islice(_faults(error.detail, ()), MOST_FAULTS):
            fields.setdefault(shortened(path, PATH_LENGTH), []).append(shortened(fault, FAULT_LENGTH))
        detail = " ".join(f"{path}: {faults[0]}" if path else faults[0] for path, faults in fields.items())
        fields.pop("", None)
        response.data = error_body(detail, "invalid", fields)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail, getattr(detail, "code", None) or "error")
    return response


def describe(error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and body that a refusal would have over HTTP, for a socket."""
    response = handle_exception(error, {})
    assert response
    return response.status_code, response.data


def _faults(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _faults(inner, path if key == "non_field_errors" else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _faults(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield ".".join(path), str(detail)
