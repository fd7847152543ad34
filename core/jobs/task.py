"""Each kind of job is a named Celery task, whose base class keeps the row and its lease."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import Task, shared_task

from core.jobs import threads
from core.jobs.kinds import KINDS, GiveUp, Handler, Kind, kinds_in_slot
from core.jobs.worker import attempt, claim_next
from core.refusals import OUTAGES

logger = logging.getLogger(__name__)


class JobTask(Task):
    """The base of every task that has a job row. Its one argument is the row's id."""

    def __call__(self, job_id: int) -> None:
        take_turn(KINDS[self.name])


def route(name: str, *args: Any, **options: Any) -> dict[str, str] | None:
    """Celery's router: a job's task goes to the queue that `@job` named."""
    return {"queue": KINDS[name].queue} if name in KINDS else None


def take_turn(kind: Kind) -> None:
    """Answer a message for a job of this kind.

    A broker is first come, first served, so a message only buys one turn on its queue. If another job
    has the better claim, that one runs now, and its message will serve for this one.
    """
    if kind.at_once:
        threads.wake()
        return
    try:
        row = claim_next(kinds_in_slot(kind.queue))
        if row:
            attempt(row)
    except OUTAGES as error:
        logger.warning("Jobs wait for the database, and the sweeper will send them again: %s", error)


def job(
    name: str,
    *,
    queue: str,
    lease: float = 60,
    attempts: int = 5,
    gave_up: GiveUp | None = None,
    patience: float = 0,
    at_once: int = 0,
) -> Callable[[Handler], Handler]:
    """Make a handler the Celery task `name`. It may run more than once for one job, so it must be idempotent.

    `lease`: the seconds after which a silent worker is taken for dead.
    `gave_up`: called with the payload when the last attempt has failed.
    `patience`: the seconds for which it lets later jobs go first, if nobody is waiting for it.
    `at_once`: for long, mostly idle work. A worker runs up to this many on threads, beside its one slot.
    """

    def register(handler: Handler) -> Handler:
        KINDS[name] = Kind(
            name=name,
            handler=handler,
            queue=queue,
            lease=timedelta(seconds=lease),
            attempts=attempts,
            gave_up=gave_up,
            patience=timedelta(seconds=patience),
            at_once=at_once,
        )
        shared_task(name=name, base=JobTask)(handler)
        return handler

    return register
