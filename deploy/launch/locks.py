"""Locks on the data folder, which the kernel lifts however their holder ends."""

import contextlib
from collections.abc import Iterator

from django.conf import settings
from django.db import connection

from core.system.files import Locked, file_lock
from deploy.launch.supervisor import LaunchError

SCHEMA_LOCK = 0x70757368


@contextlib.contextmanager
def sole_server(purpose: str) -> Iterator[None]:
    """Held by whatever must have the folder to itself. `purpose` is shown to the next who asks."""
    note = settings.DATA_DIR / "up.txt"  # Windows lets nobody read a locked file
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(file_lock(settings.DATA_DIR / "up.lock", wait=False))
        except Locked:
            use = note.read_text(encoding="utf-8") if note.exists() else ""
            raise LaunchError(
                f"The data folder {settings.DATA_DIR} is already being {use or 'used'}. "
                "Stop that first, or set PUSHTABLE_DATA to another folder."
            ) from None
        with contextlib.suppress(OSError):  # a full disk is for the holder to explain
            note.write_text(purpose, encoding="utf-8")
        yield


@contextlib.contextmanager
def schema_lock() -> Iterator[None]:
    """Makes commands that start together take turns at changing the tables."""
    if connection.vendor == "sqlite":
        with file_lock(settings.DATA_DIR / "schema.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SCHEMA_LOCK])
