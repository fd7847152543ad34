"""The command lines that compile and run a WebAssembly bot.

WebAssembly is a sandbox by itself, on any system. Where Python's sandbox holds, that goes round it too.
"""

import os
import sys
from pathlib import Path

from .command import package_folder, python_running

# Beyond what a module may use, for Python and wasmtime themselves.
HOST_BYTES = 512 << 20
# Addresses, not memory: all that a module can name, so that its code needs no checks of bounds.
RESERVED_BYTES = 4 << 30


def reserved_bytes() -> int:
    """The addresses to set aside for a module: none, if this process has been given a limit on them."""
    if sys.platform == "win32":
        return RESERVED_BYTES
    import resource

    return RESERVED_BYTES if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY else 0


def compiler_command(module: Path, memory_bytes: int, confined: bool) -> list[str]:
    """It prints `CONFINED` on a line, then the machine code, or else exits with `REFUSED` and a reason."""
    return [*_wasm_python("wasm_compiler", memory_bytes, confined), str(module.resolve())]


def host_command(folder: Path, entry: str, compiled: Path, memory_bytes: int, confined: bool) -> list[str]:
    """It prints `CONFINED`, then becomes the bot. It ends when this process does."""
    # With no reservation, a memory is given room to grow by its limit from whatever size it starts at.
    addresses = (reserved_bytes() or 2 * memory_bytes) + HOST_BYTES
    arguments = [str(folder.resolve()), entry, str(compiled), str(memory_bytes)]
    return [*_wasm_python("wasm_host", addresses, confined), *arguments]


def _wasm_python(module: str, address_bytes: int, confined: bool) -> list[str]:
    python, *flags = python_running(module)
    if sys.platform == "win32":
        # A virtual environment's python.exe only starts this one, and it is this one that we must time.
        python = sys._base_executable
    shared = [package_folder("wasmtime"), os.getpid(), address_bytes if confined else 0, reserved_bytes()]
    return [python, *flags, *map(str, shared)]
