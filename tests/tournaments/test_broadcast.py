"""Which match an event's broadcast features, and who may see or choose it."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import Club
from games.models import Table
from tests.support.events import WIN
from tournaments.models import Feature, Pairing
from tournaments.tasks import feature_matches


@pytest.fixture
def cup(night):
    night.open("single_elimination", 0, venue="online", rules={"deals": [1]}, bot_pace=10)
    for name in ("Oak", "Ash", "Elm", "Yew"):
        night.do("post", "entries/", {"name": name, "players": ["bot:greedy"] * 2})
    night.draw(1)
    return night


def featured(cup, after=0):
    Feature.objects.update(since=F("since") - timedelta(seconds=after))
    Pairing.objects.update(finished_at=F("finished_at") - timedelta(seconds=after))
    feature_matches()
    return cup.do("get", "broadcast/")["match"]


def score(match, gap):
    Table.objects.filter(pk=match["table"]).update(sheet=[[0, gap]])


def test_it_follows_the_closest_match_without_flitting(cup):
    first, second = cup.matches(status="playing")
    assert featured(cup) == first["id"]
    score(first, 60)
    score(second, 5)
    assert featured(cup, after=30) == first["id"]
    assert featured(cup, after=61) == second["id"]
    score(first, 0)
    assert featured(cup, after=600) == second["id"]


def test_a_pick_holds_until_its_match_ends_and_then_it_follows_the_event_to_its_winner(cup, client):
    first, second = cup.matches(status="playing")
    score(first, 0)
    for _twice in range(2):
        assert cup.do("put", "broadcast/", {"match": second["id"]})["picked"]
    assert featured(cup, after=600) == second["id"]
    cup.result(second, WIN[:1])
    assert featured(cup) == second["id"]
    assert featured(cup, after=11) == first["id"]
    cup.do("put", "broadcast/", {"match": second["id"]}, 409)
    cup.result(first, WIN[:1])
    [final] = cup.matches(status="playing")
    assert featured(cup, after=11) == final["id"]
    assert f'data-table="{final["table"]}"' in client.get(f"/tournaments/{cup.id}/broadcast/").text
    cup.result(final, WIN[:1])
    page = client.get(f"/tournaments/{cup.id}/broadcast/").text
    assert "data-table" not in page
    assert cup.standings[0]["name"] in page.split("broadcast-winner")[1].split("</p>")[0]


def test_only_a_director_picks_and_a_private_club_is_not_shown(cup, client, api, make_user, director):
    page = f"/tournaments/{cup.id}/broadcast/"
    first, second = cup.matches(status="playing")
    fan = make_user("fan")
    client.force_login(fan)
    assert "Choose the table" not in client.get(page).text
    client.post(page, {"match": second["id"]})
    assert api(fan).put(f"/api/v1{page}", {"match": second["id"]}).status_code == 403
    assert featured(cup) == first["id"]
    Club.objects.update(is_public=False)
    assert [client.get(page).status_code, api(fan).get(f"/api/v1{page}").status_code] == [404, 404]
    client.force_login(director)
    assert "Choose the table" in client.post(page, {"match": second["id"]}, follow=True).text
    assert featured(cup) == second["id"]
    cup.do("delete", "broadcast/")
    assert not cup.do("get", "broadcast/")["picked"]
    cup.open("swiss", 0).do("put", "broadcast/", {"match": first["id"]}, 404)
