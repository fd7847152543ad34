"""Locks on the data folder, which the kernel lifts however their holder ends."""

import contextlib
import time
from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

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
    # A session's lock would leak through PgBouncer, so a transaction holds it, beside those that migrate.
    with contextlib.closing(connection.copy()) as holder:
        while not _take_schema_lock(holder):
            time.sleep(0.25)
        try:
            yield
        finally:
            holder.rollback()


def _take_schema_lock(holder: BaseDatabaseWrapper) -> bool:
    """Does not queue for it: those who queued could fill PgBouncer's pool, and leave none to migrate on."""
    holder.set_autocommit(False)
    with holder.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        [taken] = cursor.fetchone()
    if not taken:
        holder.rollback()
    return bool(taken)
