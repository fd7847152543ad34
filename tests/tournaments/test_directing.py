"""An online evening: calls to a table, no-shows, and what a director does, through the API and the pages."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.services.account import delete_account
from engine.seats import Forfeit
from games.models import Seat, Table
from games.tables import store
from games.tables.croupier import Croupier
from tests.support.leaks import cards_in
from tests.support.tables import Player, is_own_turn
from tournaments.models import Pairing
from tournaments.tasks import forfeit_no_shows


class Cup:
    """A knockout of four people, each with a bot. Ann meets Di at the first table, and Bo meets Cy."""

    def __init__(self, night, api, make_user):
        self.night = night
        self.users = {name: make_user(name) for name in ("ann", "bo", "cy", "di", "sue")}
        self.clients = {name: api(user) for name, user in self.users.items()}
        settings = {"venue": "online", "rules": {"deals": [5]}, "no_show_minutes": 1, "turn_seconds": 60}
        night.open("single_elimination", 0, **settings)
        for name in ("ann", "bo", "cy", "di"):
            night.enter(name, "bot:greedy")
        night.draw(1)
        self.first, self.second = night.matches(status="ready")
        self.desk = f"/tournaments/{night.id}/desk/"
        Table.objects.update(pace=0)

    def at(self, name, match=None):
        return Player(self.clients[name], (match or self.first)["table"])

    def start(self):
        for name in ("ann", "di"):
            self.at(name).post("join")

    def direct(self, route, body=None, status=None, method="post"):
        return self.night.send(method, f"matches/{self.first['id']}/{route}/", body, status)

    def calls(self, name):
        return [call["kind"] for call in self.clients[name].get("/api/v1/calls/").json()["results"]]

    def let_pass(self, seconds):
        by = timedelta(seconds=seconds)
        Pairing.objects.update(no_show_at=F("no_show_at") - by)
        Table.objects.update(paused_at=F("paused_at") - by)
        forfeit_no_shows()

    def play_out(self, *names):
        players = [self.at(name) for name in names]
        while self.night.run_jobs() is not None and self.at("bo").state["status"] == "playing":
            next(player for player in players if is_own_turn(player.state)).move()

    @property
    def log(self):
        return " ".join(line["text"] for line in self.night.do("get", "audit/")["results"])


@pytest.fixture
def cup(night, api, make_user):
    return Cup(night, api, make_user)


def test_whoever_came_is_told_that_she_won_and_is_called_to_the_final(cup, client):
    cup.at("ann").post("join")
    cup.at("bo", cup.second).post("join")
    cup.let_pass(61)
    final = cup.night.matches()[2]
    assert [cup.calls(name) for name in ("ann", "di", "sue")] == [["won", "ready"], ["lost"], []]
    client.force_login(cup.users["ann"])
    closed = client.get(f"/tables/{cup.first['table']}/").text
    assert "You have won!" in closed and f'"url": "/tables/{final["table"]}/"' in closed
    assert '"kind": "ready"' in client.get("/rules/").text
    client.force_login(cup.users["di"])
    assert "<bdi>di</bdi> did not come in time" in client.get(f"/tables/{cup.first['table']}/").text


def test_a_forfeit_that_the_director_turns_round_is_told_the_right_way(cup):
    cup.at("ann").post("join")
    cup.let_pass(61)
    match = cup.night.matches()[0]
    cup.direct("forfeit", {"absent": match["sides"][0], "version": match["version"]}, method="put")
    told = [cup.clients[name].get("/api/v1/calls/").json()["results"][0] for name in ("ann", "di")]
    assert [(call["kind"], call["cause"]) for call in told] == [("lost", "corrected"), ("won", "corrected")]


def test_a_bot_that_fails_while_it_is_being_replaced_forfeits_nothing(cup):
    class Hanging:
        def start(self, *_match):
            pass

        def act(self, view, _events):
            cup.direct("substitute", {"seat": view.seat, "player": "sue"})
            raise Forfeit("It ran out of time.")

    cup.start()
    while store.load(cup.first["table"]).seat_to_play.user_id:
        next(player for player in map(cup.at, ("ann", "di")) if is_own_turn(player.state)).move()
    Croupier(cup.first["table"], lambda _seat: Hanging()).play_due()
    state = cup.at("sue").state
    assert (state["status"], state["result"], bool(state["view"]["hand"])) == ("playing", None, True)


def test_a_stand_in_starts_for_someone_on_the_site_and_not_for_someone_who_has_gone(cup, client):
    for name in ("di", "cy"):
        client.force_login(cup.users[name])
        client.get("/rules/")
    Seat.objects.filter(user=cup.users["cy"]).update(seen_at=F("seen_at") - timedelta(seconds=50))
    cup.at("ann").post("join")
    assert cup.calls("bo") == ["ready"]
    cup.let_pass(61)
    first, second = cup.night.matches()[:2]
    assert (first["status"], second["outcome"], second["winner"]) == ("playing", "forfeit", 0)
    assert cup.calls("di") == ["stand_in"] and "a stand-in started for di" in cup.log
    state = cup.at("di").state
    assert (state["seats"][1]["stand_in"], bool(state["view"]["hand"]), cup.calls("di")) == (None, True, [])


@pytest.mark.usefixtures("steady_site_time")
def test_a_page_with_nothing_to_wait_for_costs_one_query(cup, client, rf, django_assert_num_queries):
    from tournaments.context_processors import own_calls

    request = rf.get("/")
    request.user = cup.users["sue"]
    with django_assert_num_queries(1):
        assert own_calls(request)["own_calls"]["data"] == {"expected": False, "calls": []}
    assert "own-calls" not in client.get("/rules/").text


def test_a_pause_refuses_moves_and_is_logged_once(cup):
    cup.start()
    cup.direct("pause")
    assert cup.direct("pause")["paused"]
    before = cup.at("ann").state
    cup.night.run_jobs()
    refused = cup.at("ann").post("actions", {"seq": before["seq"], "actions": [{"type": "take"}]})
    assert (refused.status_code, refused.json()["code"]) == (409, "paused")
    assert cup.at("ann").state["clock"] == before["clock"]
    assert not cup.direct("pause", method="delete")["paused"]
    assert (cup.log.count("paused play"), cup.log.count("let play go on")) == (1, 1)


def test_no_wait_runs_while_all_are_paused_and_new_tables_start_paused(cup):
    assert cup.night.do("post", "pause/")["paused"]
    cup.let_pass(3600)
    for match in (cup.first, cup.second):
        cup.night.send("post", f"matches/{match['id']}/award/", {"winner": 0})
    [final] = cup.night.do("get", "tables/")["results"]
    assert (final["paused"], final["wait_left"]) == (True, pytest.approx(60, abs=1))
    cup.let_pass(3600)
    cup.night.do("delete", "pause/")
    [final] = cup.night.do("post", "time/", {"seconds": 120})["results"]
    assert (final["paused"], final["wait_left"]) == (False, pytest.approx(180, abs=10))


def test_time_and_messages_reach_players_and_spectators(cup, api):
    cup.start()
    assert [seat["bank"] for seat in cup.direct("time", {"seconds": 60, "seat": 1})["seats"]][:2] == [
        300,
        360,
    ]
    for _twice in range(2):
        cup.night.do("post", "message/", {"text": "Tea at <nine>"})
    cup.direct("message", {"text": "Only you"})
    texts = [notice["text"] for notice in Player(api(), cup.first["table"]).state["notices"]]
    assert texts[1:] == ["The director says: Tea at <nine>", "The director says: Only you"]
    assert len(cup.at("bo", cup.second).state["notices"]) == cup.log.count("Tea at") == 1
    for route, body in [
        ("time", {"seconds": 0}),
        ("message", {"text": "x" * 301}),
        ("message", {"text": "\u200b"}),
    ]:
        cup.direct(route, body, 400)


def test_a_substitute_finishes_the_match_and_the_result_says_who_played(cup, client):
    cup.start()
    for player, status in [("nobody", 400), ("bot:nothing", 400), ("bo", 409), ("di", 409), ("sue", 200)]:
        cup.direct("substitute", {"seat": 0, "player": player}, status)
    assert (cup.at("ann").state["view"]["hand"], cup.calls("sue")) == (None, ["stand_in"])
    assert cup.at("sue").state["view"]["hand"]
    Table.objects.update(private=True)
    assert [cup.at(name).get().status_code for name in ("ann", "cy")] == [200, 404]
    Table.objects.update(private=False)
    cup.at("di").post("leave")
    cup.play_out("sue")
    state = cup.at("sue").state
    assert [(share["seat"], share["left"]) for share in state["stand_ins"]] == [(0, False), (1, True)]
    for page in (
        f"/replays/{state['match']}/",
        f"/tournaments/{cup.night.id}/matches/{cup.first['id']}/",
        f"/players/{cup.users['di'].pk}/",
    ):
        assert "turns (100%) for di." in client.get(page).text
    assert [seat.outcome for seat in cup.users["di"].match_seats.all()] == ["left"]
    assert not cup.users["ann"].match_seats.exists() and "put sue in the seat of ann" in cup.log
    delete_account(cup.users["sue"])
    assert "put Former player in" in cup.log


def test_an_award_ends_the_match_at_the_table_and_in_the_bracket(cup):
    cup.start()
    for _twice in range(2):
        match = cup.direct("award", {"winner": 1, "reason": "Conferring."})
    cup.direct("award", {"winner": 0}, 409)
    cup.direct("pause", status=409)
    cup.night.run_jobs()
    state = cup.at("di").state
    assert (match["outcome"], match["winner"], state["scorecard"]["winner"]) == ("forfeit", 1, 1)
    assert (state["cause"], cup.calls("di"), cup.log.count("Conferring.")) == ("awarded", ["won"], 1)
    cup.direct("result", method="delete")
    assert cup.calls("di") == ["ready"]


def test_only_directors_direct(cup, client):
    event = f"/api/v1/tournaments/{cup.night.id}/"
    match = f"/api/v1/matches/{cup.first['id']}/"
    routes = [event + name for name in ("pause/", "time/", "message/")]
    routes += [match + name for name in ("pause/", "time/", "message/", "substitute/", "award/")]
    assert {cup.clients["ann"].post(route).status_code for route in routes} == {403}
    assert cup.clients["ann"].get(f"{event}tables/").status_code == 403
    client.force_login(cup.users["sue"])
    pages = [f"{cup.desk}tables/{rest}" for rest in ("", "act/", f"{cup.first['id']}/")]
    assert {client.post(page, {"act": "pause"}).status_code for page in pages} == {403}


def test_the_desk_shows_the_tables_without_their_cards_and_its_buttons_work(cup, client, director):
    cup.start()
    cup.at("di").post("leave")
    client.force_login(director)
    desk = client.get(cup.desk).text
    assert all(words in desk for words in ("Deal 1 of 1", "Stand-in", "Not here yet")) and not cards_in(desk)
    own_page = f"{cup.desk}tables/{cup.first['id']}/"
    refused = client.post(own_page, {"act": "substitute", "seat": 1, "player": "nobody"}).text
    assert "There is no account called" in refused and 'value="nobody"' in refused
    assert "Choose the side" in client.post(own_page, {"act": "award"}).text
    client.post(own_page, {"act": "substitute", "seat": 1, "player": "bot:expert"})
    client.post(own_page, {"act": "time", "minutes": 2, "seat": ""})
    assert "Let all go on" in client.post(f"{cup.desk}tables/act/", {"act": "pause"}, follow=True).text
    state = cup.at("ann").state
    assert (state["paused"], state["seats"][1]["bot"], state["seats"][0]["bank"]) == (True, "expert", 420)
    client.force_login(cup.users["bo"])
    assert "Paused by the director" in client.get(f"/tables/{cup.second['table']}/").text
