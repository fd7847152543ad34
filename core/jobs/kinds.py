"""The queues, and what is known of each kind of job."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from core.jobs.lease import Run

SCORING = "scoring"
LIVE = "live"
MATCHES = "matches"
# The queues that an operator names.
QUEUES = (SCORING, LIVE, MATCHES)
# Live work that nobody sits waiting for. Whoever serves LIVE takes from this too, turn about.
UNATTENDED = "unattended"

Handler = Callable[["Run"], None]
GiveUp = Callable[[dict[str, Any]], None]


@dataclass(frozen=True)
class Kind:
    """One kind of job, as `@job` declared it."""

    name: str
    handler: Handler
    queue: str
    lease: timedelta
    attempts: int
    gave_up: GiveUp | None
    patience: timedelta
    at_once: int


KINDS: dict[str, Kind] = {}


def kinds_in_slot(queue: str) -> list[Kind]:
    """The kinds on this queue that take turns in a worker's one slot."""
    return [kind for kind in KINDS.values() if kind.queue == queue and not kind.at_once]
