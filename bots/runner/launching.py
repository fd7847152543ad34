"""Starts a bot's program so that neither it nor its children outlive us."""

import contextlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .pipes import Child

# Leads the program's process group, and kills it when our end of its input closes, as it does under kill -9.
GUARD = ["/bin/sh", "-c", "read _; kill -s KILL 0"]


@dataclass(frozen=True)
class Launch:
    """How to start a bot's program. `sources` is the folder of its Python, if it has any."""

    arguments: list[str]
    folder: Path | None = None
    environment: dict[str, str] | None = None
    sandboxed: bool = False
    sources: Path | None = None


def start(launch: Launch, cleanup: contextlib.ExitStack) -> Child:
    """The running program, which Ctrl-C does not reach. Closing `cleanup` ends it. Raises OSError."""
    if sys.platform == "win32":
        from .windows_jobs import job_around

        child = _open(launch, cleanup, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
        cleanup.enter_context(job_around(child.pid))
        return child
    if launch.sandboxed:  # it can have no children, and the kernel ends it with us
        return _open(launch, cleanup, start_new_session=True)
    nowhere = subprocess.DEVNULL
    guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0)
    return _open(launch, cleanup, process_group=cleanup.enter_context(guard).pid)


def _open(launch: Launch, cleanup: contextlib.ExitStack, **grouping: Any) -> Child:
    child = subprocess.Popen(
        launch.arguments,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=launch.folder,
        env=launch.environment,
        **grouping,
    )
    cleanup.enter_context(child)
    cleanup.callback(child.kill)
    return child
