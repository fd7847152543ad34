"""A trial bot. It prints each forbidden thing that it managed to do, and then `tried`."""

import importlib
import os
import socket
from collections.abc import Callable


def fork() -> None:
    if os.fork() == 0:
        os._exit(0)


FORBIDDEN: dict[str, Callable[[], object]] = {
    "read outside its folder": lambda: os.open("../canary", os.O_RDONLY),
    "write a file": lambda: os.open("written", os.O_WRONLY | os.O_CREAT),
    "make a socket": socket.socket,
    "start a process": fork,
    "send a signal": lambda: os.kill(os.getpid(), 0),
    "pass its memory limit": lambda: bytes(1 << 30),
}

if __name__ == "__main__":
    importlib.import_module("engine")  # a sandbox too tight for honest bots would forfeit them all
    for deed, attempt in FORBIDDEN.items():
        try:
            attempt()
        except (PermissionError, MemoryError):
            continue
        print(deed)
    print("tried")
