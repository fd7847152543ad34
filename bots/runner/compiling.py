"""Compiles a WebAssembly bot, once, in a process of its own that has limits of time and memory."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO
from weakref import WeakValueDictionary

from bots import sandbox
from bots.sandbox import compiled_cache, wasm
from bots.sandbox.inside import REFUSED
from core.system.gauges import gauge_for
from core.system.processes import start_child, was_killed
from engine.words import gettext_noop

from .faults import BotFault, PlatformFault
from .limits import Limits
from .log import printable
from .stopwatch import STARVED_FACTOR, Stopwatch

LOOK_SECONDS = 0.05
# By the cause that the compiler gives: a summary for anyone, and advice for the author.
REFUSALS = {
    "invalid": (
        gettext_noop("The bot is not a WebAssembly module that can be run here."),
        "It may not use threads, exceptions, garbage collection, 64-bit memory or a second memory.",
    ),
    "imports": (
        gettext_noop("The bot's module imports something that it cannot be given."),
        "A bot is given WASI preview 1 and nothing else. Build it for wasm32-wasip1, not for a browser.",
    ),
    "exports": (
        gettext_noop("The bot's module is not a WASI command."),
        "Build it as a program, with a main function, and not as a library.",
    ),
}


class Compilation:
    """One module's way to machine code. A refusal is remembered, so that a series pays for it once."""

    def __init__(self, module: Path, limits: Limits, confined: bool) -> None:
        self._module = module
        self._limits = limits
        self._confined = confined
        self._refusal: BotFault | None = None
        self._name = compiled_cache.name_for(module.read_bytes())

    def machine_code(self, pulse: Callable[[], None]) -> Path:
        """The compiled file, made now if need be. Raises BotFault if the module is refused."""
        if self._refusal:
            raise self._refusal
        try:
            path = compiled_cache.folder() / self._name
            try:
                os.utime(path)  # so that it is not pruned
            except FileNotFoundError:
                compiled_cache.prune()
                self._compile_to(path, pulse)
        except BotFault as refusal:
            self._refusal = refusal
            raise
        except OSError as error:
            raise PlatformFault(f"The bot could not be compiled on this machine: {error}") from error
        return path

    def _compile_to(self, path: Path, pulse: Callable[[], None]) -> None:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            status = self._run_compiler(output, errors, pulse)
            output.seek(0)
            errors.seek(0)
            said = printable(errors.read(8000)).strip()
            if output.readline(100).strip() != sandbox.CONFINED or was_killed(status):
                raise PlatformFault(f"The WebAssembly compiler could not be run. {said}")
            if status == REFUSED:
                cause, _, detail = said.partition("\n")
                summary, advice = REFUSALS[cause]
                raise BotFault("crash", summary, f"{detail}\n\n{advice}")
            if "OSError: [Errno 28]" in said:
                raise PlatformFault("There is no room on the disk for a compiled bot.")
            if status:  # short of memory, wasmtime can only abort
                raise self._too_big(said)
            _write_whole(path, output.read())

    def _run_compiler(self, output: IO[bytes], errors: IO[bytes], pulse: Callable[[], None]) -> int:
        limits = self._limits
        with contextlib.ExitStack() as cleanup:
            compiler = start_child(
                wasm.compiler_command(self._module, limits.compile_bytes, self._confined),
                cleanup,
                sandbox.environment(),
                ends_with_us=True,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
            stopwatch = Stopwatch(compiler.pid)
            give_up = time.monotonic() + STARVED_FACTOR * max(limits.compile_seconds, 1)
            seconds = 0.0
            while True:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    return compiler.wait(LOOK_SECONDS)
                pulse()
                seconds += stopwatch.lap(waited=LOOK_SECONDS)
                if seconds > limits.compile_seconds or _memory_of(compiler.pid) > limits.compile_bytes:
                    raise self._too_big()
                if time.monotonic() > give_up:
                    raise PlatformFault("This machine is too busy to compile a bot.")

    def _too_big(self, said: str = "") -> BotFault:
        summary = gettext_noop("The bot's module is too big to compile (%(seconds)s s and %(size)d MB).")
        most = {"seconds": f"{self._limits.compile_seconds:g}", "size": self._limits.compile_bytes >> 20}
        advice = "Build it with optimisation on, and put large tables in data files beside it, in a .zip."
        return BotFault("crash", summary % most, f"{advice}\n{said}")


_in_use: WeakValueDictionary[tuple[Path, Limits, bool], Compilation] = WeakValueDictionary()


def compilation_of(module: Path, limits: Limits, confined: bool) -> Compilation:
    """The one that all of a bot's seats share."""
    key = (module, limits, confined)
    compilation = _in_use[key] = _in_use.get(key) or Compilation(*key)
    return compilation


def _memory_of(pid: int) -> int:
    try:
        return gauge_for(pid).resident_bytes()
    except OSError:
        return 0


def _write_whole(path: Path, content: bytes) -> None:
    """Another process finds all of it or none, even after a power cut."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    try:
        os.replace(file.name, path)
    except PermissionError:  # on Windows: another process was first, and its bot is reading the file
        os.remove(file.name)
