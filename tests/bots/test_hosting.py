"""Tables with uploads: each bot lives for its match, and only so many tables are hosted at once."""

import re
import time
from datetime import timedelta
from types import SimpleNamespace

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots import sandbox
from bots.models import BotLog
from bots.runner import Limits
from bots.services import hosting
from core.jobs.kinds import KINDS
from core.jobs.worker import run_job
from core.models import Job
from games.services.tables import Place, create_table, join
from games.tables import store
from games.tables.machine.state import SeatState
from tests.support.accounts import make_tokens
from tests.support.server import is_alive, wait_for
from tests.support.small_bots import NO_EARLY_RUNS, ONE_DEAL, require_sandbox
from tests.support.tables import Player, is_own_turn, move_for
from tests.support.uploads import sandboxes_among

# It dips into its bank at its first draw, though not in its checking match, which has more deals than one.
DIARIST = """\
import sys, time
from engine.botkit import run
from engine.players import Greedy

print("loaded", file=sys.stderr)

class Diarist(Greedy):
    dipped = False

    def see(self, events):
        print("left", self.time_left_ms)

    def draw(self, view):
        if len(view.rules.deals) == 1 and not self.dipped:
            self.dipped = True
            until = time.process_time() + 0.8  # unlike sleep, this is charged exactly on a busy machine
            while time.process_time() < until:
                pass
        return super().draw(view)

    def end(self, totals, winner):
        print("end", *totals)

run(Diarist)
"""
UPLOAD = Place(bot="diarist@1", uploaded=True)
GREEDY = Place(bot="greedy")


@pytest.fixture
def author(api, make_user, run_jobs, settings):
    require_sandbox()
    settings.LADDER = False
    user = make_user("author")
    source = SimpleUploadedFile("bot.py", DIARIST.encode())
    api(user).post("/api/v1/bots/", {"name": "diarist", "source": source}, format="multipart")
    run_jobs()
    return user


def one_deal(places, pace=0.0):
    """Seat 0 starts, and nobody can go out in the first turns."""
    fixed = [{"deck": NO_EARLY_RUNS, "dealer": 3}]
    return create_table(places, rules=ONE_DEAL, pace=pace, tournament=True, fixed_deals=fixed)


def table_log():
    return BotLog.objects.get(in_event=True).text


def own_sandboxes():
    return sandboxes_among(psutil.Process().children())


def move_if_due(person):
    if is_own_turn(person.state):
        person.move()


def while_the_host_waits(monkeypatch, deed):
    monkeypatch.setattr(hosting, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: deed()))


def test_an_upload_has_one_process_one_bank_and_one_log_for_a_paced_match(author, run_jobs):
    table = one_deal([UPLOAD, GREEDY] * 2, pace=0.001)
    run_jobs()
    ours, theirs = store.load(table.pk).sheet[0]
    for seat in re.split(r"Seat [02]:\n", table_log())[1:]:
        assert seat.count("loaded") == 1
        assert seat.rstrip().endswith(f"end {ours} {theirs}")
        first, *later = map(int, re.findall(r"left (\d+)", seat))
        assert first == 10500
        assert max(later) < 10300
    assert table_log().count("loaded") == 2
    assert not own_sandboxes()


@pytest.fixture
def person(author, api, monkeypatch):
    """At a table with an upload, whose host thinks that any pause is a long one."""
    monkeypatch.setattr(hosting, "QUIET_SECONDS", 0)
    monkeypatch.setattr(hosting, "WATCH_SECONDS", 0)
    monkeypatch.setattr(hosting, "REALLY_WAITING", timedelta())
    table = one_deal([Place(author), UPLOAD, GREEDY, GREEDY])
    join(table.pk, author)
    return Player(api(author), table.pk)


def test_a_quiet_table_keeps_its_sandbox_while_no_other_needs_it(person, run_jobs, monkeypatch):
    other = one_deal([UPLOAD] * 4)  # waits for a place of the other kind
    while_the_host_waits(monkeypatch, lambda: move_if_due(person))
    run_job(Job.objects.get(key=person.table, kind="host_table_with_people").pk)
    assert person.state["status"] == "finished"
    assert table_log().count("loaded") == 1
    assert store.load(other.pk).status == "playing"


def test_a_substitute_does_not_inherit_an_empty_bank():
    host = hosting.TableHost(SimpleNamespace(payload={"table": 1, "banks": {"1": 0.5}}, pulse=None))
    banks = [host._player_for(SeatState(1, bot=ref)).bank for ref in ("slow@1", "quick@1")]
    assert banks == [0.5, Limits.bank_seconds]


def test_a_quiet_table_makes_way_and_later_goes_on_with_its_bank_and_log(person, make_user, monkeypatch):
    def another_table_comes_once_the_bot_has_played():
        if Job.objects.get(pk=job.pk).payload.get("banks", {}).get("1", 10) == 10:
            move_if_due(person)
        elif not Job.objects.filter(kind=job.kind, status="queued").exists():
            other = make_user("other")
            join(one_deal([Place(other), UPLOAD, GREEDY, GREEDY]).pk, other)

    job = Job.objects.get(kind="host_table_with_people")
    while_the_host_waits(monkeypatch, another_table_comes_once_the_bot_has_played)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.status, job.delayed, job.attempts) == ("queued", True, 0)
    assert is_own_turn(person.state)
    assert not own_sandboxes()
    assert not hosting._needs_host(job.payload)

    while is_own_turn(person.state):
        person.move()
    assert hosting._needs_host(job.payload)
    Job.objects.filter(kind=job.kind).exclude(pk=job.pk).delete()
    while_the_host_waits(monkeypatch, lambda: move_if_due(person))
    run_job(job.pk)
    assert person.state["status"] == "finished"
    _, _before, after = table_log().split("loaded")
    assert int(re.search(r"left (\d+)", after)[1]) < 10300


def test_a_table_that_cannot_be_hosted_is_abandoned_and_nobody_forfeits(author, monkeypatch):
    monkeypatch.setattr(sandbox, "status", lambda: sandbox.Status(False, "no Landlock"))
    table = one_deal([UPLOAD] * 4)
    job = Job.objects.get(kind="host_table")
    for _ in range(KINDS["host_table"].attempts):
        assert store.load(table.pk).status == "playing"
        run_job(job.pk)
    assert store.record_of(store.load(table.pk))["stopped"]["reason"] == "abandoned"


SEAT_TABLES = """
from accounts.models import User
from games.services.tables import Place, create_table, join
upload = Place(bot="diarist@1", uploaded=True)
for _ in range(3):
    print(create_table([upload] * 4, pace=0.5, tournament=True).pk)
ann = User.objects.get(username="ann")
table = create_table([Place(ann), upload, Place(bot="greedy"), Place(bot="greedy")], pace=0, tournament=True)
join(table.pk, ann)
print(table.pk)
"""


def test_tables_wait_their_turn_but_not_people_and_a_killed_worker_loses_none(start_site):
    def seq(table):
        return ann.get(f"tables/{table}/").json()["seq"]

    def ann_moves():
        state = ann.get(f"tables/{with_ann}/").json()
        if is_own_turn(state):
            ann.post(f"tables/{with_ann}/actions/", json=move_for(state)).raise_for_status()
        return state["seq"]

    require_sandbox()
    site = start_site(PUSHTABLE_HOSTED_TABLES="1")
    ann = site.client(make_tokens(site, ["ann"])[0])
    bot = ann.post("bots/", data={"name": "diarist"}, files={"source": ("bot.py", DIARIST)}).json()["id"]
    wait_for(lambda: ann.get(f"bots/{bot}/").json()["status"] == "active", "the checking match")
    first, second, third, with_ann = site.python(SEAT_TABLES).split()
    dealt = seq(third)

    # Ann then waits, or her quick match could be over before the paced one has gone round.
    wait_for(lambda: ann_moves() > 12, "Ann's table to go round")
    wait_for(lambda: seq(first) > 12, "the first table to go round")
    wait_for(lambda: len(sandboxes_among(site.processes())) == 4 + 1, "a sandbox for each hosted seat")
    assert (seq(second), seq(third)) == (dealt, dealt)

    site.python(f"from games.services.tables import stop_table; stop_table({first}, 'abandoned')")
    wait_for(lambda: seq(second) > dealt, "the second table's turn")
    assert seq(third) == dealt

    sandboxes = sandboxes_among(site.processes())
    sandboxes[0].parent().kill()
    wait_for(lambda: not any(is_alive(one) for one in sandboxes), "the sandboxes to die with their worker")
    stood_at = ann_moves()
    wait_for(lambda: ann_moves() > stood_at + 8, "play to go on")
    assert ann.get(f"tables/{with_ann}/").json()["status"] == "playing"
