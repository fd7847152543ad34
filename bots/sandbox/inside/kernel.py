"""Calls into Linux that Python's standard library does not wrap."""

import ctypes
import os

_libc = ctypes.CDLL(None, use_errno=True)

Argument = int | bytes | None


def call(what: str, function: str, *arguments: Argument) -> int:
    """Call a C library function. `what` names the step if it fails."""
    # syscall() and prctl() are variadic: a plain int would leave half of its register undefined.
    result = getattr(_libc, function)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{what}: {os.strerror(number)}")
    return int(result)


def prctl(what: str, option: int, first: int, second: Argument = 0) -> None:
    call(what, "prctl", option, first, second, 0, 0)
