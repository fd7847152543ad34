"""Takes away, for good, all that a bot has no use for."""

import os
import resource
import struct

from . import landlock, seccomp
from .kernel import call, prctl

PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38
SIGKILL = 9
CAPABILITY_VERSION, CAP_DAC_READ_SEARCH = 0x20080522, 2
OPEN_FILES = 64
# Nothing can be opened for writing, but the compiler's standard output is a file.
MACHINE_CODE_BYTES = 256 << 20
STDLIB = os.path.dirname(os.__file__)


def confine(parent: int, memory_bytes: int, readable: list[str], for_wasmtime: bool = False) -> None:
    """wasmtime reads a bot's input on a thread, so it may have threads. The module that it runs has one."""
    _drop_capabilities()
    _die_with(parent)
    prctl("giving up new privileges", PR_SET_NO_NEW_PRIVS, 1)
    landlock.restrict([*_standard_library(), *readable], listable=[STDLIB])
    _lower(resource.RLIMIT_AS, memory_bytes)
    _lower(resource.RLIMIT_NOFILE, OPEN_FILES)
    if not for_wasmtime:
        _lower(resource.RLIMIT_NPROC, 0)
    _lower(resource.RLIMIT_FSIZE, MACHINE_CODE_BYTES if for_wasmtime else 0)
    _lower(resource.RLIMIT_CORE, 1)  # unlike 0, 1 also stops a dump that is piped to a crash reporter
    seccomp.restrict(os.uname().machine, for_wasmtime)


def _standard_library() -> list[str]:
    # Installed packages can lie inside the standard library's folder, and the site itself among them.
    return [f"{STDLIB}/{name}" for name in os.listdir(STDLIB) if not name.endswith("-packages")]


def _drop_capabilities() -> None:
    # Root may be running an install that another user owns. Landlock still decides what it reads.
    kept = 1 << CAP_DAC_READ_SEARCH if _has_capability(CAP_DAC_READ_SEARCH) else 0
    header = struct.pack("=Ii", CAPABILITY_VERSION, 0)
    call("dropping capabilities", "capset", header, struct.pack("=6I", kept, kept, 0, 0, 0, 0))


def _has_capability(number: int) -> bool:
    with open("/proc/self/status") as lines:
        held = next(line.split()[1] for line in lines if line.startswith("CapEff"))
    return bool(int(held, 16) >> number & 1)


def _die_with(parent: int) -> None:
    prctl("tying the bot's life to its worker", PR_SET_PDEATHSIG, SIGKILL)
    if os.getppid() != parent:  # it died before the tie was made
        os._exit(1)


def _lower(limit: int, value: int) -> None:
    ceiling = resource.getrlimit(limit)[1]
    if ceiling != resource.RLIM_INFINITY:
        value = min(value, ceiling)
    resource.setrlimit(limit, (value, value))
