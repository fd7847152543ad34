"""Migrating so that a kill, a power cut or a full disk leaves the database as it was.

Django commits a migration's tables, and only then records it. Stopped in between, it would try to make them
again at every start. Here all the migrations and their records are one transaction.
"""

import contextlib
import copy
from collections.abc import Iterator
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations import AddField, CreateModel, Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.base import Operation

# `migrate` fills these by itself, so a database with rows only here holds nobody's data.
FILLED_BY_MIGRATE = {"django_migrations", "django_content_type", "auth_permission"}


@contextlib.contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction in which tables may be altered."""
    # SQLite allows that only if its foreign key checks were off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL alters no table that has checks put off. A commit after each migration would have run them.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()


def apply_migrations() -> None:
    """Brings the tables up to this release. Call it inside `all_or_nothing`."""
    call_command(_Migrate(), verbosity=0, skip_checks=True)


def record_what_was_cut_short() -> None:
    """Records a migration whose tables are there, as a stopped release 1.0 or `migrate` may have left one."""
    executor = MigrationExecutor(connection)
    if not executor.recorder.has_table():
        return
    graph = executor.loader.graph
    applied = executor.loader.applied_migrations
    for key, node in graph.node_map.items():
        is_next = key not in applied and all(parent.key in applied for parent in node.parents)
        if is_next and has_left_its_tables(executor, graph.nodes[key]):
            executor.recorder.record_applied(*key)


def has_left_its_tables(executor: MigrationExecutor, migration: Migration) -> bool:
    """Whether it adds tables or columns, and all are there. Any other is recorded in its own transaction."""
    additions = [operation for operation in migration.operations if _adds_to_schema(operation)]
    if not additions:
        return False
    as_initial = copy.copy(migration)
    # Django looks only for the tables of an app's first migration.
    as_initial.initial = True  # type: ignore[misc]
    as_initial.operations = additions
    return executor.detect_soft_applied(None, as_initial)[0]


def _adds_to_schema(operation: Operation) -> bool:
    if isinstance(operation, CreateModel):
        # For auth's User, Django would look for our own User's table, which comes later.
        return "swappable" not in operation.options
    return isinstance(operation, AddField)


def holds_data() -> bool:
    """Whether any table has a row that migrating did not put there."""
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - FILLED_BY_MIGRATE:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False
