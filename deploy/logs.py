"""Log lines, plain or as JSON, with anything secret struck out."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

# The site never logs these on purpose, but an error can quote an address, a row or a connection string.
SECRETS = re.compile(
    r"""
    (?<=["'])(?:JK|[A2-9TJQK][CDHS])(?=\\?["'])      # a card
    | \b[0-9a-f]{64}\b                               # a token, or the secret of a shuffle
    | (?<=key=)[\w-]+
    | (?:(?<=/sheets/)|(?<=/setup/)|(?<=/join/)|(?<=/key/)|(?<=/invitations/))[\w.-]{12,}
    | (?<=://)[^\s/@]*:[^\s/@]+(?=@)                 # a password in a URL
    """,
    re.VERBOSE,
)

requests = logging.getLogger("pushtable.requests")


def struck_out(text: str) -> str:
    return SECRETS.sub("[hidden]", text)


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return struck_out(super().format(record))


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": struck_out(record.getMessage()),
            **getattr(record, "figures", {}),
        }
        if record.exc_info:
            line["traceback"] = struck_out(self.formatException(record.exc_info))
        return json.dumps(line)


def log_requests(respond: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Middleware. It logs a request's route and not its address, which may hold a key."""

    def logged(request: Any) -> Any:
        began = time.monotonic()
        response = respond(request)
        route = request.resolver_match.route if request.resolver_match else None
        took = round(1000 * (time.monotonic() - began))
        requests.info(
            "request",
            extra={
                "figures": {
                    "method": request.method,
                    "route": route,
                    "status": response.status_code,
                    "ms": took,
                }
            },
        )
        return response

    return logged
