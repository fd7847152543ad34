"""The limit on open files, of which every socket is one."""

import contextlib
import resource

# The first that the system grants; macOS refuses the larger.
WANTED = (65536, 10240)


def allow_many_open_files() -> None:
    """Raises this process's limit as far as the system grants."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(limit, soft), hard))
            return
