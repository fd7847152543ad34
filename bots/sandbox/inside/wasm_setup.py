"""What the compiler and the host of a WebAssembly bot share: wasmtime, its settings, and their confinement."""

import os
import sys
import threading
import time
from collections.abc import Callable

from . import CONFINED

_PACKAGE, _PARENT, _ADDRESS_BYTES, *ARGUMENTS = sys.argv[1:]
sys.path.append(os.path.dirname(_PACKAGE))

import wasmtime  # noqa: E402


def make_engine(growth_bytes: int = 0) -> wasmtime.Engine:
    """Machine code runs only under the settings that it was compiled with, apart from `growth_bytes`."""
    config = wasmtime.Config()
    config.parallel_compilation = False
    config.epoch_interruption = True  # so that a bot that runs out of time can show where it was
    # By default each memory takes over 4 GB of addresses, which no limit on them would allow.
    config.memory_reservation = 0
    config.memory_guard_size = 0
    config.memory_reservation_for_growth = growth_bytes
    # Otherwise each data segment becomes code, and the least Go program takes over 1 GB to compile.
    config.memory_init_cow = True
    # One thread and one memory, so that the limits count all that a bot uses.
    config.wasm_threads = False
    config.wasm_multi_memory = False
    config.wasm_memory64 = False
    config.wasm_gc = False
    config.wasm_exceptions = False
    config.gc_support = False
    return wasmtime.Engine(config)


def enter_sandbox(readable: list[str]) -> None:
    """Give up what this system lets us, and say so. From here on, a failure is the bot's."""
    if int(_ADDRESS_BYTES):
        from .confine import confine

        try:
            confine(int(_PARENT), int(_ADDRESS_BYTES), readable, for_wasmtime=True)
        except OSError as error:
            sys.exit(str(error))
    elif sys.platform != "win32":  # there, its parent has put it in a job
        in_background(_end_with_parent)
    sys.stdout.buffer.write(CONFINED + b"\n")
    sys.stdout.buffer.flush()


def in_background(work: Callable[[], None]) -> None:
    """Do it on a thread that never keeps the process alive."""
    threading.Thread(target=work, daemon=True).start()


def _end_with_parent() -> None:
    while os.getppid() == int(_PARENT):
        time.sleep(0.5)
    os._exit(1)
