"""Where modules' machine code is kept, so that a machine compiles each module once.

What lies here is run unchecked, so nobody but this user may be able to write to it. No bot can: it is
outside every sandbox.
"""

import atexit
import contextlib
import functools
import hashlib
import platform
import shutil
import tempfile
import time
from pathlib import Path

from core.system.files import private_temporary_folder

from .command import HERE, package_folder

MOST_BYTES = 1 << 30
UNUSED_SECONDS = 24 * 3600
# What was used this lately may be about to be read, or still being written.
IN_USE_SECONDS = 600


def name_for(module: bytes) -> str:
    """The name of this module's machine code. It changes with the machine, wasmtime, and our settings."""
    return hashlib.sha256(_compiler_identity() + module).hexdigest()


@functools.cache
def _compiler_identity() -> bytes:
    wasmtime = package_folder("wasmtime")
    assert wasmtime
    libraries = [(path.stat().st_size, path.stat().st_mtime) for path in wasmtime.glob("*/_*wasmtime.*")]
    settings = [(HERE / "inside" / name).read_bytes() for name in ("wasm_setup.py", "wasm_compiler.py")]
    return repr((platform.node(), libraries, settings)).encode()


def folder() -> Path:
    """This user's folder, or one for this process alone if somebody else has taken that name."""
    return private_temporary_folder("pushtable-compiled") or _folder_of_this_process()


@functools.cache
def _folder_of_this_process() -> Path:
    path = tempfile.mkdtemp(prefix="pushtable-compiled-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


def prune() -> None:
    """Remove what has lain unused for a day, and the least lately used beyond `MOST_BYTES`."""
    with contextlib.suppress(OSError):  # another process is at it too
        files = [(path.stat(), path) for path in folder().iterdir()]
        kept_bytes = 0
        for found, path in sorted(files, key=lambda file: -file[0].st_mtime):
            kept_bytes += found.st_size
            unused = time.time() - found.st_mtime
            if unused > UNUSED_SECONDS or (kept_bytes > MOST_BYTES and unused > IN_USE_SECONDS):
                path.unlink()
