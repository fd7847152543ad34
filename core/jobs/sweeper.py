"""Finds jobs whose message or worker was lost. Any number of sweepers may run at once."""

import logging
from datetime import timedelta

from django.utils import timezone

from core.jobs.kinds import QUEUES
from core.jobs.schedule import periodic
from core.jobs.sending import RESEND_AFTER, send
from core.jobs.worker import give_back
from core.models.jobs import Job

LONGEST_RESEND_WAIT = timedelta(seconds=60)
KEEP_DONE = timedelta(days=1)
RESENDS_A_SWEEP = 50

logger = logging.getLogger(__name__)


@periodic("sweep_jobs", every=2)
def sweep() -> None:
    now = timezone.now()
    for row in Job.objects.filter(status=Job.Status.RUNNING, due_at__lte=now):
        try:
            give_back(row, f"The worker {row.worker} went silent.", wait=timedelta())
        except Exception:  # one bad row must not stop every sweep from now on
            logger.exception("Job %s could not be taken back", row)
    for queue in QUEUES:
        _resend(queue)


def _resend(queue: str) -> None:
    now = timezone.now()
    overdue = Job.objects.filter(status=Job.Status.QUEUED, queue=queue, due_at__lte=now)
    for row in overdue.order_by("due_at")[:RESENDS_A_SWEEP]:
        # A job that is only waiting its turn is sent less and less often, so copies do not pile up.
        wait = min(max(RESEND_AFTER, (now - row.created_at) / 2), LONGEST_RESEND_WAIT)
        if overdue.filter(pk=row.pk).update(due_at=now + wait):
            send(row)


@periodic("forget_done_jobs", every=600)
def forget_done_jobs() -> None:
    Job.objects.filter(status=Job.Status.DONE, due_at__lt=timezone.now() - KEEP_DONE).delete()
