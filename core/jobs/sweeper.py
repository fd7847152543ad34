"""Finds jobs whose message or worker was lost. Any number of sweepers may run at once."""

import logging
from datetime import timedelta

from django.utils import timezone

from core.jobs.kinds import KINDS
from core.jobs.sending import RESEND_AFTER, send
from core.jobs.worker import fail_attempt
from core.models.jobs import Job, Share

LONGEST_RESEND_WAIT = timedelta(seconds=60)
KEEP_DONE = timedelta(days=1)
# During an upgrade, a process of the other release may know a kind that this one does not.
UNKNOWN_KIND_WAIT = timedelta(minutes=10)
RESENDS_A_KIND = 50

logger = logging.getLogger(__name__)


def sweep() -> None:
    """Take jobs back from silent workers, and send again those that have waited too long."""
    now = timezone.now()
    overdue = Job.objects.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING], due_at__lte=now)
    for kind in set(overdue.values_list("kind", flat=True).distinct()):
        if kind in KINDS:
            _take_back(kind)
            _resend(kind)
        else:
            abandoned = overdue.filter(kind=kind, due_at__lte=now - UNKNOWN_KIND_WAIT)
            error = f"This release has no job called {kind!r}."
            abandoned.update(status=Job.Status.FAILED, delayed=False, finished_at=now, error=error)


def _take_back(kind: str) -> None:
    for row in Job.objects.filter(status=Job.Status.RUNNING, kind=kind, due_at__lte=timezone.now()):
        try:
            fail_attempt(row, f"The worker {row.worker} went silent.", wait=timedelta())
        except Exception:  # one bad row must not stop every sweep from now on
            logger.exception("Job %s could not be taken back", row)


def _resend(kind: str) -> None:
    now = timezone.now()
    overdue = Job.objects.filter(status=Job.Status.QUEUED, kind=kind, due_at__lte=now)
    for row in overdue.order_by("due_at")[:RESENDS_A_KIND]:
        # A job that is only waiting its turn is sent less and less often, so copies do not pile up.
        wait = min(max(RESEND_AFTER, (now - row.created_at) / 2), LONGEST_RESEND_WAIT)
        if overdue.filter(pk=row.pk).update(due_at=now + wait, delayed=False):
            send(row)


def forget_done_jobs() -> None:
    """Delete the jobs that were done, and the shares that were last used, over a day ago."""
    long_ago = timezone.now() - KEEP_DONE
    Job.objects.filter(status=Job.Status.DONE, due_at__lt=long_ago).delete()
    Share.objects.filter(rests_until__lt=long_ago).delete()
