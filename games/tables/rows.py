"""A table's state to and from its rows. This is plain SQL, since the ORM would treble the cost of a move."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from games.models import LogEntry, Seat, Table
from games.tables.machine.log import StoredStep
from games.tables.machine.state import Json, SeatState, Step, TableState
from games.tables.machine.timing import Due, DueFor


class _Columns:
    """The columns of a model that have one of these names."""

    def __init__(self, model: type[models.Model], names: Iterable[str]) -> None:
        known = {field.attname: field for field in model._meta.concrete_fields}
        self.table = model._meta.db_table
        self.fields = {name: known[name] for name in names if name in known}
        self.listed = ", ".join(f'{self.table}."{name}"' for name in self.fields)
        self._readers = {name: read for name, field in self.fields.items() if (read := _reader_of(field))}

    def read(self, row: Sequence[Any]) -> Json:
        values = dict(zip(self.fields, row, strict=False))
        for name, read in self._readers.items():
            if values[name] is not None:
                values[name] = read(values[name])
        return values

    def of(self, holder: object) -> Json:
        return {name: getattr(holder, name) for name in self.fields}

    def changes(self, before: object, after: object) -> Json:
        return {name: value for name, value in self.of(after).items() if value != getattr(before, name)}

    def update(self, changes: Json, **where: int) -> bool:
        assignments = ", ".join(f'"{name}" = %s' for name in changes)
        conditions = " AND ".join(f'"{name}" = %s' for name in where)
        sql = f"UPDATE {self.table} SET {assignments} WHERE {conditions}"
        return _write(sql, [*self._prepared(changes), *where.values()]) > 0

    def insert(self, values: Json) -> None:
        names = ", ".join(f'"{name}"' for name in values)
        marks = ", ".join(["%s"] * len(values))
        _write(f"INSERT INTO {self.table} ({names}) VALUES ({marks})", self._prepared(values))

    def _prepared(self, values: Json) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        field = self.fields
        return [field[name].get_db_prep_save(value, connection) for name, value in values.items()]


def _reader_of(field: models.Field) -> Callable[[Any], Any] | None:
    if isinstance(field, models.JSONField):
        return json.loads
    if isinstance(field, models.DateTimeField):
        return _in_utc
    return None


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)  # SQLite keeps no time zone


def _read(sql: str, parameters: Sequence[Any]) -> list[Sequence[Any]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def _write(sql: str, parameters: Sequence[Any]) -> int:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return int(cursor.rowcount)


_STATE = _Columns(Table, [field.name for field in fields(TableState)])
_STATE_AND_DUE = _Columns(Table, [*_STATE.fields, "due_at", "due_for"])
_DUE = _Columns(Table, ["id", "revision", "due_at", "due_for"])
_SEAT = _Columns(Seat, [field.name for field in fields(SeatState)])
_SEAT_AND_SEEN = _Columns(Seat, [*_SEAT.fields, "seen_at"])
_STEP = _Columns(LogEntry, [*StoredStep._fields, "table_id"])


def revision_of(table_id: int) -> int | None:
    """None if there is no such table."""
    found = _read("SELECT revision FROM games_table WHERE id = %s", [table_id])
    return found[0][0] if found else None


def read_table(table_id: int) -> Json | None:
    """The fields of a table's state that its own row holds."""
    found = _read(f"SELECT {_STATE.listed} FROM games_table WHERE id = %s", [table_id])
    return _STATE.read(found[0]) if found else None


def read_seats(table_id: int) -> tuple[SeatState, ...]:
    """A table's four seats, in order."""
    sql = (
        f"SELECT {_SEAT.listed}, username FROM games_seat"
        " LEFT JOIN accounts_user ON accounts_user.id = user_id WHERE table_id = %s ORDER BY number"
    )
    return tuple(SeatState(**_SEAT.read(row), username=row[-1]) for row in _read(sql, [table_id]))


def without_log(table: Table) -> TableState:
    """Enough of a state to list the table, from a model whose seats and their users are prefetched."""
    seats = tuple(
        SeatState(**_SEAT.of(seat), username=seat.user.username if seat.user else None)
        for seat in table.seats.all()
    )
    return TableState(**_STATE.of(table), now=table.seen_at, seats=seats)


def read_log(table_id: int, after: int, up_to: int, from_deal: int = 0) -> list[StoredStep]:
    """The steps after the seq `after`, up to the seq `up_to`, less those before the deal `from_deal`."""
    sql = (
        "SELECT seq, deal, kind, seat, move_id, data FROM games_entry"
        " WHERE table_id = %s AND seq > %s AND seq <= %s AND deal >= %s ORDER BY seq"
    )
    found = _read(sql, [table_id, after, up_to, from_deal])
    return [StoredStep._make([*row[:-1], json.loads(row[-1])]) for row in found]


def write(before: TableState, after: TableState, due: Due | None) -> bool:
    """Saves what differs. False, with nothing saved, if the table is no longer at the revision of `before`."""
    changes = _STATE.changes(before, after)
    changes["due_at"] = due.at if due else None
    changes["due_for"] = due.what if due else DueFor.TICK
    if not _STATE_AND_DUE.update(changes, id=before.id, revision=before.revision):
        return False
    for old, new in zip(before.seats, after.seats, strict=True):
        if new is not old:
            _write_seat(after, old, new)
    for step in after.steps:
        if step.seq > before.seq:
            _write_step(after.id, step)
    return True


def _write_seat(state: TableState, old: SeatState, new: SeatState) -> None:
    changes = _SEAT.changes(old, new)
    if changes.get("present"):
        changes["seen_at"] = state.now
    if changes:
        _SEAT_AND_SEEN.update(changes, table_id=state.id, number=new.number)


def _write_step(table_id: int, step: Step) -> None:
    _STEP.insert({"table_id": table_id, **{name: getattr(step, name) for name in StoredStep._fields}})


def read_due(by: datetime, most: int) -> list[Json]:
    """The `id`, `revision`, `due_at` and `due_for` of the tables that are due by then, soonest first."""
    sql = f"SELECT {_DUE.listed} FROM games_table WHERE due_at <= %s ORDER BY due_at LIMIT %s"
    moment = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(by)
    return [_DUE.read(row) for row in _read(sql, [moment, most])]


def put_off(due: Json, until: datetime) -> bool:
    """Moves a due time on, and says whether this caller was the one to do so. It makes no new revision."""
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    sql = "UPDATE games_table SET due_at = %s WHERE id = %s AND revision = %s AND due_at <= %s"
    return _write(sql, [adapt(until), due["id"], due["revision"], adapt(due["due_at"])]) > 0
