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


def test_a_chore_runs_once_a_turn_however_many_look_and_whatever_else_fails(runs):
    schedule.run_due_chores()
    schedule.run_due_chores()
    assert len(runs) == 1


@pytest.mark.parametrize(
    "due_in", [timedelta(seconds=-1), timedelta(days=365)], ids=["due", "clock set back"]
)
def test_a_chore_runs_again(runs, due_in):
    schedule.run_due_chores()
    Schedule.objects.update(due_at=timezone.now() + due_in)
    schedule.run_due_chores()
    assert len(runs) == 2
