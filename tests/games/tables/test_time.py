"""Clocks, absence and pauses, with the time moved by hand."""

from core import uptime
from games.models import Seat, Table
from games.services import presence
from tests.support.tables import BOTS, move_for


def seat_to_play(player):
    return player.state["view"]["turn"]


def test_a_turn_spends_its_own_time_and_then_the_bank(four, wait):
    players = four(clock={"turn": 10, "bank": 100})
    seat = seat_to_play(players[0])
    wait(40)
    clock = players[0].state["clock"]
    assert (clock["seat"], clock["turn_left"]) == (seat, 0) and 50 < clock["bank_left"] <= 70
    players[seat].move()
    banks = [one["bank"] for one in players[seat].move()["seats"]]
    assert 50 < banks.pop(seat) <= 70 and banks == [100] * 3


def test_after_a_time_out_a_marked_bot_plays_until_the_player_returns(four, wait, run_jobs):
    players = four(clock={"turn": 10, "bank": 5})
    seat = seat_to_play(players[0])
    late, other = players[seat], players[seat - 1]
    move = move_for(late.state)
    wait(16)
    assert other.state["seats"][seat]["stand_in"] == "timeout"
    assert late.post("actions", move).json()["code"] == "timed_out"
    run_jobs()
    assert (seat_to_play(other), other.state["hands"]) == ((seat + 1) % 4, None)
    assert late.state["seats"][seat]["stand_in"] is None


def test_time_with_no_server_is_not_charged(four, wait):
    uptime.beat()
    players = four(clock={"turn": 60, "bank": 0})
    wait(3600)
    uptime.beat()
    wait(0)
    assert players[0].state["clock"]["turn_left"] > 40
    assert not Seat.objects.exclude(stand_in="").exists()


def test_a_bot_stands_in_for_someone_long_absent_only_while_another_waits(four, wait):
    players = four()
    wait(100)
    presence.notice_absence()
    assert not Seat.objects.exclude(stand_in="").exists()
    assert [seat["stand_in"] for seat in players[0].state["seats"]] == [None, "absent", "absent", "absent"]
    assert players[2].state["seats"][2]["stand_in"] is None


def test_a_table_that_everyone_has_left_is_closed(ann, wait, run_jobs):
    ann.create(["ann", *BOTS])
    for seconds, status in [(3600, "playing"), (3700, "finished")]:
        wait(seconds)
        presence.notice_absence()
        presence.close_abandoned_tables()
        assert Table.objects.get().status == status
    run_jobs()
    assert (ann.state["scorecard"]["winner"], ann.get("record/").json()["stopped"]["reason"]) == (
        None,
        "abandoned",
    )


def test_bots_keep_their_pace_and_nobody_is_rushed_past_a_summary(client, make_user, wait, run_jobs):
    client.force_login(make_user("ann"))
    address = "/api/v1" + client.post("/tables/quick/", {"bot": "medium"}).url

    def post(route, body):
        return client.post(f"{address}{route}/", body, content_type="application/json").json()

    assert client.get(address).json()["view"] is None
    wait(2)
    while not (state := client.get(address).json())["pause"]:
        if state["view"]["turn"] == 0:
            post("actions", move_for(state))
        else:
            wait(1)
            run_jobs()
            assert client.get(address).json()["seq"] - state["seq"] == 1
    wait(3000)
    assert client.get(address).json()["pause"] == {"waiting_for": [0], "seconds": None}
    assert post("ready", {})["view"]["deal"] == 2


def test_a_time_out_is_no_way_out_for_the_player_or_the_maker(four, wait):
    players = four(clock={"turn": 10, "bank": 0}, pace=10)
    seat = seat_to_play(players[0])
    move = move_for(players[seat].state)
    wait(11)
    players[seat].post("leave")
    assert players[seat].post("actions", move).json()["code"] == "timed_out"
    Seat.objects.update(stand_in="timeout")
    assert players[0].post("close").status_code == 409
