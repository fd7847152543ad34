"""The command lines that compile and run a WebAssembly bot.

WebAssembly is a sandbox by itself, on any system. Where Python's sandbox holds, that goes round it too.
"""

import os
from pathlib import Path

from .command import package_folder, python_running

# Beyond what a module may use, for Python and wasmtime themselves.
HOST_BYTES = 512 << 20


def compiler_command(module: Path, memory_bytes: int, confined: bool) -> list[str]:
    """It prints `CONFINED` on a line, then the machine code, or else exits with `REFUSED` and a reason."""
    return [*_wasm_python("wasm_compiler", memory_bytes, confined), str(module.resolve())]


def host_command(folder: Path, entry: str, compiled: Path, memory_bytes: int, confined: bool) -> list[str]:
    """It prints `CONFINED`, then becomes the bot. It ends when this process does."""
    # A module's memory is given room to grow to its limit from whatever size it starts at.
    addresses = 2 * memory_bytes + HOST_BYTES
    arguments = [str(folder.resolve()), entry, str(compiled), str(memory_bytes)]
    return [*_wasm_python("wasm_host", addresses, confined), *arguments]


def _wasm_python(module: str, address_bytes: int, confined: bool) -> list[str]:
    arguments = [str(package_folder("wasmtime")), str(os.getpid()), str(address_bytes * confined)]
    return [*python_running(module), *arguments]
