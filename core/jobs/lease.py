"""One attempt at a job, and its hold on the row."""

import time
from dataclasses import dataclass, field
from typing import Any, NoReturn

from django.db.models import QuerySet
from django.utils import timezone

from core.jobs import connections, fairness
from core.jobs.kinds import Kind, kinds_in_slot
from core.models.jobs import Job


class LeaseLost(Exception):
    """The job was given to another worker, so this attempt should stop."""


class GaveWay(Exception):
    """The handler has stopped so that others may have a turn, and wants another after `rest` seconds."""

    def __init__(self, rest: float) -> None:
        self.rest = rest


@dataclass
class Run:
    """What a handler is given: its job's key and payload, and the means to keep or give up the worker."""

    kind: Kind
    job_id: int
    key: str
    payload: dict[str, Any]
    account: str
    attempt: int
    worker: str
    _began: float = field(default_factory=time.monotonic)
    _renewed_at: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        """How long this turn has lasted."""
        return time.monotonic() - self._began

    def held(self) -> QuerySet[Job]:
        """The job's row, for as long as it is this attempt's."""
        return Job.objects.filter(
            pk=self.job_id, status=Job.Status.RUNNING, attempts=self.attempt, worker=self.worker
        )

    def renew(self) -> None:
        """Start the lease afresh, or raise LeaseLost."""
        if not self.held().update(due_at=timezone.now() + self.kind.lease):
            raise LeaseLost
        self._renewed_at = time.monotonic()

    def pulse(self) -> None:
        """Renew the lease if a third of it has gone. It is cheap enough to call at every move."""
        if time.monotonic() > self._renewed_at + self.kind.lease.total_seconds() / 3:
            self.renew()
        if self.kind.at_once:  # a worker may have more idle threads than its pool has connections
            connections.release()

    def turn_is_over(self) -> bool:
        """Whether a long job has had its slice of time."""
        return self.seconds >= fairness.TURN.total_seconds()

    def others_wait(self) -> bool:
        """Whether another kind or account wants a worker. Ask this too, if starting again is dear."""
        waiting = fairness.waiting(kinds_in_slot(self.kind.queue))
        return waiting.exclude(kind=self.kind.name, account=self.account).exists()

    def give_way(self, *, rest: float = 0, **progress: Any) -> NoReturn:
        """End this turn, at no cost in attempts. The next, `rest` seconds on, has `progress` in its payload."""
        self.payload = {**self.payload, **progress}
        raise GaveWay(rest)
