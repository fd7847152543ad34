"""Who is at a table, who has gone, and tables that everyone has left."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from core import uptime
from core.jobs import periodic
from engine.match import ABANDONED
from games.models import Crowd, Seat, Table
from games.tables.moves import is_out_of_time
from games.tables.sitting import announce, lock, sitting_at

NOTE_EVERY = timedelta(seconds=20)
ABSENT_AFTER = timedelta(seconds=90)
ABANDONED_AFTER = timedelta(hours=2)
UNFINISHED = (Table.Status.WAITING, Table.Status.PLAYING)


def note_presence(table: Table, user: Any, in_browser: bool) -> bool:
    """A request or a new socket. True if that changed the table; most change nothing, and write nothing."""
    found = table.seats.filter(user=user.pk, joined=True).first() if user.pk else None
    if found is None or table.status == Table.Status.FINISHED:
        return False
    # A program has no button to press, so for it asking is coming back.
    ends = [Seat.StandIn.ABSENT] if in_browser else [Seat.StandIn.ABSENT, Seat.StandIn.TIMEOUT]
    if found.present and found.in_browser == in_browser and found.stand_in not in ends:
        if found.seen_at is None or found.seen_at < uptime.now() - NOTE_EVERY:
            keep_present([(table.pk, found.number)])
        return False
    with sitting_at(table.pk) as sitting:
        if seat := sitting.seat_of(user):
            seat.present, seat.in_browser = True, in_browser
            seat.seen_at = sitting.table.seen_at = sitting.now
            if seat.stand_in in ends and not is_out_of_time(sitting, seat):
                seat.stand_in = ""
    return True


def keep_present(seats: Iterable[tuple[int, int]]) -> None:
    """For seats, as (table, number), whose sockets are still open."""
    now, by_number = uptime.now(), dict[int, list[int]]()
    for table_id, number in seats:
        by_number.setdefault(number, []).append(table_id)
    for number, tables in by_number.items():
        Seat.objects.filter(table__in=tables, number=number).update(seen_at=now)


@periodic("notice_absence", every=5)
def notice_absence() -> None:
    since = uptime.now() - ABSENT_AFTER
    gone = Seat.objects.filter(present=True, seen_at__lt=since)
    gone.filter(table__status=Table.Status.FINISHED).update(present=False)
    for table_id in set(gone.values_list("table", flat=True)):
        with sitting_at(table_id) as sitting:
            for seat in sitting.seats:
                if seat.present and seat.seen_at and seat.seen_at < since:
                    seat.present, sitting.table.seen_at = False, seat.seen_at


@periodic("close_abandoned_tables", every=60)
def close_abandoned_tables() -> None:
    since = uptime.now() - ABANDONED_AFTER
    # At an event's table bots stand in, or the wait for a no-show ends it.
    idle = Table.objects.filter(status__in=UNFINISHED, tournament=False, seen_at__lt=since)
    for table_id in idle.exclude(seats__present=True).values_list("pk", flat=True)[:100]:
        with sitting_at(table_id) as sitting:
            if not any(seat.present for seat in sitting.seats):
                sitting.stop(ABANDONED, detail="Nobody was at the table for two hours.")


def report_crowds(process: str, watchers: Mapping[int, int]) -> None:
    for table_id, count in watchers.items():
        with transaction.atomic():
            table = Table.objects.select_for_update().filter(pk=table_id).first()
            if table and count:
                news = {"watchers": count, "seen_at": timezone.now()}
                Crowd.objects.update_or_create(table=table, process=process, defaults=news)
            elif table:
                Crowd.objects.filter(table=table, process=process).delete()
            if table:
                _recount(table)


def keep_crowds(process: str) -> None:
    Crowd.objects.filter(process=process).update(seen_at=timezone.now())


def _recount(table: Table) -> None:
    watchers = table.crowds.aggregate(all=Sum("watchers"))["all"] or 0
    if watchers != table.watchers:
        table.watchers = watchers
        announce(table, ["watchers"])


@periodic("forget_dead_crowds", every=30)
def forget_dead_crowds() -> None:
    for crowd in Crowd.objects.filter(seen_at__lt=timezone.now() - ABSENT_AFTER):
        with transaction.atomic():
            table = lock(crowd.table_id)
            crowd.delete()
            _recount(table)
