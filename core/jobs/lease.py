"""One attempt at a job, and its hold on the row."""

import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from core.models.jobs import Job


class LeaseLost(Exception):
    """The job was given to another worker, so this attempt should stop."""


@dataclass
class Run:
    job_id: int
    key: str
    payload: dict[str, Any]
    attempt: int
    lease: timedelta
    _renewed_at: float = field(default_factory=time.monotonic)

    def held(self) -> QuerySet[Job]:
        """The job's row, for as long as it is this attempt's."""
        return Job.objects.filter(pk=self.job_id, status=Job.Status.RUNNING, attempts=self.attempt)

    def renew(self) -> None:
        if not self.held().update(due_at=timezone.now() + self.lease):
            raise LeaseLost

    def pulse(self) -> None:
        """Renews the lease if a third of it has gone. It is cheap enough to call at every move."""
        if time.monotonic() > self._renewed_at + self.lease.total_seconds() / 3:
            self.renew()
            self._renewed_at = time.monotonic()
