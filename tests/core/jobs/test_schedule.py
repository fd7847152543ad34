import threading
from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.utils import timezone

from core.jobs import periodic, schedule
from core.models.jobs import Schedule

pytestmark = pytest.mark.django_db


@pytest.fixture
def runs(monkeypatch):
    runs = []
    monkeypatch.setattr(schedule, "CHORES", {})
    periodic("broken", every=60)(lambda: 1 / 0)
    periodic("count", every=60)(lambda: runs.append(1))
    return runs


def look():
    """As one more web process would."""
    scheduler = schedule.Scheduler()
    scheduler.look()
    wait(scheduler.started.values())


def test_a_chore_runs_once_a_turn_however_many_look_and_whatever_else_fails(runs):
    look()
    look()
    assert len(runs) == 1


@pytest.mark.parametrize(
    "due_in", [timedelta(seconds=-1), timedelta(days=365)], ids=["due", "clock set back"]
)
def test_a_chore_runs_again(runs, due_in):
    look()
    Schedule.objects.update(due_at=timezone.now() + due_in)
    look()
    assert len(runs) == 2


def test_slow_chores_delay_no_other_and_are_not_started_twice(monkeypatch):
    monkeypatch.setattr(schedule, "CHORES", {})
    let_go = threading.Event()
    runs = []

    def slow():
        runs.append("slow")
        let_go.wait(30)

    for number in range(5):
        periodic(f"slow {number}", every=60)(slow)
    periodic("quick", every=60)(lambda: runs.append("quick"))
    scheduler = schedule.Scheduler()
    for _ in range(3):
        Schedule.objects.update(due_at=timezone.now())
        scheduler.look()
        scheduler.started["quick"].result(10)
    let_go.set()
    wait(scheduler.started.values())
    assert (runs.count("slow"), runs.count("quick")) == (5, 3)
