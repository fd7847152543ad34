"""A scorer enters results. test_access.py tries every other route against one."""

import pytest

from accounts.models import Membership
from tests.support.events import LOSS, WIN
from tests.support.forms import form_in


@pytest.fixture
def scorer(night, make_user, client):
    user = make_user("scorer")
    Membership.objects.create(club_id=night.club, user=user, role="scorer")
    client.force_login(user)
    return user


def test_a_scorers_link_works_once_even_for_a_guest_and_never_lowers_a_role(night, client, director):
    link = night.send("post", f"clubs/{night.club}/invitations/", {"role": "scorer"})["url"]
    client.force_login(director)
    client.post(link)
    client.logout()
    assert client.post(link, {"name": "Sam"}).url == f"/clubs/{night.club}/results/"
    assert client.get(link).status_code == 404
    assert list(Membership.objects.values_list("role", flat=True)) == ["director", "scorer"]


def test_a_scorer_finds_a_table_enters_its_totals_and_comes_back_to_the_list(night, scorer, client, run_jobs):
    night.open("swiss", 4).draw(1)
    results = f"/tournaments/{night.id}/results/"
    assert f"/clubs/{night.club}/results/" in client.get(f"/clubs/{night.club}/").text
    assert results in client.get(f"/clubs/{night.club}/results/").text
    assert results in client.get(f"/tournaments/{night.id}/").text
    card = client.get(f"{results}?table=2").url
    page = client.get(card).text
    assert "Clear the result" not in page
    form = form_in(page, "total0")
    assert "Give both sides" in client.post(card, {**form, "total0": 210}).text
    assert client.post(card, {**form, "total0": 210, "total1": 345}).url == results
    run_jobs()
    assert "1 table outstanding" in client.get(results).text
    assert form_in(client.get(card).text, "total0")["total1"] == ["345"]
    assert client.post(card, {"act": "clear", "version": 1}).status_code == 403


@pytest.mark.parametrize("later", ["keep", "replay"])
def test_a_scorer_corrects_a_result_unless_a_draw_rests_on_it(night, scorer, api, later):
    night.open("swiss", 4).draw(1)
    night.finish_round()
    night.draw(2)
    match = night.matches()[0]
    route = f"/api/v1/matches/{match['id']}/"
    wanted = {"version": match["version"], "later": later}
    assert match["deals"] == WIN
    assert api(scorer).put(f"{route}result/", {"deals": LOSS, **wanted}).status_code == 403
    assert api(scorer).put(f"{route}forfeit/", {"absent": match["sides"][0], **wanted}).status_code == 403
    assert api(scorer).put(f"{route}result/", {"totals": [65, 250], **wanted}).status_code == 200
    assert len(night.matches(round=2)) == 2


def test_a_scorer_cannot_run_the_club_and_stops_scoring_when_made_a_member(night, scorer, api, client):
    night.open("swiss", 2).draw(1)
    club = f"clubs/{night.club}/"
    own, director = (Membership.objects.get(role=role).pk for role in ("scorer", "director"))
    for method, route in [
        ("patch", club),
        ("delete", club),
        ("get", f"{club}invitations/"),
        ("post", f"{club}invitations/"),
        ("put", f"{club}members/{own}/"),
        ("delete", f"{club}members/{director}/"),
    ]:
        assert getattr(api(scorer), method)(f"/api/v1/{route}", {"role": "director"}).status_code == 403, (
            route
        )
    assert client.get(f"/{club}settings/").status_code == 403
    night.send("put", f"{club}members/{own}/", {"role": "member"})
    assert (
        api(scorer).put(f"/api/v1/matches/{night.matches()[0]['id']}/result/", {"deals": WIN}).status_code
        == 403
    )
