"""Hiding a club or an event closes its online tables and replays to outsiders."""

import pytest

from games.models import MatchSeat, Table
from games.services.tables import stop_table
from games.tables import feed, store
from tests.support.events import Night


@pytest.fixture
def cup(api, make_user, run_jobs):
    """Dot's public online event, with nothing drawn."""
    night = Night(api(make_user("dot")), run_jobs)
    night.open("single_elimination", 0, venue="online", rules={"deals": [1]})
    night.enter("dot", "bot:greedy")
    night.enter("bot:random", "bot:random")
    return night


def draw(night):
    night.draw(1)
    night.run_jobs()
    return night.matches()[0]["table"]


@pytest.mark.parametrize("kind", ["club", "tournament"])
def test_a_table_and_its_replay_are_private_until_the_hiding_is_undone(mod, cup, api, kind):
    table = draw(cup)
    cup.send("post", f"tables/{table}/join/")
    stop_table(table, "abandoned")
    cup.run_jobs()
    routes = [f"/api/v1/tables/{table}/", f"/api/v1/replays/{Table.objects.get().match_id}/record/"]

    def answers(client, query=""):
        return [client.get(route + query).status_code for route in routes]

    assert answers(api()) == [200, 200]
    hiding = mod.act("hide", **{kind: cup.club if kind == "club" else cup.id})
    assert answers(api()) == [404, 404] and MatchSeat.objects.get().private
    assert answers(cup.client) == answers(api(), f"?key={Table.objects.get().key}") == [200, 200]
    mod.undo(hiding)
    assert answers(api()) == [200, 200] and not MatchSeat.objects.get().private


def test_a_table_made_while_hidden_opens_only_when_no_hiding_is_left(mod, cup, api):
    of_event = mod.act("hide", tournament=cup.id)
    route = f"/api/v1/tables/{draw(cup)}/"
    assert api().get(route).status_code == 404
    of_club = mod.act("hide", club=cup.club)
    mod.undo(of_event)
    assert api().get(route).status_code == 404
    mod.undo(of_club)
    assert api().get(route).status_code == 200


def test_undoing_does_not_open_a_table_that_was_private_before(mod, cup, api):
    cup.send("patch", f"clubs/{cup.club}/", {"is_public": False})
    route = f"/api/v1/tables/{draw(cup)}/"
    cup.send("patch", f"clubs/{cup.club}/", {"is_public": True})
    mod.undo(mod.act("hide", club=cup.club))
    assert api().get(route).status_code == 404


def test_an_outsider_who_is_watching_is_turned_away(mod, cup):
    table = store.load(draw(cup))
    gone = []
    live = feed.Feed(table.id)
    live.table = table
    for user in (None, table.seats[0].user_id):
        live.rooms[feed.Room(None, "en")].add(
            feed.Listener(str, user, None, turn_away=lambda user=user: gone.append(user))
        )
    mod.act("hide", tournament=cup.id)
    live._send(live._read([]), [])
    assert gone == [None]
