"""Windows sends no signals, yet a worker is asked before it is killed."""

import pytest

from tests.windows import wine

pytestmark = pytest.mark.windows

CHILD = """
import signal, sys, time
from core.system.processes import hear_stop_requests
signal.signal(signal.SIGTERM, lambda *_: sys.exit(7))
hear_stop_requests()
while True:
    time.sleep(0.05)
"""
PARENT = f"""
import contextlib, sys, time
from core.system import processes, windows
with contextlib.ExitStack() as cleanup:
    child = processes.start_child([sys.executable, "-c", {CHILD!r}], cleanup)
    while child.poll() is None and not windows.request_stop(child.pid):
        time.sleep(0.05)
    print(child.wait())
"""


def test_a_request_to_stop_arrives_as_sigterm(scripts):
    assert wine.run(scripts / "python.exe", "-c", PARENT, folder=wine.ROOT) == "7\n"
