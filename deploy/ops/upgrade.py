"""Bringing the database up to this release, with a way back."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from deploy.launch.locks import schema_lock
from deploy.ops.backup.schema import known_migrations
from deploy.ops.backup.take import take_backup


def migrate_safely() -> Path | None:
    """Migrates if there is need. Returns the backup taken first, if there was a site to back up."""
    with schema_lock():
        executor = MigrationExecutor(connection)
        applied = known_migrations(executor.loader, set(executor.loader.applied_migrations))
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        backup = None
        if applied:
            backup = settings.DATA_DIR / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
            backup.parent.mkdir(exist_ok=True)
            take_backup(backup)
        call_command("migrate", verbosity=0, skip_checks=True)
        return backup


def require_database() -> None:
    """Raises at once if it cannot be reached. A query would first wait its full time for the pool."""
    if connection.vendor == "postgresql":
        import psycopg  # here, since an embedded site can do without its 9 MB

        parameters = connection.get_connection_params()
        with connection.wrap_database_errors, psycopg.connect(**parameters, autocommit=True) as probe:
            probe.execute("SELECT 1")  # PgBouncer lets a client in even while PostgreSQL is down


def is_up_to_date() -> bool:
    """Whether the database has every migration of this release."""
    require_database()
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
