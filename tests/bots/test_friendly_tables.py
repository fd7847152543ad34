"""People at a table with an uploaded bot."""

from datetime import timedelta

import pytest

from bots.models import BotLog
from bots.services import hosting
from core.jobs.worker import claim, run_job, run_of
from core.models import Job
from games import limits
from games.models import Table
from games.tables import store
from tests.bots.test_hosting import move_if_due, own_sandboxes, while_the_host_waits
from tests.bots.test_ladder import STARTER, send
from tests.support.ladder_rows import add_version
from tests.support.small_bots import require_sandbox, small_bot
from tests.support.tables import Player

SEATS = ["bob", "bot:mine", "bot:greedy", "bot:greedy"]


@pytest.fixture
def ann(make_user, settings):
    settings.LADDER = False
    return make_user("ann")


@pytest.fixture
def bob(make_user):
    return make_user("bob")


def open_table(client, seats=SEATS):
    return client.post("/api/v1/tables/", {"seats": seats, "pace": 0, "rules": {"deals": [5]}}, format="json")


def play_out(source, ann, bob, api, run_jobs, monkeypatch):
    require_sandbox()
    bot = send(api(ann), source)
    run_jobs()
    person = Player(api(bob), open_table(api(bob)).json()["id"])
    assert person.state["awaits_sandbox"] and person.state["hands"] is None

    def sitting():
        assert not person.state["awaits_sandbox"]
        move_if_due(person)

    while_the_host_waits(monkeypatch, sitting)
    run_jobs()
    assert person.state["status"] == "finished" and not person.state["awaits_sandbox"]
    assert not own_sandboxes()
    return bot, person


def test_a_person_plays_a_match_with_an_upload_and_then_another(ann, bob, api, run_jobs, monkeypatch):
    bot, person = play_out(STARTER, ann, bob, api, run_jobs, monkeypatch)
    assert person.state["scorecard"] and person.state["result"]["stopped"] is None
    assert api().get(bot).json()["matches"] == 0
    again = store.load(api(bob).post(f"/api/v1/tables/{person.table}/again/").json()["id"])
    assert (again.seats[1].uploaded, again.bot_job) == (True, "host_friendly_table")


def test_a_crash_forfeits_the_match_and_shows_nobody_the_traceback(ann, bob, api, run_jobs, monkeypatch):
    picky = small_bot(on_start="assert not message['rules'], 'secret'")
    bot, person = play_out(picky, ann, bob, api, run_jobs, monkeypatch)
    assert (person.state["result"]["winner"], person.state["result"]["stopped"]["seat"]) == (0, 1)
    assert "secret" in BotLog.objects.get(in_event=True).fault and "secret" not in str(person.state)
    assert api().get(bot).json()["status"] == "active"


def test_a_deleted_bot_forfeits_and_leaves_its_seat_open_for_the_next_match(
    ann, bob, api, run_jobs, monkeypatch
):
    version = add_version(ann)
    person = Player(api(bob), open_table(api(bob)).json()["id"])
    api(ann).delete(f"/api/v1/bots/{version.bot_id}/")
    while_the_host_waits(monkeypatch, lambda: move_if_due(person))
    run_jobs()
    assert person.state["result"]["stopped"]["detail"] == "The bot has been deleted."
    again = api(bob).post(f"/api/v1/tables/{person.table}/again/").json()
    assert [seat["open"] for seat in again["seats"]] == [False, True, False, False]


@pytest.mark.parametrize(
    ("button", "bots"),
    [("against", ["", "mine@1", "expert", "mine@1"]), ("with", ["", "expert", "mine@1", "expert"])],
)
def test_a_visitor_sits_down_from_the_bots_page(ann, client, button, bots):
    page = add_version(ann).bot.get_absolute_url()
    assert f'name="{button}"' in client.get(page).text
    answer = client.post(f"{page}play/", {button: ""})
    table = store.load(Table.objects.get().pk)
    assert (answer.url, [seat.bot for seat in table.seats]) == (table.url, bots)


def test_an_author_may_keep_a_bot_to_themselves(ann, bob, api, client):
    page = add_version(ann).bot.get_absolute_url()
    waiting = open_table(api(bob), ["bob", None, None, None]).json()["id"]
    client.force_login(ann)
    client.post(f"{page}change/", {"open_to_play": "no"})
    assert open_table(api(ann), ["ann", *SEATS[1:]]).status_code == 201

    client.force_login(bob)
    assert "Play against it" not in client.get(page).text
    assert "does not let others" in client.post(f"{page}play/", follow=True).text
    assert open_table(api(bob), ["bob", "bot:mine@1", None, None]).json()["code"] == "bot_closed"
    assert api(bob).post(f"/api/v1/tables/{waiting}/bots/", {"bot": "mine"}).json()["code"] == "bot_closed"
    assert api(bob).patch(f"/api/v1{page}", {"open_to_play": True}).status_code == 403
    assert Table.objects.count() == 2

    api(ann).patch(f"/api/v1{page}", {"open_to_play": True})
    assert api(bob).post(f"/api/v1/tables/{waiting}/bots/", {"bot": "mine"}).json()["awaits_sandbox"]
    api(ann).patch(f"/api/v1{page}", {"paused": True})
    assert open_table(api(bob)).json()["code"] == "bot_paused"


def test_one_person_has_only_so_many_tables_with_uploads(ann, bob, api, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_TABLES_PER_ACCOUNT", 2)
    add_version(ann)
    assert [open_table(api(bob), ["bot:mine"] * 4).status_code for _ in range(3)] == [201, 201, 429]
    waiting = open_table(api(bob), ["bob", None, None, None]).json()["id"]
    assert api(bob).post(f"/api/v1/tables/{waiting}/bots/", {"bot": "mine"}).status_code == 429


def test_a_persons_second_table_makes_way_for_anothers_first(ann, bob, api, monkeypatch):
    monkeypatch.setattr(hosting, "REALLY_WAITING", timedelta())
    monkeypatch.setattr(hosting.Croupier, "play_due", lambda croupier: 0)
    add_version(ann)
    tables = [open_table(api(bob)).json()["id"] for _ in range(3)]
    first, second, _third = Job.objects.filter(kind="host_friendly_table").order_by("pk")
    oldest = hosting.TableHost(run_of(claim(first.pk)))
    looks = []

    def another_person_comes():
        looks.append(store.load(tables[1]).hosted)
        open_table(api(ann), ["ann", *SEATS[1:]])
        assert not oldest._is_over_its_share()

    monkeypatch.setattr(hosting, "WATCH_SECONDS", 0)
    while_the_host_waits(monkeypatch, another_person_comes)
    run_job(second.pk)
    second.refresh_from_db()
    assert (looks, second.status, second.attempts) == ([True], "queued", 0)
    assert api(bob).get(f"/api/v1/tables/{tables[1]}/").json()["awaits_sandbox"]
