import pytest


@pytest.fixture
def run_jobs(db):
    """Runs the queued jobs, and those that they queue, in this process. Returns how many ran."""
    from core.jobs.worker import run_job
    from core.models import Job

    def run(*kinds, most=5000):
        queued = Job.objects.filter(status=Job.Status.QUEUED).order_by("pk")
        if kinds:
            queued = queued.filter(kind__in=kinds)
        for count in range(most):
            row = queued.first()
            if row is None:
                return count
            run_job(row.pk)
            row.refresh_from_db()
            assert row.status == Job.Status.DONE, row.error
        raise AssertionError(f"Jobs were still being queued after {most} had run.")

    return run
