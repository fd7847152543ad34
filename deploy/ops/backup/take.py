"""Taking a backup while the site runs."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from deploy.ops.backup import schema
from deploy.ops.backup.archive import ArchiveWriter, BackupError, is_archive


def take_backup(path: Path) -> int:
    """Writes the archive, whole or not at all and readable only by its owner. Returns its count of rows."""
    try:
        if path.exists() and not path.is_file():
            raise BackupError(f"{path} is not a file. Give the name of the file to write.")
        if path.exists() and path.stat().st_size and not is_archive(path):
            raise BackupError(f"{path} exists and is not a backup, so it was left alone. Give another name.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
            partial = Path(folder, "partial")
            partial.touch(mode=0o600)
            with partial.open("wb") as file:
                writer = ArchiveWriter(file)
                with writer.zip, _snapshot():
                    _write_tables(writer)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None
    return sum(table.rows for table in writer.tables.values())


def _write_tables(writer: ArchiveWriter) -> None:
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    if not applied:
        raise BackupError("There is no site here to back up. Check PUSHTABLE_DATA or DATABASE_URL.")
    known = schema.known_migrations(loader, applied)
    for name, model in schema.models_after(loader, known).items():
        fields = schema.fields_of(model)
        stored = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields.values()))
        # A bot's files may be 10 MB a row.
        at_once = 1 if any(field.name == "archive" for field in fields.values()) else 100
        rows = (list(map(schema.to_json, fields.values(), row)) for row in stored.iterator(at_once))
        writer.add_table(name, list(fields), rows, schema.last_id(model))
    writer.finish(applied)


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """Every read in the block sees one moment, and no writer waits for it."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
        return
    # Not atomic(): on SQLite that begins IMMEDIATE, which would hold up every move until the backup ended.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
