"""What each system can tell us of another process. Each reading raises OSError once the process has gone."""

import importlib.util
import mmap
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

    _seconds_at_last_look = 0.0

    def processor_seconds(self) -> float:
        return sum(self._read("cpu_times")[:2])

    def is_idle(self) -> bool:
        # Windows and macOS call a sleeping process running, so we go by whether it has computed at all.
        before = self._seconds_at_last_look
        self._seconds_at_last_look = self.processor_seconds()
        return self._seconds_at_last_look == before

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
