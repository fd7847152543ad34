"""Refusals that services raise, and that pages, the API and sockets each show in their own way."""

from typing import Any

from django.db import InterfaceError, OperationalError
from django.utils.functional import Promise

# What a database that cannot be reached raises, and the code with which a socket then closes.
OUTAGES = (OperationalError, InterfaceError)
TRY_LATER = 1013


class Refusal(Exception):
    """The request was understood and turned down. `extra` travels beside the message in the API."""

    status = 400
    code = "invalid"

    def __init__(self, message: str | Promise, code: str | None = None, **extra: Any) -> None:
        super().__init__(str(message))
        self.message = str(message)
        self.code = code or self.code
        self.extra = extra
        self.headers: dict[str, str] = {}


class Forbidden(Refusal):
    """Whoever asks may not do this."""

    status = 403
    code = "forbidden"


class NotFound(Refusal):
    """There is no such thing, or none that the asker may see."""

    status = 404
    code = "not_found"


class Conflict(Refusal):
    """It does not fit how things now stand."""

    status = 409
    code = "conflict"


class TooLarge(Refusal):
    """What was sent passes a limit of size."""

    status = 413
    code = "too_large"


class TooMany(Refusal):
    """It was asked too often, and may be asked again after `retry_after` seconds."""

    status = 429
    code = "rate_limited"

    def __init__(self, message: str | Promise, retry_after: int = 60, code: str | None = None) -> None:
        super().__init__(message, code)
        self.retry_after = retry_after
        self.headers["Retry-After"] = str(retry_after)
