"""Holding an event while it changes. On SQLite this lock is the whole site's, so it is held briefly."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from core.jobs import enqueue
from core.live import publish
from core.refusals import NotFound, Refusal
from tournaments.models import Tournament

ADVANCE_EVENT = "advance_event"
# After this many tries at slow work without the lock, each overtaken by a change, it is done with the lock.
TRIES_UNLOCKED = 3

Prepared = TypeVar("Prepared")


def read(tournament_id: int, lock: bool = False) -> Tournament:
    """The event as it is now. Two draws of one round, or two results for one bracket, take turns at its lock."""
    events = Tournament.objects.select_for_update() if lock else Tournament.objects.all()
    tournament = events.filter(pk=tournament_id).first()
    if tournament is None:
        raise NotFound(_("There is no such tournament."))
    return tournament


def save(tournament: Tournament, advances: bool = True) -> None:
    """Stores a locked event as a new revision, and tells its pages. With `advances`, queues what may follow."""
    tournament.revision += 1
    if tournament.status == Tournament.Status.REGISTRATION:
        tournament.advance_due = False
        tournament.trouble = ""
    elif advances:
        tournament.advance_due = True
        queue_advance(tournament, str(tournament.revision))
    tournament.save()
    publish(tournament.topic)


def queue_advance(tournament: Tournament, occasion: str, kind: str = ADVANCE_EVENT) -> None:
    """Queues the job that carries an event on, once for each occasion."""
    enqueue(kind, f"{tournament.pk}.{occasion}", {"tournament": tournament.pk}, account=tournament.url)


@contextmanager
def holding(tournament_id: int, advances: bool = True) -> Iterator[Tournament]:
    """Commits a change to an event, and nothing else: what follows from it is left to a job."""
    with transaction.atomic():
        tournament = read(tournament_id, lock=True)
        yield tournament
        save(tournament, advances)


@contextmanager
def holding_after(
    tournament_id: int, prepare: Callable[[Tournament], Prepared]
) -> Iterator[tuple[Tournament, Prepared]]:
    """Locks an event once `prepare`, which is slow and writes nothing, has been run on it as it still is.

    The caller saves the event, if it changes anything.
    """
    for _try in range(TRIES_UNLOCKED):
        seen = read(tournament_id)
        try:
            prepared = prepare(seen)
        except Refusal:
            if read(tournament_id).revision == seen.revision:
                raise
            continue
        with transaction.atomic():
            tournament = read(tournament_id, lock=True)
            if tournament.revision == seen.revision:
                yield tournament, prepared
                return
    with transaction.atomic():
        tournament = read(tournament_id, lock=True)
        yield tournament, prepare(tournament)
