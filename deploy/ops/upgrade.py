"""Bringing the database up to this release, with a way back."""

from pathlib import Path

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from core import disk
from deploy.launch.locks import schema_lock
from deploy.ops import migrating
from deploy.ops.backup import shelf
from deploy.ops.backup.schema import known_migrations
from deploy.ops.backup.take import take_backup


def migrate_safely() -> Path | None:
    """Migrates, wholly or not at all, if there is need. Returns the backup taken first, if there was a site."""
    with schema_lock():
        executor = MigrationExecutor(connection)
        applied = known_migrations(executor.loader, set(executor.loader.applied_migrations))
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        migrating.record_what_was_cut_short()
        backup = None
        if applied and migrating.holds_data():
            backup = shelf.new_path(shelf.Occasion.BEFORE_UPGRADE)
            take_backup(backup)
        try:
            with migrating.all_or_nothing():
                migrating.apply_migrations()
        except Exception as error:
            # Nothing has changed, and each new try would leave less room.
            if backup and disk.found_full(error):
                backup.unlink()
            raise
        return backup


def require_database() -> None:
    """Raises within seconds if it cannot be reached. A query would first wait its full time for the pool."""
    if connection.vendor == "postgresql":
        from core.postgres.probe import probe  # here, since an embedded site can do without psycopg's 9 MB

        with connection.wrap_database_errors:
            probe(connection.get_connection_params())


def is_up_to_date() -> bool:
    """Whether the database has every migration of this release."""
    require_database()
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
