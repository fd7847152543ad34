"""The worker's side of a job: claim it, run it, and record how it went."""

import logging
import traceback
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core import disk
from core.jobs import fairness, sending
from core.jobs.kinds import KINDS, Kind
from core.jobs.lease import GaveWay, LeaseLost, Run
from core.jobs.roll import own_name
from core.models.jobs import Job

ERROR_LENGTH = 4000

logger = logging.getLogger(__name__)


def claim(job_id: int) -> Job | None:
    """Take the lease on this job, unless it is no longer queued."""
    queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
    row = queued.first()
    if row is None:
        return None
    unchanged = queued.filter(attempts=row.attempts, due_at=row.due_at)
    row.attempts += 1
    row.worker = own_name()
    # Of two workers that want the same job, only one finds the row as it read it.
    won = unchanged.update(
        status=Job.Status.RUNNING,
        attempts=row.attempts,
        worker=row.worker,
        delayed=False,
        due_at=timezone.now() + KINDS[row.kind].lease,
    )
    return row if won else None


def claim_next(kinds: Sequence[Kind]) -> Job | None:
    """Take the lease on the job whose turn it is, if any of these kinds is waiting."""
    while job_id := fairness.next_job(kinds):
        if row := claim(job_id):
            return row
    return None


def run_job(job_id: int) -> None:
    """Give this very job one turn, here and now, if it is queued."""
    if row := claim(job_id):
        attempt(row)


def run_of(row: Job) -> Run:
    """The attempt that holds this running job."""
    return Run(KINDS[row.kind], row.pk, row.key, row.payload, row.account, row.attempts, row.worker)


def attempt(row: Job) -> None:
    """Run a claimed job's handler, and record the outcome and the time that it took."""
    run = run_of(row)
    try:
        run.kind.handler(run)
    except LeaseLost:
        logger.warning("Job %s passed to another worker", row)
    except GaveWay as gave_way:
        with transaction.atomic():
            _charge(run)
            put_back(run, gave_way.rest)
    except Exception as error:
        if disk.found_full(error):
            _wait_for_room(run)
            return
        logger.exception("Job %s failed on attempt %d", row, run.attempt)
        _charge(run)
        fail_attempt(row, traceback.format_exc(), wait=timedelta(seconds=2**run.attempt))
    else:
        with transaction.atomic():
            _charge(run)
            run.held().update(status=Job.Status.DONE, finished_at=timezone.now(), error="")


def _wait_for_room(run: Run) -> None:
    """A full disk costs no attempt. The stored payload stays, since what this run added to it may be unsaved."""
    logger.warning("A %s job waits for room on the disk", run.kind.name)
    due_at = timezone.now() + timedelta(seconds=disk.RETRY_SECONDS)
    run.held().update(status=Job.Status.QUEUED, attempts=run.attempt - 1, delayed=True, due_at=due_at)


def _charge(run: Run) -> None:
    # A job on a thread of its own has kept nobody from the slot.
    seconds = 0 if run.kind.at_once else run.seconds
    fairness.charge(run.kind.name, run.account, timedelta(seconds=seconds))


def put_back(run: Run, rest: float = 0) -> None:
    """Queue a job again that stopped through no fault, so its attempt is not counted."""
    queued = run.held().update(
        status=Job.Status.QUEUED,
        attempts=run.attempt - 1,
        payload=run.payload,
        delayed=rest > 0,
        due_at=timezone.now() + (timedelta(seconds=rest) if rest > 0 else sending.RESEND_AFTER),
    )
    if queued and rest <= 0:
        sending.send_on_commit(Job(pk=run.job_id, kind=run.kind.name))


@transaction.atomic
def fail_attempt(row: Job, error: str, wait: timedelta) -> None:
    """End a failed attempt: queue the job again after `wait`, or fail it if that was the last."""
    run = run_of(row)
    now = timezone.now()
    error = error[-ERROR_LENGTH:].encode(errors="replace").decode().replace("\0", "")
    if run.attempt < run.kind.attempts:
        run.held().update(status=Job.Status.QUEUED, delayed=bool(wait), due_at=now + wait, error=error)
    elif run.held().update(status=Job.Status.FAILED, finished_at=now, error=error) and run.kind.gave_up:
        run.kind.gave_up(row.payload)
