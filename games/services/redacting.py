"""Carrying a new name or key to the tables and matches that stored the old one.

Renaming waits for the caller's commit and then takes one lock at a time, so it fits any order of locks.
"""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from core.live import publish
from games.models import Match, MatchSeat, Seat, Table
from games.tables import store
from games.tables.machine.redacting import Redact
from games.tables.machine.state import Json


def rename_seats(seats: QuerySet[Seat], changes_for: Callable[[Seat], Json]) -> None:
    """Gives each seat its `name` and whatever else `changes_for` says, there and in its table's match."""

    def rename() -> None:
        for table_id in list(seats.order_by("-table_id").values_list("table", flat=True).distinct()):
            with transaction.atomic():
                store.lock(table_id)
                changes = {seat.number: changes_for(seat) for seat in seats.filter(table=table_id)}
                table = store.run(table_id, Redact(changes))
            _rename_in_match(table.id, {number: one["name"] for number, one in changes.items()})
        publish(store.LOBBY_TOPIC)

    transaction.on_commit(rename)


def retitle(tables: QuerySet[Table], before: str, after: str) -> None:
    """Puts `after` in place of `before` in the titles of these tables and their matches."""

    def change() -> None:
        for table_id, title in list(tables.values_list("pk", "title")):
            title = title.replace(before, after, 1)[: Table._meta.get_field("title").max_length]
            store.run(table_id, Redact(title=title))
            Match.objects.filter(table=table_id).update(title=title)
        publish(store.LOBBY_TOPIC)

    transaction.on_commit(change)


def redraw(tables: QuerySet[Table]) -> None:
    """Has the pages of these tables read their chat again."""
    for table_id in tables.values_list("pk", flat=True).distinct():
        transaction.on_commit(partial(store.run, table_id, Redact()))


@transaction.atomic
def copy_privacy_to_match(table_id: int) -> None:
    """Makes a table's replay, and its line in its players' histories, as private as the table now is."""
    tables = Table.objects.filter(pk=table_id)
    for match in Match.objects.select_for_update().filter(pk__in=tables.values("match")).only("pk"):
        table = tables.only("private", "key").get()
        Match.objects.filter(pk=match.pk).update(private=table.private, key=table.key)
        MatchSeat.objects.filter(match=match).update(private=table.private)


@transaction.atomic
def _rename_in_match(table_id: int, names: dict[int, str]) -> None:
    played = Table.objects.filter(pk=table_id).values("match")
    for match in Match.objects.select_for_update().filter(pk__in=played).only("players"):
        match.players = [names.get(number, name) for number, name in enumerate(match.players)]
        match.save(update_fields=["players"])
