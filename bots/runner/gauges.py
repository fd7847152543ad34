"""What each system can tell us of another process. Each reading raises OSError once the process has gone."""

import importlib.util
import sys
import time
from pathlib import Path
from typing import Any


class Gauge:
    """Sees nothing, so a bot is charged for all the time that we wait for it. The kit has this outside Linux."""

    def __init__(self, pid: int) -> None:
        self._pid = pid

    def processor_seconds(self) -> float:
        """The processor time that it has used."""
        return 0

    def is_idle(self) -> bool:
        """Whether it is neither running nor waiting for a processor."""
        return True


class LinuxGauge(Gauge):
    """Asks the kernel."""

    def processor_seconds(self) -> float:
        # What clock_getcpuclockid(3) gives: exact, and far quicker than reading /proc for each move.
        return time.clock_gettime(~self._pid << 3 | 2)

    def is_idle(self) -> bool:
        after_name = Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b") ")[2]
        return after_name.startswith((b"S", b"Z"))


class PsutilGauge(Gauge):
    """Asks psutil, which a full installation has."""

    def processor_seconds(self) -> float:
        return sum(self._read("cpu_times")[:2])

    def is_idle(self) -> bool:
        return self._read("status") in ("sleeping", "zombie")

    def _read(self, name: str) -> Any:
        import psutil

        try:
            return getattr(psutil.Process(self._pid), name)()
        except psutil.Error as error:
            raise OSError(error) from None


def gauge_for(pid: int) -> Gauge:
    """The best gauge that this machine has."""
    if sys.platform == "linux":
        return LinuxGauge(pid)
    # To psutil, a process that sleeps on Windows is running, and so would never run out of time.
    if sys.platform != "win32" and importlib.util.find_spec("psutil"):
        return PsutilGauge(pid)
    return Gauge(pid)
