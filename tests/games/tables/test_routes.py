"""The table routes, as a token client meets them."""

import hashlib

import pytest

from core.jobs.worker import run_job
from core.models import Job
from engine.fairness import commitment_to
from engine.records import replay
from games import limits
from games.models import LogEntry, Match, MatchSeat
from tests.support.tables import BOTS, Player, move_bots


def to_move(players):
    return players[players[0].state["view"]["turn"]]


def test_a_token_client_plays_a_match_and_it_is_scored_exactly_once(ann, run_jobs):
    state = ann.create(["ann", *BOTS])
    assert (state["status"], state["scorecard"]) == ("playing", None)
    while ann.state["status"] == "playing":
        if move_bots():
            continue
        assert len(ann.get("record/").json()["deals"]) == ann.state["view"]["deal"] - 1
        ann.move()
    assert ann.state["scorecard"] is None
    run_jobs()
    state, record = ann.state, ann.get("record/").json()
    assert state["scorecard"] == {
        "deals": [deal["points"] for deal in record["deals"]],
        "totals": record["totals"],
        "winner": record["winner"],
    }
    assert replay(record).is_over and len({deal["fairness"]["secret"] for deal in record["deals"]}) == 5

    again = Job.objects.filter(kind="score_match")
    again.update(status=Job.Status.QUEUED)
    run_job(again.get().pk)
    assert ann.state == state
    assert (LogEntry.objects.filter(kind="score").count(), MatchSeat.objects.get().deals) == (1, 5)
    assert ann.post("actions", {"seq": state["seq"], "actions": [{"type": "take"}]}).status_code == 400
    assert ann.post("again").json()["id"] == ann.post("again").json()["id"] != state["id"]


def test_a_table_of_bots_is_played_by_a_worker_with_open_hands(ann, run_jobs):
    assert len(ann.create(["bot:easy", "bot:hard", "bot:random", "bot:greedy"])["hands"]) == 4
    run_jobs()
    assert ann.state["scorecard"] and Match.objects.count() == 1


def test_play_starts_when_every_person_has_joined(ann, api, make_user):
    bo, cy, di = (Player(api(make_user(name))) for name in ("bo", "cy", "di"))
    bo.table = cy.table = di.table = ann.create(["ann", "bo", None, "bot:greedy"])["id"]
    assert cy.post("join", {"seat": 1}).status_code == 409
    assert [cy.post("join").json()["seat"], cy.post("join").json()["seat"]] == [2, 2]
    assert (di.post("join").status_code, ann.state["status"]) == (409, "waiting")
    assert [player.post(route).status_code for player in (cy, di) for route in ("bots", "close")] == [403] * 4
    assert bo.post("join").json()["status"] == "playing"
    assert ann.post("close").status_code == 409


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"seats": ["ann", "ANN", None, None]}, "only one seat"),
        ({"seats": ["nobody", None, None, None]}, "no account called"),
        ({"seats": ["bot:exec:ls", None, None, None]}, "The built-in bots are"),
        ({"seats": [None] * 3}, "seats"),
        ({"seats": [None] * 4, "rules": {"jokers": 1}}, "not a house rule"),
        ({"seats": [None] * 4, "pace": "nan"}, "pace"),
        ({"seats": [None] * 4, "clock": {"turn": 0}}, "clock.turn"),
    ],
)
def test_a_wrong_table_is_told_why(ann, body, words):
    answer = ann.client.post("/api/v1/tables/", body)
    assert answer.status_code == 400 and words in answer.json()["detail"]


def test_a_move_is_applied_whole_or_not_at_all_and_counts_once(four, ann, api):
    players = four()
    mover = to_move(players)
    before = mover.state
    seq, take, ann.table = before["seq"], {"type": "take"}, mover.table
    discard = {"type": "discard", "card": before["view"]["upcard"]}
    for actions in (
        [take, take],
        [take, discard, take],
        [take, {"type": "discard", "card": "XX"}],
        [{}],
        [],
        [7],
    ):
        assert mover.post("actions", {"seq": seq, "actions": actions}).status_code == 400
    move = {"seq": seq, "actions": [take, discard], "id": "one"}
    waiting = players[(before["seat"] + 1) % 4]
    assert "not your turn" in waiting.post("actions", move).json()["detail"]
    assert [one.post("actions", move).status_code for one in (ann, Player(api(), ann.table))] == [403, 401]
    assert mover.post("actions", {**move, "seq": seq - 1}).status_code == 409
    assert mover.state == before

    assert [mover.post("actions", move).json()["seq"] for _ in range(2)] == [seq + 1] * 2
    assert mover.post("actions", {**move, "id": "two"}).status_code == 409


def test_a_next_match_that_was_called_off_can_be_asked_for_again(four, client):
    players = four()
    for player in players[1:]:
        player.post("leave")
    players[0].post("close")
    called_off = Player(players[0].client, players[0].post("again").json()["id"])
    called_off.post("close")
    assert "No cards were dealt. Closed by its maker." in client.get(f"/tables/{called_off.table}/").text
    assert players[1].post("again").json()["status"] == "waiting"


def test_a_private_table_needs_its_key(ann, api, client, run_jobs):
    assert ann.create([None] * 4, private=True)["key"]
    state = ann.create(["ann", *BOTS], private=True)
    stranger = Player(api(), ann.table)
    assert [
        stranger.get(route).status_code for route in ("", "record/", "chat/", "broadcast/", "?key=x")
    ] == [404] * 5
    assert stranger.client.get("/api/v1/tables/").json()["results"] == []
    assert stranger.get(f"?key={state['key']}").json()["view"]["hand"] is None
    ann.post("leave")
    run_jobs()
    replay_page = f"/replays/{ann.state['match']}/"
    assert [client.get(replay_page + query).status_code for query in ("", f"?key={state['key']}")] == [
        404,
        200,
    ]


def test_players_values_go_into_the_shuffle_that_was_promised(four):
    players = four(rules={"deals": [1, 1]})
    promised = players[0].state["fairness"]["next"]
    assert players[2].post("shuffle", {"commitment": promised, "value": "c0ffee"}).json()["fairness"]["sent"]
    assert players[2].post("shuffle", {"commitment": promised, "value": "bad"}).status_code == 409
    while players[0].state["status"] == "playing":
        to_move(players).move()
    proof = players[0].get("record/").json()["deals"][1]["fairness"]
    assert (commitment_to(proof["secret"]), proof["values"]) == (promised, ["", "", "c0ffee", ""])


def test_the_first_dealer_follows_from_the_shuffle_so_that_the_server_cannot_pick_the_hands(ann):
    for _ in range(6):
        ann.create(["ann", *BOTS])
        ann.post("close")
        deal = ann.get("record/").json()["deals"][0]
        seed = ":".join([deal["fairness"]["secret"], *deal["fairness"]["values"], "dealer"])
        assert deal["dealer"] == int(hashlib.sha256(seed.encode()).hexdigest(), 16) % 4


def test_chat_rooms_are_apart_and_limited(ann, api, make_user):
    watcher = Player(api(make_user("watcher")), ann.create(["ann", *BOTS])["id"])
    seq = ann.state["seq"]
    assert watcher.post("chat", {"text": "discard the king"}).status_code == 201
    codes = [ann.post("chat", {"preset": "hello"}) for _ in range(limits.CHAT_LINES_PER_MINUTE + 1)]
    assert (codes[-2].status_code, codes[-1].status_code) == (201, 429) and int(codes[-1]["Retry-After"]) > 0
    assert {line["text"] for line in ann.get("chat/").json()["results"]} == {"Hello!"}
    assert [line["text"] for line in watcher.get("chat/").json()["results"]] == ["discard the king"]
    assert ann.state["seq"] == seq


def test_a_hint_is_a_legal_move_with_a_reason(four):
    players = four(rules={"deals": [2]})
    while players[0].state["status"] == "playing":
        mover = to_move(players)
        hint = mover.post("hint").json()
        assert hint["reason"].count(".") >= 2
        assert (
            mover.post("actions", {"seq": mover.state["seq"], "actions": hint["actions"]}).status_code == 200
        )


def test_an_account_may_have_only_so_many_tables_open(ann, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES_PER_ACCOUNT", 2)
    codes = [ann.client.post("/api/v1/tables/", {"seats": [None] * 4}).status_code for _ in range(3)]
    assert codes == [201, 201, 429]
