"""Starts a bot's program so that neither it nor its children outlive us."""

import contextlib
import subprocess
from dataclasses import dataclass
from pathlib import Path

from core.system.processes import Child, start_child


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
    return start_child(
        launch.arguments,
        cleanup,
        launch.environment,
        ends_with_us=launch.sandboxed,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=launch.folder,
    )
