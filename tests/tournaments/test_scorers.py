"""A scorer enters results, and nothing else."""

import re

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from accounts.models import Membership
from tests.support.events import LOSS, WIN
from tests.support.forms import form_in
from tournaments.models import Person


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


def routes(patterns, prefix="/"):
    for pattern in patterns:
        text = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, text)
        elif re.match(r"(/api/v1)?/(clubs|tournaments|matches|seasons|people)/<", text):
            yield text, pattern.callback


def outcome(client, method, address, body):
    """The status of a request, and whether it wrote to a club or an event."""
    with transaction.atomic():
        with CaptureQueriesContext(connection) as queries:
            status = getattr(client, method)(address, None if method == "get" else body).status_code
        transaction.set_rollback(True)
    writes = r'(UPDATE|INSERT INTO|DELETE FROM) "(tournaments_|accounts_(club|membership|invitation))'
    return status, any(re.match(writes, query["sql"]) for query in queries)


def test_on_every_route_of_a_club_a_scorer_is_a_member_but_for_results(night, scorer, make_user, api, client):
    member = make_user("member")
    Membership.objects.create(club_id=night.club, user=member)
    browser = Client()
    browser.force_login(member)
    night.open("swiss", 4).draw(1)
    match = night.matches()[0]
    season = {"name": "Winter", "start": "2026-09-01", "end": "2027-06-30"}
    ids = {
        "clubs": night.club,
        "tournaments": night.id,
        "matches": match["id"],
        "seasons": night.send("post", f"clubs/{night.club}/seasons/", season)["id"],
        "people": Person.objects.first().pk,
        "entries": night.entries[0],
        "members": Membership.objects.get(role="director").pk,
    }
    ids.update(fixtures=match["id"], tables=match["id"])
    body = {"totals": [60, 250], "absent": match["sides"][0], "role": "director", "act": "end", "delete": ""}
    clients = {True: (api(member), api(scorer)), False: (browser, client)}
    beyond = set()
    for route, view in routes(get_resolver().url_patterns):
        address = re.sub(r"(\w+)/<int:\w+>", lambda found: f"{found[1]}/{ids.get(found[1], 1)}", route)
        address = re.sub(r"<[\w:]+>", "1", address)
        is_api = route.startswith("/api/")
        methods = [
            name
            for name in ("get", "post", "put", "patch", "delete")
            if not is_api or hasattr(view.view_class, name)
        ]
        for method in methods if is_api else methods[:2]:
            as_member, as_scorer = (outcome(one, method, address, body) for one in clients[is_api])
            if as_member != as_scorer and as_scorer != (405, False):
                beyond.add(f"{method} {re.sub(r'<[^>]+>', 'ID', route)}")
    assert beyond == {
        "get /clubs/ID/results/",
        "get /tournaments/ID/results/",
        "post /tournaments/ID/matches/ID/",
        "put /api/v1/matches/ID/result/",
        "put /api/v1/matches/ID/forfeit/",
    }
