"""The site's own processes, as a supervisor runs them."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from deploy.launch.supervisor import Program

CODE_FOLDER = Path(__file__).parents[2]


def default_match_workers() -> int:
    """Half the cores, so that a laptop stays usable."""
    return min(max((os.cpu_count() or 1) // 2, 2), 4)


def command(*arguments: str) -> list[str]:
    """The command line that runs `pushtable` with this process's Python and code."""
    # -P keeps the current folder off the path: a bot author's own engine.py must not stand in for ours.
    start = f"import sys; sys.path.append({str(CODE_FOLDER)!r}); from deploy.cli import main; main()"
    return [sys.executable, "-P", "-c", start, *arguments]


def web(name: str, host: str, port: int, environment: Mapping[str, str]) -> Program:
    """One web process."""
    return Program(name, command("web", "--host", host, "--port", str(port)), environment)


def worker(name: str, queues: str, environment: Mapping[str, str]) -> Program:
    """One worker, for these queues."""
    # A job cut short runs again when its lease ends, so nobody need wait for a long one.
    return Program(name, command("worker", "--queues", queues), environment, grace_seconds=2)


def workers(count: int, environment: Mapping[str, str]) -> list[Program]:
    """`count` workers for bot matches, and one or two for what people are waiting on."""
    quick = [worker(f"scoring-{n + 1}", "scoring,live", environment) for n in range(min(count, 2))]
    return quick + [worker(f"matches-{n + 1}", "matches", environment) for n in range(count)]
