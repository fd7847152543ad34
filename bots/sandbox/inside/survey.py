"""Prints the shared libraries that the standard library's compiled modules load, one a line.

Allowing these by name is tighter than allowing /usr/lib, which may hold the site or its data.
"""

import contextlib
import ctypes
import os
import sys

UNNEEDED = ("_test", "_tkinter", "_curses", "_xx", "xx", "readline", "nis.")


def main() -> None:
    for folder in filter(os.path.isdir, sys.path):
        for name in os.listdir(folder):
            if name.endswith(".so") and not name.startswith(UNNEEDED):
                with contextlib.suppress(OSError):  # a module that cannot load here cannot load for a bot
                    ctypes.CDLL(os.path.join(folder, name))
    with open("/proc/self/maps") as maps:
        mapped = {line[line.index("/") : -1] for line in maps if "/" in line}
    stdlib = os.path.dirname(os.__file__)
    compiled = [folder for folder in sys.path if folder.endswith("lib-dynload")]
    libraries = [path for path in mapped if ".so" in os.path.basename(path) and not path.startswith(stdlib)]
    print(*sorted(libraries), *compiled, "/etc/ld.so.cache", sep="\n")
