"""Times a bot fairly on a busy machine.

A bot is charged for the processor time that it uses, on its turn or off it, and for sleeping while we
wait for it. It is not charged for time that it spends ready to run while other processes do.
"""

import contextlib
import random

from core.system.gauges import gauge_for

# A machine that gives a bot less than a twentieth of a processor for minutes is not fit to judge it.
STARVED_FACTOR = 20
_chance = random.SystemRandom()


class Stopwatch:
    """Says what one process owes, lap by lap."""

    def __init__(self, pid: int) -> None:
        self._gauge = gauge_for(pid)
        self._processor_seconds = 0.0

    @staticmethod
    def next_tick() -> float:
        """Seconds until the next look. It varies, so that a bot cannot be awake for just those moments."""
        return _chance.uniform(0.01, 0.03)

    def lap(self, waited: float = 0) -> float:
        """The charge since the last lap, in which we `waited` that long for a reply that did not come."""
        before = self._processor_seconds
        idle = False
        with contextlib.suppress(OSError):  # it has just ended, which its pipe will tell
            self._processor_seconds = self._gauge.processor_seconds()
            idle = waited > 0 and self._gauge.is_idle()
        return max(self._processor_seconds - before, waited if idle else 0)

    def since_lap(self) -> float:
        """The processor time that its next lap will be charged, so far."""
        try:
            return self._gauge.processor_seconds() - self._processor_seconds
        except OSError:
            return 0
