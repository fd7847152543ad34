"""The waiting room, rematches, guests' names and the first shuffle, through the pages."""

import pytest
from django.test import Client

from accounts.models import User
from engine.fairness import commitment_to
from games import limits
from games.models import Table
from tests.core.test_sent_twice import hidden_fields
from tests.support.tables import Player

pytestmark = pytest.mark.django_db


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def press(client, table, act, **fields):
    return client.post(f"/tables/{table}/seats/", {"act": act, **fields}, follow=True)


def state_of(client, table):
    return client.get(f"/api/v1/tables/{table}/").json()


def names(client, table):
    return [seat["name"] for seat in state_of(client, table)["seats"]]


def test_only_the_host_frees_a_seat_and_only_from_whom_they_saw_in_it(ann, api, make_user):
    bo, cy = (Player(api(make_user(name))) for name in ("bo", "cy"))
    bo.table = cy.table = table = ann.create(["ann", "bo", "bot:greedy", "bot:greedy"])["id"]
    host = browser_of(User.objects.get(username="ann"))
    assert "The host can free one" in cy.post("join").json()["detail"]
    assert [cy.post("free", {"seat": 1}).status_code, ann.post("free", {"seat": 3}).status_code] == [403, 200]
    press(host, table, "free:1:bo")
    assert cy.post("join").json()["seat"] == 1
    assert "cy has that seat now" in press(host, table, "free:1:bo").text
    assert bo.post("join").json()["status"] == "playing"
    assert ann.post("free", {"seat": 1}).status_code == 409


def test_the_host_of_a_rematch_is_the_same_and_kept_seats_go_only_when_asked(ann, make_user):
    guest, host = browser_of(make_user("bo")), browser_of(User.objects.get(username="ann"))
    make_user("cy")
    first = ann.create(["ann", "bo", "cy", None], private=True)["id"]
    press(guest, first, "sit")
    ann.post("close")
    press(guest, first, "again")
    table = ann.state["next_table"]
    assert press(guest, table, "bots").status_code == 403
    assert state_of(host, table)["maker"] == ann.state["maker"]
    press(host, table, "sit")
    press(host, table, "bots")
    assert "The empty seats are kept" in press(host, table, "bots").text
    assert names(host, table) == ["ann", "bo", "cy", "Greedy 4"]
    press(host, table, "bots-kept:2")
    assert state_of(guest, table)["status"] == "playing"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("keeps_account", [False, True])
def test_a_learner_is_asked_their_name_once_and_it_reaches_their_seats(client, ann, keeps_account):
    lesson = int(client.post("/learn/").url.split("/")[2])
    if keeps_account:
        client.post("/account/keep/", {"username": "margaret", "password": "a long password"})
    first, second = (ann.create([None] * 4)["id"] for _ in range(2))
    assert 'name="name"' in client.get(f"/tables/{first}/").text
    press(client, first, "sit", name="Peg")
    assert 'name="name"' not in client.get(f"/tables/{second}/").text + client.get("/tables/new/").text
    assert [names(client, table)[0] for table in (first, lesson)] == ["Peg", "Peg"]


def test_the_first_deal_has_the_value_that_came_with_the_form_and_the_secret_that_it_promised(client, wait):
    form = hidden_fields(client, "/") | {"shuffle_value": "c0ffee"}
    proofs = []
    for visit in "12":
        address = client.post("/tables/quick/", {**form, "visit": visit}).url
        wait(2)
        client.post(f"{address}seats/", {"act": "close"})
        proofs.append(client.get(f"/api/v1{address}record/").json()["deals"][0]["fairness"])
    assert (commitment_to(proofs[0]["secret"]), proofs[0]["values"][0]) == (form["commitment"], "c0ffee")
    assert proofs[1]["secret"] != proofs[0]["secret"], "A revealed secret must never deal again."


def test_the_last_to_join_brings_their_value_with_them(ann, api, make_user):
    bo = Player(api(make_user("bo")), ann.create(["ann", None, "bot:greedy", "bot:greedy"])["id"])
    bo.post("join", {"value": "beef"})
    bo.post("leave")
    ann.post("close")
    assert ann.get("record/").json()["deals"][0]["fairness"]["values"] == ["", "beef", "", ""]


def test_a_guest_with_too_many_tables_is_shown_them_and_can_still_learn(client, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES_PER_GUEST", 2)
    answers = [client.post("/tables/quick/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert answers[-1].text.count("Go to table") == 2 and "Please wait" not in answers[-1].text
    assert [client.post("/learn/").status_code for _ in range(2)] == [302, 302]
    assert Table.objects.filter(lesson=True, status__in=Table.UNFINISHED).count() == 1
    assert "2 tables are closed" in client.post("/tables/close-unused/", follow=True).text
    assert client.post("/tables/quick/").status_code == 302
