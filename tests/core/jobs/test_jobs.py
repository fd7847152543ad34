from datetime import timedelta

import pytest
from django.utils import timezone

from core.jobs import SCORING, LeaseLost, enqueue, job, kinds, retry, sending, sweeper
from core.jobs.worker import claim, run_job, run_of
from core.models import Job
from core.tasks import run_any_job
from deploy.celery import app
from games.services.matches import submit_card

pytestmark = pytest.mark.django_db


@pytest.fixture
def errand(monkeypatch):
    """A kind of job that notes its runs, and fails while `failing` is set."""

    class Errand:
        runs = []
        given_up = []
        failing = False

    monkeypatch.setitem(kinds.KINDS, "errand", None)
    app.tasks.pop("errand", None)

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


@pytest.mark.parametrize("status", ["queued", "running"])
def test_a_job_of_an_unknown_kind_is_never_sent_and_in_the_end_fails(errand, sent, status):
    row = Job.objects.create(kind="gone", key="1", queue=SCORING, status=status, due_at=timezone.now())
    sweeper.sweep()
    run_any_job(row.pk)
    assert status_of(row) == status
    Job.objects.update(due_at=timezone.now() - sweeper.UNKNOWN_KIND_WAIT)
    sweeper.sweep()
    row.refresh_from_db()
    assert (row.status, sent) == ("failed", [])
    assert "no job called 'gone'" in row.error


def test_a_kind_is_a_celery_task_that_is_routed_to_its_queue(errand):
    row = enqueue("errand", 1)
    app.tasks["errand"](row.pk)
    assert status_of(row) == "done"
    assert app.amqp.router.route({}, "review_match")["queue"].name == "matches"


@pytest.mark.parametrize("status", ["queued", "running", "failed"])
def test_scoring_that_1_0_left_pending_is_done(status):
    match = submit_card([[10, 20]], {}, origin="card:old")
    Job.objects.update(kind="score_matches", status=status, attempts=1, due_at=timezone.now())
    row = Job.objects.get()
    sweeper.sweep()
    retry(row)
    app.tasks["pushtable.run_job"](row.pk)
    match.refresh_from_db()
    assert (status_of(row), match.totals) == ("done", [10, 20])


def test_every_kind_that_1_0_queued_is_known_but_for_the_tables_which_are_migrated():
    kept = {
        "score_matches",
        "review_match",
        "check_version",
        "play_series",
        "fit_ratings",
        "fit_many_ratings",
    }
    assert kept <= kinds.KINDS.keys()
