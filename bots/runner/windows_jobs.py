"""A Windows job object, which ends a program and its children when we close it, or die."""

import contextlib
import ctypes
import sys
from collections.abc import Generator

assert sys.platform == "win32"

from ctypes.wintypes import BOOL, DWORD, HANDLE, LARGE_INTEGER  # noqa: E402

EXTENDED_LIMIT_INFORMATION = 9
KILL_ON_JOB_CLOSE = 0x2000
PROCESS_TERMINATE = 0x1
PROCESS_SET_QUOTA = 0x100

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = HANDLE
_kernel.OpenProcess.restype = HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = [
        ("times", LARGE_INTEGER * 2),
        ("flags", DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", DWORD * 2),
    ]


class _ExtendedLimits(ctypes.Structure):
    _fields_ = [("basic", _BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4)]


@contextlib.contextmanager
def job_around(pid: int) -> Generator[None]:
    """Holds the process, and those that it starts from now on. Raises OSError."""
    with _closing(_kernel.CreateJobObjectW(None, None)) as job:
        limits = _ExtendedLimits(_BasicLimits(flags=KILL_ON_JOB_CLOSE))
        size = ctypes.sizeof(limits)
        if not _kernel.SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size):
            raise ctypes.WinError(ctypes.get_last_error())
        with _closing(_kernel.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, BOOL(), pid)) as process:
            # This fails if it has ended already, which is the bot's fault, and its pipe will tell.
            _kernel.AssignProcessToJobObject(job, process)
        yield


@contextlib.contextmanager
def _closing(handle: int | None) -> Generator[HANDLE]:
    if not handle:
        raise ctypes.WinError(ctypes.get_last_error())
    try:
        yield HANDLE(handle)
    finally:
        _kernel.CloseHandle(HANDLE(handle))
