"""The command line and environment that start each kind of entrant."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from bots import sandbox
from bots.sandbox import wasm
from bots.sandbox.inside import BLAS_THREADS

from .compiling import compilation_of
from .faults import PlatformFault
from .launching import Launch
from .limits import Limits
from .protocol import Launcher


def sandboxed_launcher(name: str, folder: Path, entry: str, limits: Limits) -> Launcher:
    """In the sandbox or not at all: raises PlatformFault where that does not hold."""
    is_wasm = entry.lower().endswith(".wasm")
    status = sandbox.wasm_status() if is_wasm else sandbox.status()
    if not status.holds:
        raise PlatformFault(f"{name} cannot be run here: {status.reason}.")
    if is_wasm:
        return _wasm_launcher(folder, entry, limits)
    arguments = sandbox.command(folder, entry, limits.memory_bytes)
    launch = Launch(arguments, environment=sandbox.environment(), sandboxed=True, sources=folder)
    return lambda pulse: launch


def _wasm_launcher(folder: Path, entry: str, limits: Limits) -> Launcher:
    confined = sandbox.status().holds
    compilation = compilation_of(folder / entry, limits, confined)

    def launch(pulse: Callable[[], None]) -> Launch:
        compiled = compilation.machine_code(pulse)
        arguments = wasm.host_command(folder, entry, compiled, limits.memory_bytes, confined)
        return Launch(arguments, environment=sandbox.environment(), sandboxed=True)

    return launch


def python_launcher(arguments: list[str], folder: Path | None = None) -> Launcher:
    """This Python, unconfined, with the engine on its path."""
    environment = _local_environment()
    paths = [str(sandbox.ENGINE.parent), environment.get("PYTHONPATH", "")]
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    launch = Launch([sys.executable, "-u", "-X", "utf8", *arguments], folder, environment, sources=folder)
    return lambda pulse: launch


def command_launcher(arguments: list[str]) -> Launcher:
    """Any program, unconfined."""
    return lambda pulse: Launch(arguments, environment=_local_environment())


def _local_environment() -> dict[str, str]:
    # Otherwise Python orders a set of cards differently in each process, and one seed gives many results.
    # And NumPy's threads, in four seats at once, would be slower than the one that it has on a ladder.
    return {"PYTHONHASHSEED": "0", **dict.fromkeys(BLAS_THREADS, "1"), **os.environ}
