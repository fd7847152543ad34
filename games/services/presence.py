"""Who is at a table, who has gone, and how many are watching."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from accounts.viewers import Viewer
from core import uptime
from games.models import Crowd, Seat, Table
from games.tables import store
from games.tables.machine.directing import NoteConnection
from games.tables.machine.play import Note
from games.tables.machine.seating import Arrive, CloseIfDeserted, GoAbsent
from games.tables.machine.state import TableState

NOTE_EVERY = timedelta(seconds=20)
ABSENT_AFTER = timedelta(seconds=90)
ABANDONED_AFTER = timedelta(hours=2)


def note_presence(table: TableState, user: Viewer, in_browser: bool) -> TableState:
    """For each request and new socket. Gives the table afterwards; most change nothing, and write nothing."""
    seat = table.seat_of(user.pk)
    if seat is None or table.status == Table.Status.FINISHED:
        return table
    unseen = Seat.objects.filter(table=table.id, number=seat.number, seen_at__lt=table.now - NOTE_EVERY)
    if unseen.exists():
        unseen.update(seen_at=table.now)
    if seat.disconnected and seat.user_id:
        table = store.run(table.id, NoteConnection(seat.user_id, connected=True))
    arrival = Arrive(user.pk, in_browser)
    return table if arrival.apply(table) is table else store.run(table.id, arrival)


def keep_present(seats: Iterable[tuple[int, int]]) -> None:
    """For seats, as (table, number), whose sockets are still open."""
    tables_by_number: dict[int, list[int]] = {}
    for table_id, number in seats:
        tables_by_number.setdefault(number, []).append(table_id)
    for number, tables in tables_by_number.items():
        Seat.objects.filter(table__in=tables, number=number).update(seen_at=uptime.now())


def notice_absence() -> None:
    """Marks as gone those from whom nothing has been heard for a while."""
    gone = Seat.objects.filter(present=True, seen_at__lt=uptime.now() - ABSENT_AFTER)
    gone.filter(table__status=Table.Status.FINISHED).update(present=False)
    for table_id in set(gone.values_list("table", flat=True)):
        with transaction.atomic():
            store.lock(table_id)
            seen_at = dict(gone.filter(table=table_id).values_list("number", "seen_at"))
            if seen_at:
                store.run(table_id, GoAbsent(list(seen_at), max(filter(None, seen_at.values()))))


def close_abandoned_tables() -> None:
    """An event's tables are left alone: there bots stand in, or the wait for a no-show ends it."""
    since = uptime.now() - ABANDONED_AFTER
    idle = Table.objects.filter(status__in=Table.UNFINISHED, tournament=False, seen_at__lt=since)
    for table_id in idle.exclude(seats__present=True).values_list("pk", flat=True)[:100]:
        store.run(table_id, CloseIfDeserted())


def report_crowds(process: str, watchers: Mapping[int, int]) -> None:
    """Notes how many spectators one web process now has at each of these tables."""
    for table_id in Table.objects.filter(pk__in=watchers).values_list("pk", flat=True):
        _set_crowd(table_id, process, watchers[table_id])


def keep_crowds(process: str) -> None:
    """Says that this web process is alive, and its counts still hold."""
    Crowd.objects.filter(process=process).update(seen_at=timezone.now())


def forget_dead_crowds() -> None:
    """Stops counting the spectators of web processes that have died."""
    for crowd in Crowd.objects.filter(seen_at__lt=timezone.now() - ABSENT_AFTER):
        _set_crowd(crowd.table_id, crowd.process, 0)


@transaction.atomic
def _set_crowd(table_id: int, process: str, count: int) -> None:
    table = store.lock(table_id)
    crowds = Crowd.objects.filter(table=table_id)
    if count:
        news = {"watchers": count, "seen_at": timezone.now()}
        Crowd.objects.update_or_create(table_id=table_id, process=process, defaults=news)
    else:
        crowds.filter(process=process).delete()
    watchers = crowds.aggregate(all=Sum("watchers"))["all"] or 0
    if watchers != table.watchers:
        store.run(table_id, Note({"watchers": watchers}))
