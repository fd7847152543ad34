"""The site's own tasks and housekeeping."""

import contextlib

from celery import shared_task
from django.core.management import call_command

from core import live, uptime  # noqa: F401 (each has a loop that runs in web processes)
from core.jobs import periodic, roll, sweeper
from core.jobs.kinds import KINDS
from core.jobs.task import take_turn
from core.models import Job
from core.ratelimit import forget_old_windows
from core.refusals import OUTAGES
from core.sent_twice import forget_old_forms

periodic("sweep_jobs", every=2)(sweeper.sweep)
periodic("forget_old_forms", every=60)(forget_old_forms)
periodic("forget_done_jobs", every=600)(sweeper.forget_done_jobs)
periodic("forget_gone_workers", every=600)(roll.forget_gone_workers)


@periodic("tidy_accounts", every=3600)
def tidy_accounts() -> None:
    """Forget lapsed sessions and rate limits."""
    forget_old_windows()
    call_command("clearsessions")


@shared_task(name="pushtable.run_job")
def run_any_job(job_id: int) -> None:
    """Answer a message that release 1.0 left in the broker. It had this one task for every kind of job."""
    with contextlib.suppress(*OUTAGES):  # the sweeper will send it again
        kind = Job.objects.filter(pk=job_id).values_list("kind", flat=True).first()
        if kind in KINDS:
            take_turn(KINDS[kind])
