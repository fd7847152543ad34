"""What an event does by itself after a change: call a bracket's matches, draw, open tables, and finish.

Each step commits alone and is safe to repeat. The job `advance_event` takes them all. A request that must
not see the event half-way takes whichever are left.
"""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.languages import in_english
from core.live import publish
from core.refusals import OUTAGES
from tournaments.models import Pairing, Tournament
from tournaments.services import audit, drawing, locking, online, series, stages
from tournaments.services.snapshot import Snapshot

Status = Tournament.Status

# The processor time spent opening tables under one lock, and how long other writers are then given on SQLite.
BATCH_SECONDS = 0.04
PAUSE_SECONDS = 0.025
# An event that changes during each of this many reads is so busy that the last will do.
READS = 3

Answer = TypeVar("Answer")


class Opener(NamedTuple):
    """How a venue's matches begin: which of an event's are due, and what starts one once the event is locked."""

    due: Callable[[int], QuerySet[Pairing]]
    open: Callable[[Tournament, int], Pairing]


# In person, nothing is needed. In a competition, a pairing's "table" is the job that plays its series.
OPENERS: dict[str, Opener] = {
    Tournament.Venue.ONLINE: Opener(online.without_tables, online.open_table),
    Tournament.Venue.BOTS: Opener(series.unopened, series.open_series),
}

_turns: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()


def catch_up(tournament: Tournament, with_tables: bool = False) -> None:
    """Brings an event up to date before it is read, so that a result is never seen without what follows."""
    if not tournament.advance_due and not (with_tables and _awaits_tables(tournament)):
        return
    # Of a crowd of readers in this process, one does the work, and the rest then find none.
    with _turns.setdefault(tournament.pk, threading.Lock()):
        advance(tournament.pk)
        tournament.refresh_from_db()
        while with_tables and not tournament.trouble and open_some_tables(tournament):
            make_way()


def read_settled(tournament: Tournament, read: Callable[[], Answer]) -> Answer:
    """What `read` gives once the event has caught up. It reads again if a result came in meanwhile."""
    for _ in range(READS):
        catch_up(tournament, with_tables=True)
        revision = tournament.revision
        answer = read()
        tournament.refresh_from_db(fields=["revision", "advance_due", "trouble"])
        if tournament.revision == revision:
            break
    return answer


def _awaits_tables(tournament: Tournament) -> bool:
    return tournament.venue in OPENERS and OPENERS[tournament.venue].due(tournament.pk).exists()


def make_way() -> None:
    """Leaves SQLite's one lock free for a moment. It keeps no queue: those who want it only try again."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)


def advance(tournament_id: int, may_draw: bool = True) -> bool:
    """Does all that is due but opening tables. False if it stopped at a draw, because it may not make one.

    A failure undoes nothing that came before it, and is kept on the event for its directors.
    """
    due = Tournament.objects.filter(pk=tournament_id, advance_due=True)
    while True:
        seen = due.values_list("revision", flat=True).first()
        if seen is None:
            return True
        try:
            # A reader may be doing this work, and a refusal's words are stored.
            with in_english():
                if _settle(tournament_id):
                    if not may_draw:
                        return False
                    _draw(tournament_id)
        except OUTAGES:
            raise
        except Exception as error:
            stall(tournament_id, drawing.reason_for(error), seen)


@transaction.atomic
def _settle(tournament_id: int) -> bool:
    """Follows the results so far, and sets the status. True if the next round is now to be drawn."""
    tournament = locking.read(tournament_id, lock=True)
    if not tournament.advance_due:
        return False
    shown = (tournament.status, tournament.trouble)
    snapshot = Snapshot(tournament)
    followed = stages.follow(snapshot)
    if followed:
        snapshot = Snapshot(tournament)
    timed = drawing.time_bracket(tournament)
    tournament.wake_at = snapshot.wakes_at()
    busy = bool(tournament.wake_at) or drawing.unsettled(tournament).exists()
    more = busy or bool(snapshot.next_stages())
    _set_status(tournament, more)
    tournament.advance_due = more and not busy and snapshot.draws_itself
    if tournament.trouble and not tournament.advance_due and not _awaits_tables(tournament):
        tournament.trouble = ""
    if followed or timed or (tournament.status, tournament.trouble) != shown:
        locking.save(tournament, advances=False)
    else:
        tournament.save(update_fields=["advance_due", "wake_at"])
    return tournament.advance_due


def _set_status(tournament: Tournament, more: bool) -> None:
    if not more and tournament.status == Status.RUNNING:
        tournament.status = Status.FINISHED
        tournament.finished_at = timezone.now()
        tournament.timer_ends_at = None
        tournament.timer_paused_seconds = None
        audit.note(tournament, None, "finished")
    elif more and tournament.status == Status.FINISHED:
        tournament.status = Status.RUNNING
        tournament.finished_at = None
        audit.note(tournament, None, "resumed")


def _draw(tournament_id: int) -> None:
    with locking.holding_after(tournament_id, _round_due) as (tournament, worked_out):
        if worked_out:
            drawing.drop_draft(tournament)
            drawing.publish_round(tournament, drawing.save_draft(tournament, worked_out, None), None)
            locking.save(tournament, advances=False)


def _round_due(tournament: Tournament) -> drawing.NextRound | None:
    """None if someone else has drawn it, or has changed the event so that none is wanted."""
    snapshot = Snapshot(tournament)
    if not tournament.advance_due or drawing.unsettled(tournament).exists():
        return None
    return drawing.work_out(tournament) if snapshot.draws_itself and snapshot.next_stages() else None


@transaction.atomic
def stall(tournament_id: int, reason: str, revision: int | None = None) -> None:
    """Stops trying until the event next changes, and tells its directors why.

    With `revision`, it does nothing if the event has changed since then, because that may have mended it.
    """
    tournament = Tournament.objects.select_for_update().filter(pk=tournament_id).first()
    if tournament is None or revision not in (None, tournament.revision):
        return
    tournament.advance_due = False
    audit.note_trouble(tournament, reason)
    locking.save(tournament, advances=False)


def open_some_tables(tournament: Tournament) -> Pairing | None:
    """Opens online tables for a moment. If more are waiting, gives the last pairing that got one."""
    if not _awaits_tables(tournament):
        return None
    opener = OPENERS[tournament.venue]
    waiting = opener.due(tournament.pk)
    with transaction.atomic():
        tournament = locking.read(tournament.pk, lock=True)
        publish(tournament.topic)
        stop_at = time.thread_time() + BATCH_SECONDS
        failure = ""
        stopped_at = None
        for pairing_id in list(waiting.values_list("pk", flat=True)):
            try:
                with in_english():
                    opened = opener.open(tournament, pairing_id)
            except OUTAGES:
                raise
            except Exception as error:  # one table that cannot open must not keep the others shut
                failure = failure or drawing.reason_for(error)
                continue
            if time.thread_time() >= stop_at:
                stopped_at = opened
                break
        if failure:
            audit.note_trouble(tournament, failure)
            tournament.save(update_fields=["trouble"])
        elif tournament.trouble and not waiting.exists():
            # Advancing again shows whether the trouble is over.
            locking.save(tournament)
    return stopped_at
