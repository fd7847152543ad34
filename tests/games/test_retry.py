"""Trying a position of a finished match again."""

import random

import pytest

from engine import Rules
from engine.players import Greedy, play_match
from engine.records import replay
from games.models import Match, MatchSeat, Table
from games.services.matches import submit_record
from games.services.review import frames_by_deal
from games.tables import store
from tests.support.tables import BOTS, Player, is_own_turn

RECORD = play_match([Greedy()] * 4, random.Random(3), Rules(deals=(1, 1, 2))).record("abcd")


@pytest.fixture
def ann(api, make_user):
    return Player(api(make_user("ann")))


def retry(player, match, deal, action):
    answer = player.client.post(f"/api/v1/replays/{match}/retry/", {"deal": deal, "action": action})
    player.table = answer.json().get("id")
    Table.objects.update(pace=0)
    return answer


def play_out(player, run_jobs):
    while (state := player.state)["status"] != "finished":
        if is_own_turn(state):
            player.move()
        run_jobs()
    return state


def test_the_table_holds_the_very_position_through_a_restart(ann):
    match = submit_record(RECORD, origin="test:1")
    frames = frames_by_deal(RECORD)[1]
    midway = next(place for place, frame in enumerate(frames) if frame[2][0]["type"] == "open")
    for action in (0, 5, midway):
        position = frames[action][0]
        view = position.view(position.turn).to_json()
        assert retry(ann, match.pk, 2, action).json()["view"] == view
        store.forget_all()
        assert ann.state["view"] == view
        assert store.load(ann.table).position == position
    assert ann.state["sheet"]["deals"] == [RECORD["deals"][0]["points"]]
    assert replay(ann.get("record/").json()).sheet == [tuple(RECORD["deals"][0]["points"])]


def test_a_second_tap_finds_the_same_table_and_another_position_closes_it(ann):
    match = submit_record(RECORD, origin="test:1")
    first = retry(ann, match.pk, 1, 0).json()["id"]
    ann.move()
    assert retry(ann, match.pk, 1, 0).json()["id"] == first
    assert retry(ann, match.pk, 1, 1).json()["id"] != first
    assert list(Table.objects.order_by("pk").values_list("status", flat=True)) == ["finished", "playing"]
    assert Match.objects.count() == 1


def test_the_same_play_against_the_same_bots_comes_to_the_same_and_counts_for_nothing(ann, run_jobs):
    deck = {"deck": RECORD["deals"][0]["deck"], "dealer": 3}
    ann.create(["ann", None, *BOTS[1:]], rules={"deals": [1, 1]})
    Table.objects.update(fixed_deals=[deck, deck])
    ann.post("bots")
    played = play_out(ann, run_jobs)
    assert [seat["bot"] for seat in retry(ann, played["match"], 1, 0).json()["seats"]][1:] == ["greedy"] * 3
    assert f"/tables/{ann.table}/" not in ann.client.get("/api/v1/tables/?mine=true").text
    state = play_out(ann, run_jobs)
    assert state["sheet"]["deals"] == played["sheet"]["deals"][:1]
    assert (state["retry"]["gain"], state["retry"]["verdict"]) == (0, "The same as in the match")
    assert (state["match"], state["result"]["winner"]) == (None, None)
    assert (Match.objects.count(), MatchSeat.objects.count()) == (1, 1)
    assert ann.post("again").status_code == 409


def test_it_says_by_how_much_the_second_try_differed(ann, run_jobs, monkeypatch):
    monkeypatch.setattr("games.services.retrying.SPARRING_BOT", "expert")  # whose play does not change
    match = submit_record(RECORD, origin="test:1")
    team = retry(ann, match.pk, 3, 0).json()["seat"] % 2
    state = play_out(ann, run_jobs)
    then, now = RECORD["deals"][2]["points"], state["sheet"]["deals"][2]
    gain = then[team] - now[team] + now[1 - team] - then[1 - team]
    assert gain and state["retry"]["gain"] == gain
    assert state["retry"]["verdict"].startswith(f"{abs(gain)} points {'better' if gain > 0 else 'worse'}")
    assert f"cost your side {then[team]} and theirs {then[1 - team]}." in state["retry"]["comparison"]


def test_only_those_who_may_see_the_match_may_try_it_or_watch(ann, api, make_user):
    match = submit_record(RECORD, origin="test:1", private=True, key="secret")
    assert retry(ann, match.pk, 1, 0).status_code == 404
    opened = ann.client.post(f"/api/v1/replays/{match.pk}/retry/?key=secret", {"deal": 1, "action": 0}).json()
    assert opened["key"] is None
    assert api(make_user("bo")).get(f"/api/v1/tables/{opened['id']}/?key=").status_code == 404


def test_what_is_no_position_is_refused(ann):
    match = submit_record(RECORD, origin="test:1")
    last = len(RECORD["deals"][0]["actions"])
    for deal, action in [(4, 0), (1, last), (1, last + 1)]:
        assert retry(ann, match.pk, deal, action).json()["code"] == "no_position"
    assert retry(ann, match.pk, 0, -1).json()["fields"].keys() == {"deal", "action"}
    Match.objects.update(packed_record=None)
    assert retry(ann, match.pk, 1, 0).status_code == 409
    assert not Table.objects.exists()


def test_a_visitor_tries_it_as_a_guest_and_the_lobby_does_not_list_it(client, db):
    match = submit_record(RECORD, origin="test:1")
    address = client.post(f"/replays/{match.pk}/retry/", {"deal": 1, "action": 0}).url
    assert f"/replays/{match.pk}/review/" in client.get(address).text
    assert address not in client.get("/tables/").text
    refused = client.post(f"/replays/{match.pk}/retry/", {"deal": "x"}, follow=True)
    assert "That is no position of this match." in refused.text
