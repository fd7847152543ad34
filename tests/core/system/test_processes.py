"""Children end with their parent. tests/windows shows the same of Windows' jobs."""

import contextlib
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from core.system import gauges, processes
from tests.support.server import ROOT, is_alive, wait_for

WAITER = "import time; time.sleep(600)"
WITH_A_CHILD = f"""
import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", {WAITER!r}])
print(child.pid, flush=True)
child.wait()
"""
PARENT = f"""
import contextlib, sys
from core.system.processes import start_child
with contextlib.ExitStack() as cleanup:
    start_child([sys.executable, "-c", {WITH_A_CHILD!r}], cleanup)
    sys.stdin.read()
"""


@pytest.mark.parametrize("is_killed", [True, False])
def test_a_child_and_its_children_end_however_the_parent_does(is_killed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], cwd=ROOT, **pipes) as parent:
        grandchild = psutil.Process(int(parent.stdout.readline()))
        family = psutil.Process(parent.pid).children(recursive=True)
        assert grandchild in family
        if is_killed:
            parent.kill()
    wait_for(lambda: not any(map(is_alive, family)), "them all to end")


def test_a_program_that_is_not_there_leaves_no_keeper():
    before = psutil.Process().children()
    with pytest.raises(FileNotFoundError), contextlib.ExitStack() as cleanup:
        processes.start_child(["no-such-program"], cleanup)
    assert set(psutil.Process().children()) <= set(before)


def test_a_windows_command_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    typed = r'"C:\Program Files\node.exe" bots\mine.js'
    assert processes.split_command(typed) == [r"C:\Program Files\node.exe", r"bots\mine.js"]


@pytest.mark.parametrize(("used", "is_idle"), [(0, True), (0.000_04, True), (0.015, False)])
def test_a_bot_that_wakes_only_to_sleep_again_is_idle_by_macos_s_fine_clock(used, is_idle, monkeypatch):
    """`used` is its processor time in each look of 20 ms."""
    looks = iter(range(10))
    readings = iter(range(10))
    monkeypatch.setattr(gauges, "time", SimpleNamespace(perf_counter=lambda: 0.02 * next(looks)))
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda process: (1 + used * next(readings), 0))
    gauge = gauges.PsutilGauge(psutil.Process().pid)
    gauge.processor_seconds()
    gauge.processor_seconds()
    assert gauge.is_idle() == is_idle


@pytest.mark.parametrize("gauge", [gauges.LinuxGauge, gauges.PsutilGauge])
def test_a_gauge_reads_a_process_until_it_has_gone(gauge):
    with contextlib.ExitStack() as cleanup:
        reader = gauge(processes.start_child([sys.executable, "-c", "while True: pass"], cleanup).pid)
        wait_for(lambda: reader.resident_bytes() > 1 << 20 and reader.processor_seconds() > 0)
    with pytest.raises(OSError):
        reader.resident_bytes()
