from datetime import timedelta

import pytest
from django.utils import timezone

from core.jobs import SCORING, LeaseLost, enqueue, job, kinds, retry, sending, sweeper
from core.jobs.worker import claim, run_job, run_of
from core.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def errand(monkeypatch):
    """A kind of job that notes its runs, and fails while `failing` is set."""

    class Errand:
        runs, given_up, failing = [], [], False

    monkeypatch.setitem(kinds.KINDS, "errand", None)

    @job("errand", queue=SCORING, attempts=2, gave_up=Errand.given_up.append)
    def run(run):
        Errand.runs.append(run.payload)
        if Errand.failing:
            raise ValueError("no luck\0")

    return Errand


@pytest.fixture
def sent(monkeypatch):
    messages = []
    monkeypatch.setattr(sweeper, "send", lambda row: messages.append(row.pk))
    return messages


def make_due(row):
    Job.objects.filter(pk=row.pk).update(due_at=timezone.now() - timedelta(seconds=1))


def status_of(row):
    return Job.objects.get(pk=row.pk).status


def test_a_job_queued_twice_and_delivered_twice_runs_once(errand):
    row = enqueue("errand", 1, {"n": 1})
    assert enqueue("errand", 1, {"n": 2}).pk == row.pk
    run_job(row.pk)
    run_job(row.pk)
    assert errand.runs == [{"n": 1}]
    assert status_of(row) == "done"


def test_the_message_waits_for_the_commit(errand, monkeypatch, django_capture_on_commit_callbacks):
    messages = []
    monkeypatch.setattr(sending, "send", messages.append)
    with django_capture_on_commit_callbacks(execute=True):
        row = enqueue("errand", 1)
        assert messages == []
    assert messages == [row]


def test_a_lost_message_is_sent_again_but_not_at_every_sweep(errand, sent):
    row = enqueue("errand", 1)
    sweeper.sweep()
    assert sent == []
    make_due(row)
    sweeper.sweep()
    sweeper.sweep()
    assert sent == [row.pk]


def test_a_silent_workers_job_passes_to_another(errand, sent):
    row = enqueue("errand", 1)
    silent = run_of(claim(row.pk))
    silent.renew()
    make_due(row)
    sweeper.sweep()
    assert sent == [row.pk]
    assert claim(row.pk).attempts == 2
    with pytest.raises(LeaseLost):
        silent.renew()


def test_a_job_that_cannot_be_taken_back_holds_up_no_other(errand, sent):
    Job.objects.create(kind="of a later release", key="1", status="running", due_at=timezone.now())
    row = enqueue("errand", 1)
    make_due(row)
    sweeper.sweep()
    assert sent == [row.pk]


def test_a_job_fails_after_its_last_attempt_and_can_be_retried(errand):
    errand.failing = True
    row = enqueue("errand", 1, {"n": 1})
    run_job(row.pk)
    assert (status_of(row), errand.given_up) == ("queued", [])
    run_job(row.pk)
    row.refresh_from_db()
    assert (row.status, errand.given_up) == ("failed", [{"n": 1}])
    assert "no luck" in row.error

    errand.failing = False
    retry(row)
    run_job(row.pk)
    assert status_of(row) == "done"


def test_only_old_done_jobs_are_forgotten(errand):
    old, new, failed = (enqueue("errand", key) for key in range(3))
    Job.objects.update(status="done", due_at=timezone.now() - timedelta(days=2))
    Job.objects.filter(pk=new.pk).update(due_at=timezone.now())
    Job.objects.filter(pk=failed.pk).update(status="failed")
    sweeper.forget_done_jobs()
    assert {old.pk, new.pk, failed.pk} - set(Job.objects.values_list("pk", flat=True)) == {old.pk}
