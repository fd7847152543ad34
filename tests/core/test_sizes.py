"""Sizes are checked first, and a refusal does not grow with what it refuses."""

import json
import unicodedata

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from rest_framework import serializers

from accounts.services.clubs import create_club
from core.api.serializers import Shape, checked
from core.body_limit import BodyLimit
from tests.support.server import PASSWORD

PILE = "a" + "\u0301\u0316" * 30_000


@pytest.mark.parametrize(
    ("rows", "fault"), [([["a"]] * 3, "2 elements"), ([["a"] * 3], "2 elements"), ([["abc"]], "2 characters")]
)
def test_nothing_of_an_oversized_list_is_validated(rows, fault):
    seen = []

    class Grid(Shape):
        word = serializers.CharField(max_length=2, validators=[seen.append])
        rows = serializers.ListField(child=serializers.ListField(child=word, max_length=2), max_length=2)
        del word

    with pytest.raises(serializers.ValidationError, match=fault):
        checked(Grid, {"rows": rows})
    assert seen == []
    checked(Grid, {"rows": [[" ab "]]})
    assert seen == ["ab"]


@pytest.mark.parametrize("count", [5000, 300_000])
def test_a_long_list_gets_one_short_fault(count, api, make_user):
    body = json.dumps({"seats": [[]] * count}, separators=(",", ":"))
    answer = api(make_user("ann")).post("/api/v1/tables/", body, content_type="application/json")
    assert answer.status_code == 400
    assert list(answer.json()["fields"]) == ["seats"]
    assert len(answer.content) < 300


def test_an_error_quotes_little_of_what_was_sent(api, make_user):
    ann = make_user("ann")
    club = create_club(ann, name="Owls")
    answers = [
        api(ann).post(f"/api/v1/clubs/{club.pk}/invitations/", {"role": "x" * 900_000}),
        api(ann).post("/api/v1/tables/", {"seats": [None] * 4, "rules": {"x" * 900_000: 1}}),
    ]
    for answer in answers:
        assert answer.status_code == 400
        assert len(answer.content) < 1000


@pytest.mark.parametrize("name", [PILE, PILE[:4000]], ids=["huge", "long"])
def test_no_page_normalises_a_long_name(name, client, make_user, monkeypatch):
    normalize = unicodedata.normalize
    lengths = [0]
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    sent = dict.fromkeys(["name", "username", "login", "display_name"], name)
    sent |= {"email": f"{name}@example.org", "password": PASSWORD, "password1": PASSWORD}
    paths = ["/accounts/signup/", "/accounts/login/", "/accounts/password/reset/", "/tables/new/"]
    answers = [client.post(path, sent) for path in paths]
    client.force_login(make_user("ann"))
    answers += [client.post(path, sent) for path in ("/account/", "/account/tokens/", "/clubs/new/")]
    assert max(lengths) <= 60
    assert max(len(answer.content) for answer in answers) < 60_000  # the list of time zones is half of it
    if name == PILE:
        assert all("far too long" in answer.text and answer.status_code == 400 for answer in answers)


@pytest.mark.parametrize(
    ("form", "fault"),
    [({"deals": ["1"] * 201}, "200 values"), ({f"f{n}": "x" * 4000 for n in range(30)}, "100000 characters")],
)
def test_a_form_is_limited_as_a_whole(form, fault, client, db):
    answer = client.post("/tables/new/", form)
    assert answer.status_code == 400
    assert fault in answer.text


def test_a_slow_character_set_is_refused(client, db):
    answer = client.generic(
        "POST", "/accounts/login/", b"", CONTENT_TYPE="multipart/form-data; charset=punycode"
    )
    assert answer.status_code == 400
    assert "UTF-8" in answer.text


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/?q=" + "x" * 9000, [], 414),
        ("/", [(b"accept", b"x" * 5000)] * 2, 431),
        ("/", [(b"cookie", b"x" * 40_000)], 431),
    ],
    ids=["address", "header", "cookies"],
)
def test_a_long_address_or_header_never_reaches_django(path, headers, status):
    async def ask():
        return await HttpCommunicator(BodyLimit(None), "GET", path, headers=headers).get_response()

    assert async_to_sync(ask)()["status"] == status
