"""The kinds of job, each with its handler, queue, lease and attempt limit."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from core.jobs.lease import Run

SCORING = "scoring"
LIVE = "live"
MATCHES = "matches"
QUEUES = (SCORING, LIVE, MATCHES)

Handler = Callable[[Run], None]
GiveUp = Callable[[dict[str, Any]], None]


@dataclass(frozen=True)
class Kind:
    handler: Handler
    queue: str
    lease: timedelta
    attempts: int
    gave_up: GiveUp | None


KINDS: dict[str, Kind] = {}


def job(
    kind: str, *, queue: str, lease: float = 60, attempts: int = 5, gave_up: GiveUp | None = None
) -> Callable[[Handler], Handler]:
    """Register the handler of `kind`. It may run more than once for one job, so it must be idempotent.

    `lease` is the seconds after which a silent worker is taken for dead. `gave_up` is called with the
    payload when the last attempt has failed.
    """

    def register(handler: Handler) -> Handler:
        KINDS[kind] = Kind(handler, queue, timedelta(seconds=lease), attempts, gave_up)
        return handler

    return register
