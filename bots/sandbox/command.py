"""The command line that starts a bot in the sandbox."""

import functools
import os
import platform
import subprocess
import sys
from pathlib import Path

import engine

from .inside import CONFINED
from .inside.syscalls import ARCHITECTURES

__all__ = ["CONFINED", "ENGINE", "Unavailable", "command", "environment", "run_briefly"]

HERE = Path(__file__).resolve().parent
ENGINE = Path(engine.__file__).resolve().parent
PATIENCE_SECONDS = 60


class Unavailable(Exception):
    """The sandbox cannot be made on this machine. The message says why."""


def command(folder: Path, entry: str, memory_bytes: int) -> list[str]:
    """Run it with `environment()`. It prints `CONFINED`, then becomes the bot, or exits with a reason.

    The kernel kills the process when the thread that started it ends.
    """
    if sys.platform != "linux":
        raise Unavailable(f"the sandbox needs Linux, and this is {platform.system()}")
    if platform.machine() not in ARCHITECTURES or sys.maxsize < 2**32:
        raise Unavailable(f"the sandbox needs a 64-bit Python on {' or '.join(ARCHITECTURES)}")
    places = [str(folder.resolve()), str(ENGINE), *_libraries()]
    return [*_python("launch"), str(os.getpid()), str(memory_bytes), entry, *places]


def environment() -> dict[str, str]:
    """Only what some Pythons need to start at all. It is cleared before the bot runs."""
    return {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}


def run_briefly(arguments: list[str]) -> list[str]:
    """The lines that one of our own short programs prints."""
    try:
        done = subprocess.run(
            arguments, env=environment(), input="", capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"Python did not start within {PATIENCE_SECONDS} seconds") from None
    except OSError as error:
        raise Unavailable(f"Python could not be started: {error}") from error
    if done.returncode:
        raise Unavailable(done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}")
    return done.stdout.splitlines()


def _python(module: str) -> list[str]:
    load = f"sys.path.append({str(HERE)!r}); from inside.{module} import main; sys.path.pop()"
    return [sys.executable, "-I", "-S", "-u", "-X", "utf8", "-c", f"import sys; {load}; main()"]


@functools.cache
def _libraries() -> list[str]:
    return run_briefly(_python("survey"))
