"""Times a bot fairly on a busy machine.

A bot is charged for the processor time that it uses, on its turn or off it, and for sleeping while we
wait for it. It is not charged for time that it spends ready to run while other processes do.
"""

import contextlib
import random
import sys
import time

import psutil

_IDLE = (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
_chance = random.SystemRandom()


class Stopwatch:
    """Says what one process owes, lap by lap."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._processor_seconds = 0.0

    @staticmethod
    def next_tick() -> float:
        """Seconds until the next look. It varies, so that a bot cannot be awake for just those moments."""
        return _chance.uniform(0.01, 0.03)

    def lap(self, waited: float = 0) -> float:
        """The charge since the last lap, in which we `waited` that long for a reply that did not come."""
        before = self._processor_seconds
        idle = False
        with contextlib.suppress(psutil.Error, OSError):  # it has just ended, which its pipe will tell
            self._processor_seconds = self._read_processor_clock()
            idle = waited > 0 and self._process.status() in _IDLE
        return max(self._processor_seconds - before, waited if idle else 0)

    def since_lap(self) -> float:
        """The processor time that its next lap will be charged, so far."""
        try:
            return self._read_processor_clock() - self._processor_seconds
        except (psutil.Error, OSError):
            return 0

    def _read_processor_clock(self) -> float:
        if sys.platform == "linux":
            # What clock_getcpuclockid(3) gives: exact, and far quicker than reading /proc for each move.
            return time.clock_gettime(~self._process.pid << 3 | 2)
        return sum(self._process.cpu_times()[:2])
