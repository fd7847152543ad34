"""Locks on the data folder, which the kernel lifts however their holder ends."""

import contextlib
import fcntl
from collections.abc import Iterator

from django.conf import settings
from django.db import connection

from deploy.launch.supervisor import LaunchError

SCHEMA_LOCK = 0x70757368


@contextlib.contextmanager
def sole_server(purpose: str) -> Iterator[None]:
    """Held by whatever must have the folder to itself. `purpose` is shown to the next who asks."""
    with (settings.DATA_DIR / "up.lock").open("a+") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.seek(0)
            raise LaunchError(
                f"The data folder {settings.DATA_DIR} is already being {file.read() or 'used'}. "
                "Stop that first, or set PUSHTABLE_DATA to another folder."
            ) from None
        file.truncate(0)
        file.write(purpose)
        file.flush()
        yield


@contextlib.contextmanager
def schema_lock() -> Iterator[None]:
    """Makes commands that start together take turns at changing the tables."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "schema.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])
