"""A line on the terminal that says how far a long command has got."""

import shutil
import sys
import time
from collections.abc import Callable
from typing import Self

REDRAW_SECONDS = 0.1


class Progress:
    """Draws on standard error, and only if that is a terminal. It leaves nothing behind."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._visible = sys.stderr.isatty()
        self._began = time.monotonic()
        self._drawn_at = 0.0
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._draw("")

    def show(self, done: int, note: Callable[[], str]) -> None:
        """Say that `done` are done, and how it stands."""
        now = time.monotonic()
        if not self._visible or now < self._drawn_at + REDRAW_SECONDS:
            return
        self._drawn_at = now
        minutes, seconds = divmod(round((now - self._began) / done * (self._total - done)), 60)
        self._draw(f"{done:,} of {self._total:,}, {minutes}:{seconds:02} to go. {note()}")

    def write(self, text: str) -> None:
        """Print a message that stays, above the line."""
        self._draw("")
        print(text, file=sys.stderr)

    def _draw(self, line: str) -> None:
        if line or self._width:
            line = line[: shutil.get_terminal_size().columns - 1]
            print(f"\r{' ' * self._width}\r{line}", end="", file=sys.stderr, flush=True)
            self._width = len(line)
