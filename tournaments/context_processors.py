"""What every page is given of events."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from tournaments.services import calls


def own_calls(request: HttpRequest) -> dict[str, Any]:
    """`own_calls` is empty for a visitor, and costs someone with nothing to wait for one query."""
    return {"own_calls": SimpleLazyObject(lambda: _for_page(request))}


def _for_page(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    if user is None or user.pk is None or "X-Live-Refresh" in request.headers:
        return {}
    expected = calls.may_be_called(user.pk)
    return {"data": {"expected": expected, "calls": calls.deliver(user.pk) if expected else []}}
