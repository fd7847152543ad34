"""Queueing a job: the row first, and the message once it is committed."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from core.jobs.kinds import KINDS
from core.jobs.messages import send_task
from core.models.jobs import ACCOUNT_LENGTH, Job

RESEND_AFTER = timedelta(seconds=5)


def enqueue(
    kind: str,
    key: str | int,
    payload: dict[str, Any] | None = None,
    account: str | int | None = None,
    delay: float = 0,
) -> Job:
    """Queue a job, unless one of this kind and key exists. Done jobs are remembered for a day.

    `account` says whose share of the workers it uses, such as `user:7` or `event:3`.
    A kind's jobs that name none share one. With a `delay`, the sweeper sends it after so many seconds.
    """
    defaults = {
        "queue": KINDS[kind].queue,
        "payload": payload or {},
        "account": str(account or "")[:ACCOUNT_LENGTH],
        "delayed": delay > 0,
        "due_at": timezone.now() + (timedelta(seconds=delay) if delay > 0 else RESEND_AFTER),
    }
    row, created = Job.objects.get_or_create(kind=kind, key=str(key), defaults=defaults)
    if created and not row.delayed:
        send_on_commit(row)
    return row


def retry(row: Job) -> None:
    """Give a failed job a fresh set of attempts."""
    failed = Job.objects.filter(pk=row.pk, status=Job.Status.FAILED)
    due_at = timezone.now() + RESEND_AFTER
    if failed.update(status=Job.Status.QUEUED, attempts=0, finished_at=None, due_at=due_at):
        send_on_commit(row)


def send_on_commit(row: Job) -> None:
    """Send the job's message once a worker could read its row."""
    transaction.on_commit(lambda: send(row))


def send(row: Job) -> None:
    """Send the job's message, if this release knows its kind."""
    if row.kind in KINDS:
        send_task(row.kind, [row.pk], KINDS[row.kind].queue)
