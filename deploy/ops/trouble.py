"""What a command says of a full disk, and of a database that is damaged or gone."""

import sqlite3

from django.conf import settings

from core import disk
from deploy.launch.first_use import typed_command
from deploy.ops.backup import shelf

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
FULL = "The disk is full or cannot be written. Nothing that was saved is lost. Make room, and run this again."


def cause_of(error: Exception) -> str:
    """What went wrong and what to do about it, if the disk is to blame. Otherwise nothing."""
    if disk.found_full(error):
        return FULL
    if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF in DAMAGED:
        return f"The database in {settings.DATA_DIR} is damaged ({error}).\n{way_back()}"
    return ""


def way_back() -> str:
    """How to go back to a backup in the same data folder, which keeps people signed in."""
    kept = shelf.backups()
    return (
        f"To go back to a backup, stop the site, move the files pushtable.sqlite3* out of {settings.DATA_DIR}, "
        f'and run: {typed_command()} restore "{kept[0].path if kept else "FILE"}"'
    )
