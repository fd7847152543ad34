"""A block keeps someone from one's tables."""

from accounts.models import User
from games.services import chat
from games.services.tables import stop_table
from games.tables import store
from tests.support.tables import Player

BLOCK = "/api/v1/users/rex/block/"


def test_the_blocked_cannot_join_be_seated_or_chat(api, make_user, client):
    ann, bo, rex = (Player(api(make_user(name))) for name in ("ann", "bo", "rex"))
    rex.table = ann.create(["ann", None, None, None])["id"]
    rex.post("join")
    assert [ann.client.post(BLOCK).status_code for _twice in range(2)] == [201, 201]
    assert [one["username"] for one in ann.client.get("/api/v1/me/blocks/").json()["results"]] == ["rex"]
    assert ann.state["seats"][1]["open"]
    assert [rex.post("join").json()["code"], rex.post("chat", {"text": "hi"}).json()["code"]] == [
        "blocked"
    ] * 2
    client.force_login(User.objects.get(username="rex"))
    assert client.post(f"/tables/{rex.table}/seats/", {"act": "sit"}).status_code == 403
    for maker in (rex, bo):
        assert maker.client.post("/api/v1/tables/", {"seats": ["ann", "rex", None, None]}).status_code == 403
    rex.table = ann.table = bo.create(["bo", None, None, None])["id"]
    ann.post("join")
    assert rex.post("join").status_code == 403
    ann.client.delete(BLOCK)
    assert rex.post("join").status_code == 200
    assert ann.client.post("/api/v1/users/ann/block/").status_code == 400


def test_at_anothers_table_only_the_blocker_stops_hearing_them(api, make_user):
    ann, bo, rex = (Player(api(make_user(name))) for name in ("ann", "bo", "rex"))
    ann.table = rex.table = bo.create(["bo", "ann", "rex", "bot:greedy"])["id"]
    ann.post("join")
    rex.post("join")
    ann.client.post(BLOCK)
    assert rex.post("chat", {"text": "hi"}).status_code == 201
    assert [len(one.get("chat/").json()["results"]) for one in (bo, ann, rex)] == [1, 0, 1]
    sent = chat.lines_by_seat(store.load(ann.table))
    assert [len(sent[seat]) for seat in (0, 1, 2, None)] == [1, 0, 1, 0]


def test_a_rematch_leaves_the_blocked_out(pair, client):
    ann, rex = pair
    stop_table(ann.table, "abandoned")
    client.force_login(User.objects.get(username="ann"))
    form = {"reason": "rude", "block": "on"}
    client.post(f"/report/user/{User.objects.get(username='rex').pk}/", form)
    assert "Unblock" in client.get("/account/").text
    assert rex.post("again").status_code == 403
    following = ann.post("again").json()
    assert [seat["open"] for seat in following["seats"]] == [False, True, False, False]
    rex.table = following["id"]
    assert rex.post("join").status_code == 403
