"""The laptop is kept awake while an event is under way, and only then."""

import queue
import threading

import pytest
import wakepy
from django.db import OperationalError
from django.utils import timezone

from accounts.models import Club
from deploy.launch import awake
from tests.support.events import Night
from tests.support.server import wait_for
from tournaments.models import AuditLine, Pairing, Tournament


@pytest.fixture(autouse=True)
def pretend_system(monkeypatch):
    """wakepy's own stand-in, so that the machine under test is left alone. Under Wine the call is real."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")


def add_event(status):
    club = Club.objects.first() or Club.objects.create(name="Village Hall")
    event = Tournament.objects.create(club=club, name="Friday", format="swiss", status=status)
    event.audit_lines.create(action="published")
    return event


def test_it_holds_from_the_first_event_s_start_to_the_last_one_s_end(db):
    said = []
    vigil = awake.Vigil(said.append)
    add_event("registration")
    vigil.look()
    assert wakepy.modecount() == 0

    for event in [add_event("running"), add_event("running")]:
        vigil.look()
        assert wakepy.current_mode().active
        Tournament.objects.filter(pk=event.pk).update(status="finished")
    vigil.look()
    assert wakepy.modecount() == 0
    assert said == [awake.KEPT_AWAKE]


def test_an_event_that_has_long_been_quiet_lets_the_computer_sleep(api, make_user, run_jobs):
    night = Night(api(make_user("director")), run_jobs)
    night.open("league", 3).draw(1)
    assert awake.is_event_under_way()
    long_ago = timezone.now() - awake.QUIET_AFTER
    AuditLine.objects.update(at=long_ago)
    Pairing.objects.exclude(finished_at=None).update(finished_at=long_ago)
    assert not awake.is_event_under_way()
    night.result(night.matches(status="ready")[0])
    assert awake.is_event_under_way()


def test_where_it_cannot_it_says_so_once(db, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    said = []
    vigil = awake.Vigil(said.append)
    add_event("running")
    vigil.look()
    vigil.look()
    vigil.end()
    assert said == [awake.MAY_SLEEP]


def test_the_watch_outlasts_a_database_outage_and_ends_with_its_block(monkeypatch):
    looks = queue.Queue()

    def look(vigil):
        looks.put(threading.current_thread())
        raise OperationalError("database is locked")

    monkeypatch.setattr(awake.Vigil, "look", look)
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    with awake.awake_during_events(print):
        watcher = looks.get(timeout=90)
        assert looks.get(timeout=90) is watcher
    wait_for(lambda: not watcher.is_alive(), "the watch to end")
