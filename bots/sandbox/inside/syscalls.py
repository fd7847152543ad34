"""The system calls that a bot may make. Every other one fails with "Operation not permitted"."""

import os

# In the order of the columns below, each with its AUDIT_ARCH value.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

NUMBERS: dict[str, tuple[int, int | None]] = {
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "pread64": (17, 67),
    "lseek": (8, 62),
    "close": (3, 57),
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    "open": (2, None),
    "openat": (257, 56),
    "stat": (4, None),
    "lstat": (6, None),
    "fstat": (5, 80),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "access": (21, None),
    "faccessat": (269, 48),
    "faccessat2": (439, 439),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getdents64": (217, 61),
    "getcwd": (79, 17),
    "chdir": (80, 49),
    "brk": (12, 214),
    "mmap": (9, 222),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "madvise": (28, 233),
    "poll": (7, None),
    "ppoll": (271, 73),
    "select": (23, None),
    "pselect6": (270, 72),
    "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "time": (201, None),
    "times": (100, 153),
    "getrusage": (98, 165),
    "alarm": (37, None),
    "setitimer": (38, 103),
    "getitimer": (36, 102),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "getpid": (39, 172),
    "getppid": (110, 173),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "sysinfo": (99, 179),
    "sched_getaffinity": (204, 123),
    "sched_yield": (24, 124),
    "getrandom": (318, 278),
    "exit": (60, 93),
    "exit_group": (231, 94),
    "futex": (202, 98),
    "fcntl": (72, 25),
    "ioctl": (16, 29),
    "prlimit64": (302, 261),
}

# What wasmtime needs besides, for its threads and timers. A module cannot make system calls of its own.
WASMTIME_NUMBERS: dict[str, tuple[int, int | None]] = {
    "clone": (56, 220),
    "rseq": (334, 293),
    "set_robust_list": (273, 99),
    "membarrier": (324, 283),
    "epoll_create1": (291, 20),
    "epoll_ctl": (233, 21),
    "epoll_wait": (232, None),
    "epoll_pwait": (281, 22),
    "eventfd2": (290, 19),
    "rt_sigtimedwait": (128, 137),
    "preadv": (295, 69),
}
# Told that these do not exist, libraries fall back on clone and openat, whose flags a filter can read, and on copying.
WITH_FALLBACKS = {"clone3": (435, 435), "openat2": (437, 437), "memfd_create": (319, 279)}

Conditions = list[tuple[int, int, tuple[int, ...]]]

_CLONE_THREAD, _NEW_NAMESPACES = 0x10000, 0x7E020000
_ALL = 0xFFFFFFFF
_CHANGES_A_FILE = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_SIGN = 1 << 31
_FUTEX_PRIVATE = 128
_DESCRIPTOR_COMMANDS = (0, 1, 2, 3, 4, 1030)  # F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC
_DESCRIPTOR_REQUESTS = (0x541B, 0x5421, 0x5450, 0x5451)  # FIONREAD, FIONBIO, FIONCLEX, FIOCLEX


def low(argument: int) -> int:
    """Where an argument's low 32 bits lie in `seccomp_data`. Both architectures are little-endian."""
    return 16 + 8 * argument


# A call named here is allowed only if, for each (offset, mask, values), word & mask is one of the values.
CONDITIONS: dict[str, Conditions] = {
    # Before its third version, Landlock lets a read-only open truncate.
    "open": [(low(1), _CHANGES_A_FILE, (0,))],
    "openat": [(low(2), _CHANGES_A_FILE, (0,))],
    # File locks, and futexes in a file that both have mapped, would let partners talk. F_SETOWN sends signals.
    "fcntl": [(low(1), _ALL, _DESCRIPTOR_COMMANDS)],
    "futex": [(low(1), _FUTEX_PRIVATE, (_FUTEX_PRIVATE,))],
    "ioctl": [(low(1), _ALL, _DESCRIPTOR_REQUESTS)],
    # Negative clock ids are other processes' CPU clocks.
    "clock_gettime": [(low(0), _SIGN, (0,))],
    "clock_nanosleep": [(low(0), _SIGN, (0,))],
    "sched_getaffinity": [(low(0), _ALL, (0,))],
    # Reading its own limits only: a lowered CPU limit ends in SIGKILL, which would pass for our fault.
    "prlimit64": [(low(0), _ALL, (0,)), (low(2), _ALL, (0,)), (low(2) + 4, _ALL, (0,))],
}
WASMTIME_CONDITIONS: dict[str, Conditions] = {
    "clone": [(low(0), _CLONE_THREAD | _NEW_NAMESPACES, (_CLONE_THREAD,))],
    "futex": [],  # one thread waits for another's end on a futex that is not private
}
