"""Tries the sandbox before anybody's code is trusted to it."""

import functools
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .command import HERE, Unavailable, command, package_folder, run_briefly
from .inside import CONFINED

MEMORY_BYTES = 256 << 20


@dataclass(frozen=True)
class Status:
    """Whether one kind of upload can be run on this machine, and if not, why."""

    holds: bool
    reason: str = ""


def status() -> Status:
    """Whether Python uploads may be run here. Only success is remembered: a failure may be a passing one."""
    try:
        _try_sandbox()
    except (Unavailable, OSError) as error:
        return Status(False, str(error))
    return Status(True)


def wasm_status() -> Status:
    """Whether WebAssembly may be run here. It needs nothing of the system."""
    if sys.maxsize < 2**32:
        return Status(False, "WebAssembly needs a 64-bit Python")
    if not package_folder("wasmtime"):
        return Status(False, "WebAssembly needs wasmtime (pip install wasmtime)")
    return Status(True)


@functools.cache
def _try_sandbox() -> None:
    with tempfile.TemporaryDirectory(prefix="pushtable-trial-") as scratch:
        folder = Path(scratch, "bot")
        folder.mkdir()
        Path(scratch, "canary").write_bytes(b"outside the bot's folder")
        shutil.copy(HERE / "inside" / "probe.py", folder)
        lines = run_briefly(command(folder, "probe.py", MEMORY_BYTES))
    if lines != [CONFINED.decode(), "tried"]:
        raise Unavailable(f"a trial bot was able to {', '.join(lines[1:-1]) or 'skip its trial'}")
