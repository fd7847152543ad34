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
    r"/(arrivals|regulars|audit|desk|tables|log|settings|print/sheets)/|/entries/(import|\d+)/$"
)
# These have rules of their own, which people/ tests.
OF_PEOPLE = re.compile(r"/(people|claims|partner)/")
# All that a scorer may do beyond what a member may.
FOR_SCORERS = re.compile(r"get /(tournaments|clubs)/\d+/results/|put /api/v1/matches/\d+/(result|forfeit)/")
BODIES = {"result/": {"deals": WIN}, "rounds/": {"number": 1}, "timer/": {"action": "clear"}}


def addresses(patterns, values, prefix="/"):
    for pattern in patterns:
        text = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, values, text)
        elif not text.startswith(("/sheets/", "/api/v1/calls/")) and not OF_PEOPLE.search(text):
            own = {**values, "id": values["pairing_id" if "v1/matches" in text else "tournament_id"]}
            yield re.sub(r"<\w+:(\w+)>", lambda found, own=own: str(own[found[1]]), text), pattern.callback


@pytest.fixture
def running(night):
    night.open("swiss", 5, cut=2).draw(1)
    values = {
        "tournament_id": night.id,
        "club_id": night.club,
        "pairing_id": night.matches()[0]["id"],
        "number": 1,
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
            status = getattr(client, method)(address, body if method != "get" else None).status_code
            changed = AuditLine.objects.count() != lines
            transaction.set_rollback(True)
        where = (method, address, status)
        if status == 405:
            continue
        is_for_scorers = FOR_SCORERS.fullmatch(f"{method} {address}")
        is_allowed = role == "director" or (role == "scorer" and is_for_scorers)
        if is_allowed:
            assert status < 500 and (status not in (401, 403, 404) or "registrations" in address), where
        elif not sees:
            assert status in (401, 404), where
        elif is_for_scorers:
            assert status in (401, 403), where
        elif method == "get":
            assert status == 200 if not DIRECTORS_ONLY.search(address) else status in (401, 403), where
        elif client is script:
            assert status in (401, 403), where
        assert is_allowed or not changed, where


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
            counts[-1].append(len(queries))
    assert counts[0] == counts[1]
