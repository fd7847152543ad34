"""Keeps the laptop from going to sleep while an event is under way. Its screen may still go dark."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from datetime import timedelta

from django.db import DatabaseError, connection
from django.utils import timezone
from wakepy import keep

from tournaments.models import AuditLine, Pairing, Tournament

LOOK_SECONDS = 5
# A league runs for months, and a night that nobody ended runs for ever.
QUIET_AFTER = timedelta(hours=4)
KEPT_AWAKE = "An event is under way, so this computer is kept awake. Leave its lid open."
MAY_SLEEP = "An event is under way, and this computer could not be kept awake. See that it does not sleep."


def is_event_under_way() -> bool:
    """Whether a running event has lately had a line in its log, a result or a new table."""
    lately = timezone.now() - QUIET_AFTER
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    pairings = Pairing.objects.filter(tournament__in=running)
    return (
        AuditLine.objects.filter(tournament__in=running, at__gt=lately).exists()
        or pairings.filter(finished_at__gt=lately).exists()
        or pairings.filter(table__created_at__gt=lately).exists()
    )


class Vigil:
    """Holds off sleep for as long as each look finds an event under way."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._hold: contextlib.ExitStack | None = None

    def look(self) -> None:
        """Begin or end, as the events now stand."""
        if not is_event_under_way():
            self.end()
        elif self._hold is None:
            self._hold = contextlib.ExitStack()
            mode = self._hold.enter_context(keep.running(on_fail="pass"))
            self._say(KEPT_AWAKE if mode.active else MAY_SLEEP)

    def end(self) -> None:
        """Let the computer sleep again."""
        if self._hold is not None:
            self._hold.close()
            self._hold = None


@contextlib.contextmanager
def awake_during_events(say: Callable[[str], None]) -> Iterator[None]:
    """Keeps a vigil during the block, on a thread, so that a slow database delays no restart."""
    ended = threading.Event()

    def watch() -> None:
        vigil = Vigil(say)
        try:
            while not ended.is_set():
                with contextlib.closing(connection), contextlib.suppress(DatabaseError):
                    vigil.look()
                ended.wait(LOOK_SECONDS)
        finally:
            vigil.end()

    threading.Thread(target=watch, name="vigil").start()
    try:
        yield
    finally:
        ended.set()
