"""Every route and page, as a director, a scorer, a member, another club's director and a stranger."""

import re

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver

from accounts.models import Club, Membership
from accounts.services.clubs import create_club
from tests.support.events import WIN
from tournaments import urls
from tournaments.api import urls as api_urls
from tournaments.models import AuditLine

DIRECTORS_ONLY = re.compile(
    r"/(arrivals|regulars|audit|desk|tables|log|settings|print/sheets|links|again|new|past-results)/|/entries/(import|\d+)/$"
)
# These have rules of their own, which people/ and competition/ test.
TESTED_APART = re.compile(r"/(people|claims|partner|submissions|submit|sources)\b")
# All that a scorer may do beyond what a member may.
FOR_SCORERS = re.compile(r"get /(tournaments|clubs)/\d+/results/|put /api/v1/matches/\d+/(result|forfeit)/")
SEASON = {"name": "Winter", "start": "2026-09-01", "end": "2027-06-30"}
# What a member may ask for themselves, and the answer when they have no entry.
OF_ONES_OWN = {"break/": 409, "calendar/": 204}
BODIES = {"result/": {"deals": WIN}, "rounds/": {"number": 1}, "timer/": {"action": "clear"}}


def addresses(patterns, values, prefix="/"):
    for pattern in patterns:
        text = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, values, text)
        elif not text.startswith(("/sheets/", "/api/v1/calls/")) and not TESTED_APART.search(text):
            subject = {"matches": "pairing_id", "seasons": "season_id"}.get(
                text.removeprefix("/api/v1").split("/")[1], "tournament_id"
            )
            own = {**values, "id": values[subject]}
            yield re.sub(r"<\w+:(\w+)>", lambda found, own=own: str(own[found[1]]), text), pattern.callback


@pytest.fixture
def running(night):
    night.open("swiss", 5, cut=2).draw(1)
    values = {
        "tournament_id": night.id,
        "club_id": night.club,
        "pairing_id": night.matches()[0]["id"],
        "number": 1,
        "announcement_id": night.do("post", "announcements/", {"text": "Tea at nine."})["id"],
        "season_id": night.send("post", f"clubs/{night.club}/seasons/", SEASON)["id"],
    }
    return {**values, "entry_id": night.entries[0], "name": "results", "kind": "csv"}


@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize("role", ["director", "scorer", "member", "other_director", "stranger"])
def test_every_route(night, running, director, make_user, api, role, public):
    user = {"director": director, "stranger": None}.get(role, False)
    if user is False:
        user = make_user(role)
        create_club(user, name="Elsewhere")
        if role in ("member", "scorer"):
            Membership.objects.create(club_id=night.club, user=user, role=role)
    Club.objects.filter(pk=night.club).update(is_public=public)
    sees, browser, script = public or role in ("director", "scorer", "member"), Client(), api(user)
    if user:
        browser.force_login(user)
    tried = []
    for address, view in addresses(api_urls.urlpatterns, running, "/api/v1/"):
        methods = [
            method for method in ("get", "post", "put", "patch", "delete") if hasattr(view.view_class, method)
        ]
        body = next((body for end, body in BODIES.items() if address.endswith(end)), {"status": "withdrawn"})
        if address == "/api/v1/tournaments/":
            methods, body = ["post"], {"club": night.club, "name": "X", "format": "swiss"}
        tried += [(script, method, address, body) for method in methods]
    for address, _ in addresses(urls.urlpatterns, running):
        if re.search(r"\d", address):
            form = {
                "act": "end",
                "withdrawn": running["entry_id"],
                "delete": "",
                "remove": "",
                "player1": "X",
                "player2": "Y",
            }
            tried += [(browser, "get", address, {}), (browser, "post", address, form)]
    assert len(tried) > 70
    for client, method, address, body in tried:
        with transaction.atomic():
            lines = AuditLine.objects.count()
            answer = getattr(client, method)(address, body if method != "get" else None)
            status = answer.status_code
            changed = AuditLine.objects.count() != lines
            transaction.set_rollback(True)
        where = (method, address, status)
        if status == 405:
            continue
        if address.endswith("/embed/") and not public:  # another site's frame is signed in as nobody
            assert status == 404, where
            continue
        if status == 302 and role == "stranger" and "/login/" in answer.url:
            status = 401
        if method == "get" and address.endswith("/repeat/") and status == 404:  # it does not repeat
            continue
        own = OF_ONES_OWN.get(address.split("/", 5)[-1]) if client is script and method != "get" else None
        is_for_scorers = FOR_SCORERS.fullmatch(f"{method} {address}")
        is_allowed = role == "director" or (role == "scorer" and is_for_scorers)
        if is_allowed and address.endswith("/desk/address/"):  # only at the laptop itself
            assert status == 403, where
        elif is_allowed:
            assert status < 500 and (status not in (401, 403, 404) or "/regist" in address), where
        elif not sees:
            assert status in (401, 404), where
        elif is_for_scorers:
            assert status in (401, 403), where
        elif method == "get":
            assert status == 200 if not DIRECTORS_ONLY.search(address) else status in (401, 403), where
        elif client is script:
            assert status in (401, 403, own), where
        assert is_allowed or not changed, where


@pytest.mark.usefixtures("steady_site_time")
def test_pages_make_the_same_number_of_queries_whatever_the_field(night, director, client):
    client.force_login(director)
    pages, counts = (
        ["", "standings/", "entries/", "desk/", "projector/", "print/pairings/", "print/sheets/", "bracket/"],
        [],
    )
    for size in (10, 20):
        night.open("swiss", size, rounds=1, cut=size).draw(1)
        night.finish_round()
        night.draw(2)
        counts.append([])
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(f"/tournaments/{night.id}/{page}").status_code == 200
            counts[-1] += [(page, *re.findall(r'FROM "(\w+)"', query["sql"])) for query in queries]
    assert counts[0] == counts[1]
