"""What each system can tell us of another process. Each reading raises OSError once the process has gone."""

import contextlib
import importlib.util
import mmap
import sys
import time
from pathlib import Path
from typing import Any

# Of one processor.
IDLE_SHARE = 0.05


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

    def resident_bytes(self) -> int:
        """The memory that it holds."""
        return 0


class LinuxGauge(Gauge):
    """Asks the kernel."""

    def processor_seconds(self) -> float:
        # What clock_getcpuclockid(3) gives: exact, and far quicker than reading /proc for each move.
        return time.clock_gettime(~self._pid << 3 | 2)

    def is_idle(self) -> bool:
        # Each thread counts: wasmtime's first sleeps while another, which reads its input, waits to run.
        threads = Path(f"/proc/{self._pid}/task").iterdir()
        after_names = ((thread / "stat").read_bytes().rpartition(b") ")[2] for thread in threads)
        return all(after_name.startswith((b"S", b"Z")) for after_name in after_names)

    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self._pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE


class PsutilGauge(Gauge):
    """Asks psutil, which a full installation has."""

    def __init__(self, pid: int) -> None:
        super().__init__(pid)
        self._used = 0.0
        self._read_at = time.perf_counter()
        self._share = 0.0
        # It counts from now, since Wine answers with the time of the process that asks.
        self._before = 0.0
        with contextlib.suppress(OSError):
            self._before = sum(self._read("cpu_times")[:2])

    def processor_seconds(self) -> float:
        used: float = sum(self._read("cpu_times")[:2]) - self._before
        now = time.perf_counter()
        self._share = (used - self._used) / max(now - self._read_at, 1e-6)
        self._used = used
        self._read_at = now
        return used

    def is_idle(self) -> bool:
        # Windows and macOS call a sleeping process running, so we go by its last two readings. macOS counts
        # nanoseconds, so there a program that only wakes to sleep again has always computed a little.
        return self._share < IDLE_SHARE

    def resident_bytes(self) -> int:
        return int(self._read("memory_info").rss)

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
    if importlib.util.find_spec("psutil"):
        return PsutilGauge(pid)
    return Gauge(pid)
