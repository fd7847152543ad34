"""What happened, and how much of it each seat may know."""

from collections.abc import Iterable
from typing import Any

Event = dict[str, Any]

# Face-down cards travel only under this key, by the seat that sees them.
PRIVATE = "private"


def seen_by(seat: int | None, events: Iterable[Event]) -> list[Event]:
    """The events as one seat saw them, or a spectator if `seat` is None."""
    seen = []
    for event in events:
        if PRIVATE in event:
            private = event[PRIVATE]
            event = {**event, **private.get(seat, {})}
            del event[PRIVATE]
        seen.append(event)
    return seen
