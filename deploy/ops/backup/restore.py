"""Restoring an archive into an empty database, in one transaction."""

from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, models
from django.db.migrations.executor import MigrationExecutor

from core import disk
from core.refusals import OUTAGES
from deploy.ops.backup import schema
from deploy.ops.backup.archive import DAMAGE, ArchiveReader, BackupError, Damaged, open_verified
from deploy.ops.migrating import FILLED_BY_MIGRATE, all_or_nothing, apply_migrations


def restore_backup(path: Path) -> int:
    """Builds the tables as they were at the backup, fills them, then migrates. Returns the count of rows."""
    with open_verified(path) as archive:
        try:
            with all_or_nothing():
                _load(archive)
                apply_migrations()
        except Exception as error:
            if not disk.found_full(error):
                raise
            raise BackupError(
                "The database's disk is full or cannot be written, so nothing was restored. "
                "The archive is sound: make room, and restore it again."
            ) from None
    return sum(table.rows for table in archive.tables.values())


def _load(archive: ArchiveReader) -> None:
    _drop_empty_tables()
    executor = MigrationExecutor(connection)
    migrations = schema.known_migrations(executor.loader, archive.migrations)
    tables = schema.models_after(executor.loader, migrations)
    if not tables or tables.keys() != archive.tables.keys():
        raise Damaged("its tables are not those of its release")
    _build_tables(executor, migrations)
    if connection.vendor == "postgresql":  # migrations leave them immediate, and tables refer to each other
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    try:
        for model in tables.values():
            _fill(model, archive)
        connection.check_constraints()
    except OUTAGES:
        raise  # no fault of the archive's
    except (*DAMAGE, AttributeError, DatabaseError, ValidationError) as error:
        raise Damaged(f"the database refuses its rows: {error}") from None


def _drop_empty_tables() -> None:
    """Clears away a schema that was migrated and never used, and refuses any other."""
    tables = connection.introspection.table_names()
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for table in sorted(set(tables) - FILLED_BY_MIGRATE):
            if connection.vendor == "postgresql":  # no row may arrive between this look and the drop
                cursor.execute(f"LOCK TABLE {quote(table)} IN SHARE MODE")
            cursor.execute(f"SELECT 1 FROM {quote(table)} LIMIT 1")
            if cursor.fetchone():
                raise BackupError(
                    "This site already has data, and a restore never overwrites any. "
                    "Point PUSHTABLE_DATA at an empty folder, or DATABASE_URL at an empty database."
                )
        ours = FILLED_BY_MIGRATE.union(connection.introspection.django_table_names())
        for table in ours.intersection(tables):
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": quote(table)})


def _build_tables(executor: MigrationExecutor, migrations: set[schema.Migration]) -> None:
    graph = executor.loader.graph
    needed = {step for migration in migrations for step in graph.forwards_plan(migration)}
    plan = [(graph.nodes[step], False) for step in needed]
    executor.migrate(sorted(migrations), plan=plan)


def _fill(model: type[models.Model], archive: ArchiveReader) -> None:
    table = model._meta.db_table
    quote = connection.ops.quote_name
    entry = archive.tables[table]
    by_column = schema.fields_of(model)
    if sorted(entry.columns) != sorted(by_column):
        raise Damaged(f"the columns of {table} are not those of its release")
    fields = [by_column[column] for column in entry.columns]
    rows = (
        [schema.to_database(field, value) for field, value in zip(fields, row, strict=True)]
        for row in archive.rows(table)
    )
    # Plain SQL, because saving a model would stamp today's date over every auto_now column.
    columns = ", ".join(map(quote, entry.columns))
    marks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(table)}")  # whatever a data migration put there
        cursor.executemany(f"INSERT INTO {quote(table)} ({columns}) VALUES ({marks})", rows)  # type: ignore[arg-type]
    schema.set_last_id(model, entry.last_id)
