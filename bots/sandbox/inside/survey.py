"""Prints the shared libraries that the standard library's and NumPy's compiled modules load, one a line.

Allowing these by name is tighter than allowing /usr/lib, which may hold the site or its data.
"""

import contextlib
import ctypes
import glob
import importlib
import os
import sys

from . import BLAS_THREADS

UNNEEDED = ("_test", "_tkinter", "_curses", "_xx", "xx", "readline", "nis.")


def main() -> None:
    engine, numpy = sys.argv[1:]
    os.environ.update(dict.fromkeys(BLAS_THREADS, "1"))
    folders = [*sys.path, *(glob.glob(f"{glob.escape(numpy)}/*/") if numpy else [])]
    for folder in filter(os.path.isdir, folders):
        for name in os.listdir(folder):
            if name.endswith(".so") and not name.startswith(UNNEEDED):
                with contextlib.suppress(OSError):  # a module that cannot load here cannot load for a bot
                    ctypes.CDLL(os.path.join(folder, name))
    with open("/proc/self/maps") as maps:
        mapped = {line[line.index("/") : -1] for line in maps if "/" in line}
    stdlib = os.path.dirname(os.__file__)
    compiled = [folder for folder in sys.path if folder.endswith("lib-dynload")]
    libraries = [path for path in mapped if ".so" in os.path.basename(path) and not _is_in(stdlib, path)]
    print(*sorted(libraries), *compiled, "/etc/ld.so.cache", sep="\n")
    _save_bytecode(engine)


def _is_in(stdlib: str, path: str) -> bool:
    return path.startswith(stdlib) and "-packages/" not in path


def _save_bytecode(engine: str) -> None:
    """A bot can save none, and without it each would compile the engine afresh."""
    sys.path.append(os.path.dirname(engine))
    for module in ("engine.botkit", "engine.players.expert", "engine.players.master"):
        importlib.import_module(module)
