"""Queueing a job: the row first, and the message once it is committed."""

import logging
import time
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db import transaction
from django.utils import timezone

from core.jobs.kinds import KINDS
from core.models.jobs import Job

TASK_NAME = "pushtable.run_job"
RESEND_AFTER = timedelta(seconds=5)
REST_PER_SECOND_LOST = 5

logger = logging.getLogger(__name__)
_resting_until = 0.0


def enqueue(kind: str, key: str | int, payload: dict[str, Any] | None = None) -> Job:
    """Queue a job, unless one of this kind and key exists. Done jobs are remembered for a day."""
    defaults = {"queue": KINDS[kind].queue, "payload": payload or {}, "due_at": timezone.now() + RESEND_AFTER}
    row, created = Job.objects.get_or_create(kind=kind, key=str(key), defaults=defaults)
    if created:
        transaction.on_commit(lambda: send(row))
    return row


def retry(row: Job) -> None:
    """Give a failed job a fresh set of attempts."""
    failed = Job.objects.filter(pk=row.pk, status=Job.Status.FAILED)
    if failed.update(
        status=Job.Status.QUEUED, attempts=0, finished_at=None, due_at=timezone.now() + RESEND_AFTER
    ):
        transaction.on_commit(lambda: send(row))


def send(row: Job) -> None:
    global _resting_until
    if (began := time.monotonic()) < _resting_until:
        return
    try:
        current_app.send_task(TASK_NAME, args=[row.pk], queue=row.queue, ignore_result=True)
    except Exception as error:
        # A broker that hangs may hold up one move in a while, and not each of them.
        _resting_until = began + REST_PER_SECOND_LOST * (time.monotonic() - began)
        logger.warning("The broker did not take job %s, so the sweeper will send it: %s", row.pk, error)
