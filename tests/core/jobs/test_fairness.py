"""The order in which a worker takes jobs. The clock moves only when a job says that it has worked."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from core.jobs import Run, enqueue, job, kinds, sweeper
from core.jobs.task import take_turn
from core.jobs.worker import claim_next
from core.models import Job
from deploy.celery import app

pytestmark = pytest.mark.django_db


class Workshop:
    def __init__(self):
        self.now = timezone.now()
        self.turn_seconds = 0
        self.log = []

    def add(self, kind, account, count=1, seconds=1, turns=1):
        for _ in range(count):
            self.now += timedelta(microseconds=1)
            enqueue(kind, Job.objects.count(), {"seconds": seconds, "turns": turns}, account)

    def handle(self, run):
        self.turn_seconds = run.payload["seconds"]
        self.now += timedelta(seconds=self.turn_seconds)
        self.log.append(run)
        if run.payload["turns"] > 1:
            run.give_way(turns=run.payload["turns"] - 1)

    def work(self, turns):
        """Whose jobs the next so many messages run."""
        self.log.clear()
        for _ in range(turns):
            take_turn(kinds.KINDS["review"])
        return [run.account for run in self.log]


@pytest.fixture
def shop(monkeypatch):
    shop = Workshop()
    monkeypatch.setattr(timezone, "now", lambda: shop.now)
    monkeypatch.setattr(Job._meta.get_field("created_at"), "_get_default", lambda: shop.now)
    monkeypatch.setattr(Run, "seconds", property(lambda run: shop.turn_seconds))
    for name, patience in {"review": 0, "check": 0, "score": 0, "rate": 5}.items():
        monkeypatch.setitem(kinds.KINDS, name, None)
        app.tasks.pop(name, None)
        job(name, queue="shop", patience=patience)(shop.handle)
    return shop


def test_an_upload_behind_ten_reviews_goes_next(shop):
    shop.add("review", "reader", 10, turns=20)
    shop.work(3)
    shop.add("check", "author")
    assert shop.work(2) == ["author", "reader"]


def test_reviews_by_many_accounts_still_have_only_one_kinds_share(shop):
    for number in range(10):
        shop.add("review", f"address {number}", turns=20)
    shop.work(1)
    shop.add("check", "author", 10)
    assert shop.work(10).count("author") == 5


def test_accounts_take_turns_and_each_finishes_its_oldest_job_first(shop):
    shop.add("review", "ann", 10, turns=2)
    shop.add("review", "bo", turns=2)
    shop.add("review", None, turns=2)
    assert shop.work(8) == ["ann", "bo", "", "ann", "bo", "", "ann", "ann"]
    assert [run.key for run in shop.log if run.account == "ann"] == ["0", "0", "1", "1"]


def test_it_is_time_that_is_shared_and_not_turns(shop):
    shop.add("check", "slow", 5, seconds=10)
    shop.add("check", "quick", 40, seconds=1)
    turns = Counter(shop.work(40))
    assert 10 * turns["slow"] == pytest.approx(turns["quick"], rel=0.15)


def test_one_accounts_slow_job_is_not_held_against_its_whole_kind(shop):
    shop.add("check", "slow", seconds=60)
    shop.add("review", "reader", turns=100)
    shop.work(1)
    shop.add("check", "author")
    assert "author" in shop.work(3)


def test_a_stream_of_newcomers_starves_nobody(shop):
    shop.add("review", "regular", turns=100)
    served = []
    for number in range(20):
        shop.add("review", f"newcomer {number}")
        served += shop.work(1)
    assert "regular" in served[10:]


def test_an_events_backlog_does_not_hold_up_another_events_score(shop):
    shop.add("score", "big event", 256, seconds=0.01)
    shop.work(1)
    shop.add("score", "small event", seconds=0.01)
    assert shop.work(1) == ["small event"]


def test_patient_work_lets_later_jobs_go_first_but_not_for_ever(shop):
    shop.add("rate", "ladder", 20)
    shop.add("score", "event", 20)
    served = shop.work(14)
    assert served[:3] == ["event"] * 3
    assert served.count("ladder") == 2


def test_a_second_worker_serves_someone_else(shop):
    shop.add("review", "ann", 3)
    shop.add("review", "bo")
    taken = [claim_next(kinds.kinds_in_slot("shop")).account for _ in range(4)]
    assert taken == ["ann", "bo", "ann", "ann"]


def test_giving_way_costs_no_attempts(shop):
    shop.add("review", "ann", turns=20)
    assert len(shop.work(25)) == 20
    assert Job.objects.values_list("status", "attempts").get() == ("done", 1)


def test_only_other_accounts_and_kinds_count_as_waiting(shop):
    shop.add("review", "ann", 2, turns=2)
    shop.work(1)
    run = shop.log[0]
    assert not run.others_wait()
    shop.add("check", "ann")
    assert run.others_wait()


@pytest.mark.parametrize("cause", ["delay", "failure"])
def test_no_message_starts_a_delayed_job_before_it_is_due(shop, cause):
    if cause == "delay":
        enqueue("review", 1, {"seconds": 1, "turns": 1}, "ann", delay=2)
    else:
        enqueue("review", 1, {}, "ann")
        shop.work(1)
        Job.objects.update(payload={"seconds": 1, "turns": 1})
    sweeper.sweep()
    assert shop.work(1) == []
    shop.now += timedelta(seconds=2)
    sweeper.sweep()
    assert shop.work(1) == ["ann"]
