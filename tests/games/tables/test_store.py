"""The store keeps tables in memory. These tests commit for real, and stand in for a second process by hand."""

import re

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.services.account import delete_account
from core.jobs.worker import run_job
from core.models import Job
from engine.players import Greedy, finish_turn
from engine.seats import BuiltInPlayer
from games.models import Match, Table
from games.services import bot_moves, tables
from games.tables import store, timers
from games.tables.machine.directing import Pause, Unpause
from games.tables.machine.play import BotMove, Note
from tests.support.events import Night
from tests.support.tables import BOTS, Player, move_for

pytestmark = pytest.mark.django_db(transaction=True)


def statements(queries):
    return [
        query["sql"].split()[0] for query in queries if query["sql"].split()[0] not in ("BEGIN", "COMMIT")
    ]


def as_another_process(table_id, change):
    """Afterwards this process has only what it had before."""
    kept = store.last_seen(table_id)
    change()
    store._keep(kept)


def mover_of(players):
    return players[players[0].state["view"]["turn"]]


@pytest.mark.usefixtures("steady_site_time")
def test_a_persons_move_is_one_update_and_one_insert(four, django_user_model):
    mover = mover_of(four())
    state = mover.state
    user = django_user_model.objects.get(pk=state["seats"][state["seat"]]["user"])
    with CaptureQueriesContext(connection) as queries:
        tables.make_move(mover.table, user, **move_for(state))
    assert statements(queries) == ["UPDATE", "INSERT"]


@pytest.mark.usefixtures("steady_site_time")
def test_a_paced_bots_move_is_asked_for_once_and_has_no_job_row(ann, wait, monkeypatch):
    sent = []
    monkeypatch.setattr(timers, "send_task", lambda name, due, queue: sent.append((due, queue)))
    revision = ann.create(["bot:greedy"] * 4, pace=1)["revision"]
    wait(0.5)
    assert sent == []
    wait(0.5)
    wait(1)
    assert sent == [([(ann.table, revision)], "unattended")]
    with CaptureQueriesContext(connection) as queries:
        for _delivery in range(2):
            bot_moves.play_move(ann.table, revision)
    assert statements(queries) == ["UPDATE", "INSERT", "SELECT"]
    assert (ann.state["seq"], Job.objects.count()) == (2, 0)


@pytest.mark.usefixtures("steady_site_time")
def test_a_bots_move_whose_message_is_lost_is_asked_for_again(ann, wait, monkeypatch):
    sent = []
    monkeypatch.setattr(timers, "send_task", lambda name, due, queue: sent.append(queue))
    tables.create_table([tables.place_named(name) for name in ["ann", *BOTS]], pace=1)
    table = Table.objects.get()
    ann.table = table.pk
    ann.post("join")
    ann.post("leave")
    wait(1)
    wait(5)
    assert sent == ["live", "live"]


def test_a_bot_moves_though_its_table_changes_faster_than_messages_arrive(ann, wait, monkeypatch):
    monkeypatch.setattr(timers, "send_task", lambda *arguments: None)
    revision = ann.create(["bot:greedy"] * 4, pace=1)["revision"]
    store.run(ann.table, Note({"watchers": 1}))
    wait(2)
    bot_moves.play_move(ann.table, revision)
    assert ann.state["seq"] == 1
    wait(5)
    for _delivery in range(2):
        bot_moves.play_move(ann.table, revision)
    assert ann.state["seq"] == 2


@pytest.fixture
def cup_table(api, make_user, run_jobs):
    """The id of the one table of a cup of built-in bots with no pace. No move has been made."""
    night = Night(api(make_user("host")), run_jobs).open("single_elimination", 0, venue="online", bot_pace=0)
    for _entry in range(2):
        night.enter("bot:greedy", "bot:greedy")
    night.draw(1)
    return Table.objects.get().pk


def test_a_paused_table_of_bots_keeps_no_worker(cup_table, run_jobs, monkeypatch):
    store.run(cup_table, Pause())
    job = Job.objects.get(kind="play_bot_match")
    with monkeypatch.context() as patch:
        patch.setattr("time.sleep", lambda seconds: pytest.fail("It slept in the worker's one slot."))
        run_job(job.pk)
    job.refresh_from_db()
    assert (job.status, job.delayed, job.attempts) == ("queued", True, 0)
    store.run(cup_table, Unpause())
    run_jobs("play_bot_match")
    assert Table.objects.get().status == "finished"


def test_scoring_takes_the_match_then_its_event_then_its_table(cup_table, run_jobs):
    run_jobs("play_bot_match")
    with CaptureQueriesContext(connection) as queries:
        run_jobs("score_match")
    written = [found[1] for query in queries if (found := re.match(r'UPDATE "?(\w+)', query["sql"]))]
    in_order = ["games_match", "tournaments_tournament", "games_table"]
    assert [name for name in written if name in in_order] == in_order


def test_a_bot_that_is_overtaken_while_it_thinks_changes_nothing(ann, monkeypatch):
    revision = ann.create(["bot:greedy"] * 4, pace=1)["revision"]

    def overtaken(self, view, events):
        actions = finish_turn(Greedy(), view)
        as_another_process(ann.table, lambda: store.run(ann.table, BotMove(1, actions)))
        return actions

    monkeypatch.setattr(BuiltInPlayer, "act", overtaken)
    bot_moves.play_move(ann.table, revision)
    assert (ann.state["seq"], ann.state["status"], Table.objects.get().due_at is None) == (
        2,
        "playing",
        False,
    )


def test_a_bot_that_cannot_move_ends_its_table(ann, monkeypatch):
    monkeypatch.setattr(BuiltInPlayer, "act", lambda *arguments: [][0])
    bot_moves.play_move(0, 0)
    bot_moves.play_move(ann.create(["bot:greedy"] * 4)["id"], ann.state["revision"])
    assert ann.state["result"]["stopped"]["reason"] == "abandoned"


def test_a_kept_table_that_is_out_of_date_neither_refuses_a_good_move_nor_takes_a_stale_one(
    four, django_user_model
):
    mover = mover_of(four())
    user = django_user_model.objects.get(username="abcd"[mover.state["seat"]])
    first, kept = move_for(mover.state), store.last_seen(mover.table)
    second = move_for(mover.move())
    store._keep(kept)
    with pytest.raises(tables.Stale):
        tables.make_move(mover.table, user, **first)
    store._keep(kept)
    assert tables.make_move(mover.table, user, **second).seq == first["seq"] + 2


def test_a_change_that_is_rolled_back_is_not_kept(ann):
    before = ann.create(["ann", None, None, None])
    with transaction.atomic():
        tables.seat_bots(ann.table, Table.objects.get().maker, "greedy", 1)
        store.load(ann.table)
        transaction.set_rollback(True)
    assert store.last_seen(ann.table).revision == before["revision"]
    assert ann.post("bots", {"seat": 2}).json()["seats"][1]["open"]


def test_what_is_kept_is_what_a_new_process_would_read(four):
    players = four(clock={}, rules={"deals": [1, 1]})
    while players[0].state["status"] == "playing":
        kept = store.last_seen(players[0].table)
        store.forget_all()
        read = store.load(kept.id)
        assert (
            read.seats,
            read.position,
            read.this_deal,
            read.sheet,
            read.summary,
            read.turn_started_at,
        ) == ((kept.seats, kept.position, kept.this_deal, kept.sheet, kept.summary, kept.turn_started_at))
        mover_of(players).move()


def test_a_seat_shows_a_new_username(ann):
    ann.create(["ann", None, None, None])
    user = Table.objects.get().maker
    user.username = "annabel"
    user.save()
    assert ann.state["seats"][0]["username"] == "annabel"


def test_deleting_an_account_takes_matches_then_events_then_tables(api, make_user, run_jobs):
    user = make_user("ann")
    ann = Player(api(user))
    ann.create(["ann", *BOTS])
    ann.post("close")
    night = Night(api(make_user("host")), run_jobs).open("single_elimination", 0, venue="online")
    night.enter("ann", "bot:greedy")
    night.enter("bot:greedy", "bot:greedy")
    night.draw(1)
    run_jobs()
    with CaptureQueriesContext(connection) as queries:
        delete_account(user)
    ranks = {"games_match": 0, "tournaments_entry": 1, "games_table": 2}
    written = [re.match(r'UPDATE "?(\w+)', query["sql"]) for query in queries]
    order = [ranks[found[1]] for found in written if found and found[1] in ranks]
    assert order == sorted(order) and set(order) == {0, 1, 2}
    assert Match.objects.get().players[0] == "Former player"
    assert {table.seats.get(bot="", user=None).name for table in Table.objects.filter(tournament=False)} == {
        "Former player"
    }
