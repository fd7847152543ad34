import pytest

from tests.support.tables import move_bots


@pytest.fixture(autouse=True)
def _forget_uptime(monkeypatch):
    """What one test's process knew of the site's time would outlive that test's database."""
    monkeypatch.setattr("core.uptime._known", None)


@pytest.fixture
def run_jobs(db):
    """Runs the queued jobs, the bots' moves that are due, and all that follows. Counts the jobs finished."""
    from core.jobs.worker import run_job
    from core.models import Job

    def run(*kinds, most=5000):
        queued = Job.objects.filter(status=Job.Status.QUEUED).order_by("pk")
        # Luck costs half a second a match, so a test that wants it names it.
        queued = queued.filter(kind__in=kinds) if kinds else queued.exclude(kind__startswith="weigh_")
        finished = 0
        for _ in range(most):
            row = queued.first()
            if row is None and not kinds and move_bots():
                continue
            if row is None:
                return finished
            attempts = row.attempts
            run_job(row.pk)
            row.refresh_from_db()
            gave_way = row.status == Job.Status.QUEUED and row.attempts == attempts
            assert gave_way or row.status == Job.Status.DONE, row.error
            finished += not gave_way
        raise AssertionError(f"Jobs were still being queued after {most} had run.")

    return run
