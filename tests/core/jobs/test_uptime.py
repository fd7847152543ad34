"""Site time stands still for an outage, and for nothing else."""

import contextlib
import sqlite3
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from core import uptime
from tests.support.server import wait_for


class Wall:
    def __init__(self):
        self.began = timezone.now()
        self.now = self.began

    def pass_time(self, seconds):
        self.now += timedelta(seconds=seconds)

    def site_seconds(self):
        return (uptime.now() - self.began).total_seconds()


@pytest.fixture
def wall(db, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    wall = Wall()
    monkeypatch.setattr(timezone, "now", lambda: wall.now)
    uptime.beat()
    return wall


def test_a_web_process_reads_the_time_with_no_query(wall, django_assert_num_queries):
    for second in range(1, 10):
        wall.pass_time(1)
        uptime.beat()
        with django_assert_num_queries(0):
            assert wall.site_seconds() == second


def test_a_worker_keeps_what_it_read_but_not_across_an_outage(wall, monkeypatch, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert wall.site_seconds() == 0
        wall.pass_time(2)
        assert wall.site_seconds() == 2
    workers_own = uptime._known
    wall.pass_time(100)
    assert wall.site_seconds() == 2.5
    uptime.beat()
    monkeypatch.setattr(uptime, "_known", workers_own)
    wall.pass_time(1)
    assert wall.site_seconds() == 3.5


def test_a_database_that_is_down_is_an_outage(wall, monkeypatch):
    def refuse(*args, **fields):
        raise OperationalError("connection refused")

    with monkeypatch.context() as down:
        down.setattr(QuerySet, "update", refuse)
        for _ in range(10):
            wall.pass_time(1)
            uptime.beat_without_waiting()
    uptime.beat()
    assert wall.site_seconds() == 2.5


WORKERS_VIEW = """
from django.utils import timezone
from core import uptime
print(round((timezone.now() - uptime.now()).total_seconds()))
"""


def test_a_long_write_with_chores_stuck_behind_it_stops_no_clock(start_site):
    site = start_site()
    path = site.data / "pushtable.sqlite3"
    with contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as database:

        def stored():
            return database.execute("SELECT beat_at, seconds_down FROM games_uptime").fetchone()

        wait_for(stored, "the first beat")
        database.execute("BEGIN IMMEDIATE")
        beat_at, seconds_down = stored()
        until = timezone.now() + 2 * uptime.LONGEST_GAP
        wait_for(lambda: timezone.now() > until)
        assert site.python(WORKERS_VIEW).strip() == str(round(seconds_down))
        database.execute("COMMIT")
        wait_for(lambda: stored()[0] != beat_at, "the next beat")
        assert stored()[1] == seconds_down
