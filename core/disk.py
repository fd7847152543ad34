"""The room on the site's disk: how much is left, and whether an error means that there is none."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal

# Below the first, people are warned. Below the second, the next write may fail.
LOW_BYTES = 500 << 20
FULL_BYTES = 1 << 20
# How long a refused write counts against readiness. Nothing else tells of a quota, or of PostgreSQL's disk.
REMEMBERED_SECONDS = 10
RETRY_SECONDS = 5

POSTGRESQL_FULL = "53100"
SYSTEM_FULL = (errno.ENOSPC, errno.EDQUOT)
# SQLite reports a quota as a failed write, and a full disk at its start as an index that cannot grow.
SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)

_full_until = 0.0


class DiskFull(Refusal):
    """There was no room to save it. It may be sent again."""

    status = 503
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__(
            _("The site's disk is full or cannot be written, so that was not saved. Tell the administrator.")
        )
        self.headers["Retry-After"] = str(RETRY_SECONDS)


def free_bytes() -> int | None:
    """The room beside the database. None if that is PostgreSQL's, whose disk cannot be seen from here."""
    if settings.DATABASE_URL:
        return None
    try:
        return shutil.disk_usage(settings.DATA_DIR).free
    except OSError:
        return None


def is_low() -> bool:
    """Whether it is time to warn those who can make room."""
    free = free_bytes()
    return free is not None and free < LOW_BYTES


def is_full() -> bool:
    """Whether there is no room, or this process has just been refused some."""
    free = free_bytes()
    return time.monotonic() < _full_until or (free is not None and free < FULL_BYTES)


def found_full(error: BaseException | None) -> bool:
    """Whether a full disk is behind this error. If so, `is_full` says so for a while."""
    global _full_until
    # The first error is often buried: SQLite drops the transaction, and rolling it back then fails too.
    while error is not None:
        if _says_full(error):
            _full_until = time.monotonic() + REMEMBERED_SECONDS
            return True
        error = error.__context__
    return False


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in SYSTEM_FULL
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", None)
        return code in SQLITE_FULL or (code == sqlite3.SQLITE_CANTOPEN and is_full())
    return getattr(error, "sqlstate", None) == POSTGRESQL_FULL


@contextmanager
def refusing_when_full() -> Iterator[None]:
    """Turns whatever a full disk raises in the block into DiskFull."""
    try:
        yield
    except Exception as error:
        if found_full(error):
            raise DiskFull from error
        raise
