"""A real worker on the embedded broker."""

import contextlib
import sqlite3
import subprocess
import sys

import pytest

from tests.support.server import ROOT, site_environment, wait_for

pytestmark = pytest.mark.server


class Errands:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.sender = self.start("send", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.sender.stdout.readline() == "ready\n"

    def start(self, argument, **pipes):
        command = [sys.executable, "-m", "tests.support.errands", argument]
        process = subprocess.Popen(command, cwd=ROOT, env=site_environment(self.folder), text=True, **pipes)
        self.processes.append(process)
        return process

    def send(self, *lines):
        print(*lines, sep="\n", file=self.sender.stdin, flush=True)

    def notes(self, count):
        path = self.folder / "notes"
        wait_for(lambda: path.exists() and len(path.read_text().split()) >= count, f"{count} notes")
        return path.read_text().split()

    def sql(self, query):
        with contextlib.closing(sqlite3.connect(self.folder / "pushtable.sqlite3")) as database:
            return database.execute(query).fetchall()

    def jobs(self):
        return {key: rest for key, *rest in self.sql("SELECT key, status, attempts FROM games_job")}


@pytest.fixture
def errands(tmp_path):
    made = Errands(tmp_path)
    yield made
    for process in made.processes:
        process.kill()
        process.communicate()


def test_idle_jobs_run_beside_a_busy_slot_wait_for_room_and_are_handed_over(errands):
    worker = errands.start("matches")
    errands.send("job hold_slot slot")
    errands.notes(1)
    errands.send(*(f"job hold_thread {key}" for key in "abc"))
    assert sorted(errands.notes(3)) == ["a", "b", "slot"]
    wait_for(lambda: "c" in errands.jobs())
    assert errands.jobs()["c"] == ["queued", 0]

    (errands.folder / "a").touch()
    assert errands.notes(4)[3] == "c"
    assert errands.jobs()["slot"] == ["running", 1]

    (errands.folder / "slot").touch()
    worker.terminate()
    worker.wait(30)
    assert errands.jobs() == {"slot": ["done", 1], "a": ["done", 1], "b": ["queued", 0], "c": ["queued", 0]}


def test_a_live_worker_takes_its_queues_in_turn_with_what_1_0_left_in_the_broker(errands):
    broker = errands.folder / "broker"
    errands.send(*["task note unattended backlog"] * 20, "task note live person", "task note scoring score")
    old = wait_for(lambda: list(broker.glob("scoring/*.msg")))[0]
    old.rename(broker / f"{old.stem}.scoring.msg")
    (broker / "live" / "0.msg").touch()  # as a power cut leaves one
    errands.start("scoring,live")
    assert sorted(errands.notes(22)[:3]) == ["backlog", "person", "score"]
