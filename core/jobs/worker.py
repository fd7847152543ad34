"""The worker's side of a job: claim it, run it, and record how it went."""

import logging
import traceback
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from core.jobs.kinds import KINDS
from core.jobs.lease import LeaseLost, Run
from core.jobs.roll import own_name
from core.jobs.sending import TASK_NAME
from core.models.jobs import Job
from core.refusals import OUTAGES

logger = logging.getLogger(__name__)


@shared_task(name=TASK_NAME)
def run_job(job_id: int) -> None:
    try:
        if row := claim(job_id):
            _attempt(row)
    except OUTAGES as error:
        logger.warning("Job %d waits for the database, and the sweeper will send it again: %s", job_id, error)


def _attempt(row: Job) -> None:
    run = run_of(row)
    try:
        KINDS[row.kind].handler(run)
    except LeaseLost:
        logger.warning("Job %s passed to another worker", row)
    except Exception:
        logger.exception("Job %s failed on attempt %d", row, run.attempt)
        give_back(row, traceback.format_exc(), wait=timedelta(seconds=2**run.attempt))
    else:
        run.held().update(status=Job.Status.DONE, finished_at=timezone.now(), error="")


def run_of(row: Job) -> Run:
    return Run(row.pk, row.key, row.payload, row.attempts, KINDS[row.kind].lease)


def claim(job_id: int) -> Job | None:
    queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
    row = queued.first()
    if row is None:
        return None
    # Of two workers given the same message, only one finds the row as it read it.
    won = queued.filter(attempts=row.attempts).update(
        status=Job.Status.RUNNING,
        attempts=row.attempts + 1,
        due_at=timezone.now() + KINDS[row.kind].lease,
        worker=own_name(),
    )
    row.attempts += 1
    return row if won else None


@transaction.atomic
def give_back(row: Job, error: str, wait: timedelta) -> None:
    """End a failed attempt: queue the job again after `wait`, or fail it if that was the last."""
    kind, held, now = KINDS[row.kind], run_of(row).held(), timezone.now()
    error = error[-4000:].encode(errors="replace").decode().replace("\0", "")
    if row.attempts < kind.attempts:
        held.update(status=Job.Status.QUEUED, due_at=now + wait, error=error)
    elif held.update(status=Job.Status.FAILED, finished_at=now, error=error) and kind.gave_up:
        kind.gave_up(row.payload)
