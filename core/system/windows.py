"""The calls to Windows itself. They use ctypes, since the kit has no libraries."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Generator, Mapping, Sequence

assert sys.platform == "win32"

from ctypes.wintypes import BOOL, DWORD, HANDLE, LARGE_INTEGER  # noqa: E402

EXTENDED_LIMIT_INFORMATION = 9
KILL_ON_JOB_CLOSE = 0x2000
SILENT_BREAKAWAY = 0x1000
PROCESS_TERMINATE = 0x1
PROCESS_SET_QUOTA = 0x100
PROCESS_SUSPEND_RESUME = 0x800
EVENT_MODIFY_STATE = 0x2
FOR_EVER = DWORD(0xFFFFFFFF)
STANDARD_INPUT = DWORD(-10)
QUICK_EDIT = 0x40
EXTENDED_FLAGS = 0x80

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = HANDLE
_kernel.OpenProcess.restype = HANDLE
_kernel.CreateEventW.restype = HANDLE
_kernel.OpenEventW.restype = HANDLE
_kernel.GetStdHandle.restype = HANDLE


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
def job_around(pid: int, *, alone: bool = False) -> Generator[None]:
    """Ends the process when we leave the block or die, and unless `alone`, all that it starts. Raises OSError."""
    with _closing(_kernel.CreateJobObjectW(None, None)) as job:
        flags = KILL_ON_JOB_CLOSE | (SILENT_BREAKAWAY if alone else 0)
        limits = _ExtendedLimits(_BasicLimits(flags=flags))
        size = ctypes.sizeof(limits)
        if not _kernel.SetInformationJobObject(job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size):
            raise ctypes.WinError(ctypes.get_last_error())
        with _closing(_kernel.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, BOOL(), pid)) as process:
            # This fails if it has ended already, which its exit status will tell.
            _kernel.AssignProcessToJobObject(job, process)
        yield


def past_the_launcher(
    arguments: Sequence[str], environment: Mapping[str, str] | None
) -> tuple[Sequence[str], Mapping[str, str] | None]:
    """A virtual environment's python.exe only starts the real one, and it is that one which we time and stop."""
    if arguments[0] != sys.executable or sys.executable == sys._base_executable:
        return arguments, environment
    # As multiprocessing does. Python takes the variable out again, so its own children do not see it.
    inherited = os.environ if environment is None else environment
    return [sys._base_executable, *arguments[1:]], {**inherited, "__PYVENV_LAUNCHER__": sys.executable}


def suspend(pid: int) -> None:
    """Stop all of a process's threads, if it is still there."""
    with (
        contextlib.suppress(OSError),
        _closing(_kernel.OpenProcess(PROCESS_SUSPEND_RESUME, BOOL(), pid)) as process,
    ):
        ctypes.WinDLL("ntdll").NtSuspendProcess(process)


def wait_for_stop_request() -> None:
    """Return once `request_stop` is called with this process's id."""
    with _closing(_kernel.CreateEventW(None, BOOL(), BOOL(), _stop_event(os.getpid()))) as event:
        _kernel.WaitForSingleObject(event, FOR_EVER)


def request_stop(pid: int) -> bool:
    """False if that process is not waiting for a request."""
    try:
        with _closing(_kernel.OpenEventW(EVENT_MODIFY_STATE, BOOL(), _stop_event(pid))) as event:
            return bool(_kernel.SetEvent(event))
    except OSError:
        return False


def _stop_event(pid: int) -> str:
    # An event, since Ctrl-Break needs a console, and a task that Windows starts by itself has none.
    return f"Local\\pushtable-stop-{pid}"


@contextlib.contextmanager
def without_quick_edit() -> Generator[None]:
    """During the block, text in the console is selected only from its menu."""
    console = HANDLE(_kernel.GetStdHandle(STANDARD_INPUT))
    mode = DWORD()
    if not _kernel.GetConsoleMode(console, ctypes.byref(mode)):  # there is none
        yield
        return
    _kernel.SetConsoleMode(console, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)
    try:
        yield
    finally:
        _kernel.SetConsoleMode(console, mode)


@contextlib.contextmanager
def _closing(handle: int | None) -> Generator[HANDLE]:
    if not handle:
        raise ctypes.WinError(ctypes.get_last_error())
    try:
        yield HANDLE(handle)
    finally:
        _kernel.CloseHandle(HANDLE(handle))
