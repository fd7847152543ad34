"""Keeps the laptop from going to sleep while an event is under way. Its screen may still go dark."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from django.db import DatabaseError, connection
from wakepy import keep

from tournaments.models import Tournament

LOOK_SECONDS = 5
KEPT_AWAKE = "An event is under way, so this computer is kept awake. Leave its lid open."
MAY_SLEEP = "An event is under way, and this computer could not be kept awake. See that it does not sleep."


class Vigil:
    """Holds off sleep for as long as each look finds an event under way."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._hold: contextlib.ExitStack | None = None

    def look(self) -> None:
        """Begin or end, as the events now stand."""
        if not Tournament.objects.filter(status=Tournament.Status.RUNNING).exists():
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
