"""A league: every fixture at once, played in any order, in person or online."""

import re
from collections import Counter
from datetime import timedelta
from itertools import permutations

from django.test import Client
from django.utils import timezone

from tests.support.events import LOSS
from tournaments import limits
from tournaments.models import Pairing

ONLINE = {"venue": "online", "rules": {"deals": [1]}}


def meetings(night, **wanted):
    return Counter((match["sides"][0][0], match["sides"][1][0]) for match in night.matches(**wanted))


def links(night):
    return {row["match"]: row["url"] for row in night.do("get", "links/")["results"]}


def test_every_fixture_is_ready_at_once_and_the_last_result_ends_it(night):
    night.open("league", 3, legs=2, round_minutes=30).draw(1)
    assert meetings(night, status="ready", round=1, flags=[]) == Counter(permutations(night.entries, 2))
    assert night.do("get", "")["timer_seconds_left"] is None
    night.draw(2, 409)
    night.result(night.matches()[-1], LOSS)
    assert night.status == "running"
    night.finish_round()
    assert night.status == "finished"
    assert sorted(row["played"] for row in night.standings) == [4, 4, 4]


def test_a_latecomer_gets_fixtures_and_a_leaver_who_returns_gets_theirs_back(night):
    a, b, c = night.open("league", 3).entries
    night.draw(1)
    before = links(night)
    [ruled] = night.matches(sides=[[a], [b]])
    night.send("put", f"matches/{ruled['id']}/forfeit/", {"absent": [a]})
    night.withdraw(a)
    d = night.enter("Late", "Comer")
    assert meetings(night, status="ready") == Counter([(b, c), (b, d), (c, d)])
    assert {row["entry"]: row["points"] for row in night.standings} == {a: 0, b: 1, c: 1, d: 1}
    night.do("patch", f"entries/{a}/", {"status": "checked_in"})
    assert meetings(night, status="finished") == Counter([(a, b)])
    del before[ruled["id"]]
    assert before.items() < links(night).items() and len(links(night)) == 5


def test_a_league_may_end_in_play_offs(night):
    a, b, _ = night.open("league", 3, cut=2).entries
    night.draw(1)
    night.finish_round()
    night.draw(2)
    assert meetings(night, stage="knockout") == Counter([(a, b)])


def test_too_many_fixtures_are_refused_at_the_draw_and_to_a_latecomer(night, monkeypatch):
    monkeypatch.setattr(limits, "FIXTURES", 5)
    night.open("league", 3, legs=2)
    assert "6 fixtures" in night.draw(1, 409)["detail"]
    night.do("patch", "", {"legs": 1})
    night.draw(1)
    assert night.do("post", "entries/", {"players": ["Late", "Comer"]}, 409)["code"] == "unplayable_field"


def test_only_a_director_is_given_every_link_and_a_link_reports_its_fixture(
    night, client, director, api, make_user
):
    a, b, _ = night.open("league", 3).entries
    night.draw(1)
    page = f"/tournaments/{night.id}/fixtures/?entry={a}"
    assert "0 of 3 played" in client.get(page).text and "/sheets/" not in client.get(page).text
    assert api(make_user("eve")).get(f"/api/v1/tournaments/{night.id}/links/").status_code == 403
    client.force_login(director)
    [match] = night.matches(sides=[[a], [b]])
    link = links(night)[match["id"]]
    assert link in re.findall(r"http://\S+/sheets/[\w-]+/", client.get(page).text)
    card = {f"d{deal}t1": 20 for deal in range(5)}
    Client().post(link, {"act": "report", "side": 0, "version": match["version"], **card})
    assert "Awaiting confirmation" in client.get(f"/tournaments/{night.id}/desk/").text
    Client().post(link, {"act": "confirm", "version": match["version"] + 1})
    night.run_jobs()
    assert "Won 0–100" in client.get(page).text and "1 of 3 played" in client.get(page).text
    assert "1 fixture to play" in client.get(f"/tournaments/{night.id}/?q=A0").text
    for other in ("standings/", "projector/", "print/pairings/", "export/all.xlsx"):
        assert client.get(f"/tournaments/{night.id}/{other}").status_code == 200


def test_online_no_table_opens_until_both_sides_are_ready(night, api, make_user, client):
    ann, bo, cy = (make_user(name) for name in ("ann", "bob", "cyd"))
    night.open("league", 0, **ONLINE)
    a, b, c = (night.enter(user.username, "bot:greedy") for user in (ann, bo, cy))
    night.draw(1)
    night.run_jobs()
    assert [match["table"] for match in night.matches(status="ready")] == [None] * 3
    assert not Pairing.objects.exclude(no_show_at=None)

    def ready(user, one, other, method="post"):
        [match] = night.matches(sides=[[one], [other]])
        return getattr(api(user), method)(f"/api/v1/matches/{match['id']}/ready/")

    assert ready(cy, a, b).status_code == 403
    assert [ready(ann, a, b).json()[key] for key in ("side_ready", "table")] == [0, None]
    assert ready(ann, a, b).json()["table"] is None
    assert ready(bo, a, b, "delete").json()["side_ready"] == 0
    Pairing.objects.update(ready_until=timezone.now() - timedelta(seconds=1))
    assert [ready(bo, a, b).json()[key] for key in ("side_ready", "table")] == [1, None]
    ready(ann, a, c)

    client.force_login(ann)
    page = f"/tournaments/{night.id}/fixtures/"
    assert "ready until" in client.get(page).text
    opened = client.post(f"{page}{night.matches(sides=[[a], [b]])[0]['id']}/start/", follow=True)
    waiting = Pairing.objects.exclude(no_show_at=None).get()
    assert opened.redirect_chain[-1][0] == f"/tables/{waiting.table_id}/"
    assert [match["side_ready"] for match in night.matches()] == [None] * 3
    assert ready(cy, a, c).json()["code"] == "busy"


def test_bots_need_no_asking(night):
    night.open("league", 0, **ONLINE)
    for _ in range(3):
        night.enter("bot:greedy", "bot:greedy")
    night.draw(1)
    night.run_jobs()
    assert (night.status, len(night.matches(outcome="played"))) == ("finished", 3)
