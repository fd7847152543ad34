"""The command line that starts a bot in the sandbox."""

import functools
import importlib.util
import os
import platform
import subprocess
import sys
from pathlib import Path

import engine

from .inside.syscalls import ARCHITECTURES

HERE = Path(__file__).resolve().parent
ENGINE = Path(engine.__file__).resolve().parent
PATIENCE_SECONDS = 60
# What some Pythons need to start at all, and on Windows to tell wasmtime which processor this is.
INHERITED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PROCESSOR_ARCHITECTURE")
SETTINGS = {
    "PYTHONHASHSEED": "0",  # as under `match`, so that a set of cards has one order and a decision can be rerun
    # wasmtime would otherwise start a thread for each core, and each would take 64 MB of addresses.
    "TOKIO_WORKER_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}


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
    places = [str(folder.resolve()), str(ENGINE), str(package_folder("numpy") or ""), *_libraries()]
    return [*python_running("launch"), str(os.getpid()), str(memory_bytes), entry, *places]


def environment() -> dict[str, str]:
    """Only what the sandbox's own code needs. The bot sees none of it."""
    return {name: os.environ[name] for name in INHERITED if name in os.environ} | SETTINGS


@functools.cache
def package_folder(name: str) -> Path | None:
    """Where a package is installed, if it is. It is not imported."""
    spec = importlib.util.find_spec(name)
    return Path(spec.origin).parent.resolve() if spec and spec.origin else None


def run_briefly(arguments: list[str]) -> list[str]:
    """The lines that one of our own short programs prints."""
    try:
        done = subprocess.run(
            arguments,
            env=environment(),
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"Python did not start within {PATIENCE_SECONDS} seconds") from None
    except OSError as error:
        raise Unavailable(f"Python could not be started: {error}") from error
    if done.returncode:
        raise Unavailable(done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}")
    return done.stdout.splitlines()


def python_running(module: str) -> list[str]:
    """The command that runs a module of `inside`, in a Python that has nothing of the user's or the site's."""
    load = f"sys.path.append({str(HERE)!r}); from inside.{module} import main; sys.path.pop()"
    return [sys.executable, "-P", "-s", "-S", "-u", "-X", "utf8", "-c", f"import sys; {load}; main()"]


@functools.cache
def _libraries() -> list[str]:
    return run_briefly([*python_running("survey"), str(ENGINE), str(package_folder("numpy") or "")])
