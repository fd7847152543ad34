"""Taking a backup while the site runs."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from django.db import OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader

from core import disk
from core.system.drafts import whole_file
from deploy.ops.backup import schema
from deploy.ops.backup.archive import ArchiveWriter, BackupError, is_archive


def take_backup(path: Path) -> int:
    """Writes the archive, whole or not at all and readable only by its owner. Returns its count of rows."""
    try:
        if path.exists() and not path.is_file():
            raise BackupError(f"{path} is not a file. Give the name of the file to write.")
        if path.exists() and path.stat().st_size and not is_archive(path):
            raise BackupError(f"{path} exists and is not a backup, so it was left alone. Give another name.")
        _clear_old_partials(path.parent)
        _connect()
        with whole_file(path) as file:
            writer = ArchiveWriter(file)
            with writer.zip, _snapshot():
                _write_tables(writer)
    except OSError as error:
        cause = "its disk is full" if error.errno in disk.SYSTEM_FULL else error.strerror
        raise BackupError(f"Cannot write {path}: {cause}. Any earlier backup is as it was.") from None
    return sum(table.rows for table in writer.tables.values())


def _clear_old_partials(folder: Path) -> None:
    """Release 1.0 left one of these hidden folders whenever it was stopped."""
    for partial in folder.glob(".backup-????????/partial"):
        with contextlib.suppress(OSError):
            partial.unlink()
            partial.parent.rmdir()


def _connect() -> None:
    """On a full disk SQLite cannot make the index that its users share. One who has it alone needs none."""
    try:
        connection.introspection.table_names()
    except OperationalError as error:
        if connection.vendor != "sqlite" or not disk.found_full(error):
            raise
        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = f"PRAGMA locking_mode=EXCLUSIVE; {options['init_command']}"
        connection.close()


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
