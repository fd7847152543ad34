"""The database's tables as a given set of migrations defines them, and their values as JSON."""

import base64
from collections.abc import Collection
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from deploy.ops.backup.archive import BackupError

Migration = tuple[str, str]


def known_migrations(loader: MigrationLoader, applied: set[Migration]) -> set[Migration]:
    """Those of `applied` that are steps in today's history; refuses any that this release never had."""
    squashed = {tuple(old) for new in loader.replacements.values() for old in new.replaces}
    if unknown := sorted(applied - loader.disk_migrations.keys() - squashed):
        app, name = unknown[0]
        raise BackupError(
            f"This data is from a newer release (it has {app}.{name}). Upgrade Pushtable first."
        )
    return applied & loader.graph.nodes.keys()


def models_after(loader: MigrationLoader, migrations: Collection[Migration]) -> dict[str, type[models.Model]]:
    """The models as these migrations leave them, by table."""
    apps = loader.project_state(sorted(migrations)).apps
    every = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.managed and not model._meta.proxy}


def fields_of(model: type[models.Model]) -> dict[str, models.Field]:
    """A model's stored fields, by column."""
    stored = (field for field in model._meta.local_fields if field.concrete and not field.generated)
    return {str(field.column): field for field in stored}


def to_json(field: models.Field, value: Any) -> Any:
    """A field's value as the archive holds it."""
    if value is None or isinstance(field, models.JSONField) or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def to_database(field: models.Field, value: Any) -> Any:
    """An archive's value as the database takes it."""
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)


# The counter travels with the rows. Were it reset to the highest id left, a deleted row's id would be used
# again, and its old links and its once-only job keys would then mean the new row.
def last_id(model: type[models.Model]) -> int:
    """The highest id that the table has ever given out."""
    if model._meta.auto_field is None:
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _serial(model))
        return cursor.fetchone()[0] or 0


def set_last_id(model: type[models.Model], value: int) -> None:
    """Makes the table's next id follow this one."""
    if model._meta.auto_field is None or not value:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, value])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_serial(model), value])


def _serial(model: type[models.Model]) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table), str(model._meta.pk.column)]
