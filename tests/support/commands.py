"""Running the operator's commands as they would, on a data folder."""

import contextlib
import sqlite3
import subprocess
import sys

from tests.support.server import DATABASE, ROOT, site_environment

MAIN = "from deploy.cli import main; main()"


def run(data, *arguments, first="", **environment):
    """`first` is Python that the command's process runs before it, to arrange a mishap."""
    return subprocess.run(
        [sys.executable, "-c", f"{first}\n{MAIN}", *map(str, arguments)],
        cwd=ROOT,
        env=site_environment(data, **environment),
        capture_output=True,
        text=True,
        timeout=300,
    )


def with_room_for(size):
    """For `first`: no file may pass this size. Unlike a small disk, that needs no root."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def with_cache_of(pages):
    """For `first`: SQLite then writes in the midst of a transaction, as it would for a large site."""
    return f"""
from deploy.settings import DATABASES
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA cache_size={pages}"
"""


def killed_on_recording(app, name):
    """For `first`: a kill at the worst moment, when a migration's tables are made and it is not yet recorded."""
    return f"""
import os
from django.db.migrations.recorder import MigrationRecorder
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda self, *key: (
    os.kill(os.getpid(), 9) if key == {(app, name)!r} else record(self, *key)
)
"""


def dump_of(data):
    """Every table and row of the folder's database, as SQL."""
    with contextlib.closing(sqlite3.connect(data / DATABASE)) as database:
        return [line for line in database.iterdump() if line not in ("BEGIN TRANSACTION;", "COMMIT;")]
