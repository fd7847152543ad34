"""What a program was told in a match that the record does not hold, and what it wrote after each message."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Call(NamedTuple):
    """One `act`: the time that it offered, and how many actions answered it. A fault has none."""

    time_left_ms: int
    actions: int


@dataclass(frozen=True)
class Trace:
    """One seat's match. With the record, it gives every message again.

    `written` has the log up to the first call, and then the log from each call on. None stands for a part that
    was dropped to keep within the limit.
    """

    seed: int = 0
    calls: Sequence[Call] = ()
    written: Sequence[str | None] = ()

    @property
    def log(self) -> str:
        """All that was kept of its log."""
        return "".join(filter(None, self.written))
