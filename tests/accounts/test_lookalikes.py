"""Nobody takes a name that passes for another's, and real namesakes are told apart."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts.models import User
from accounts.services import first_admin, names
from bots.services.authoring import clean_bot_name
from core.refusals import Refusal
from tests.support.server import PASSWORD

DISGUISES = ["MOLLY", "mólly", "m\u043elly", "\u041c\u041eLLY", "moIIy", "m0l1y", "rnolly", "ｍolly", "ᴍᴏʟʟʏ"]
TITLES = [
    "admin",
    "Admin2",
    "\u0430dmin",
    "ADMlN",
    "site_admin",
    "TheModerator",
    "a.d.m.i.n",
    "Pushtable",
    "Staff",
]


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD}).status_code == 302


def test_no_username_passes_for_another_or_for_an_office(client, make_user):
    make_user("molly")
    make_user("x1", display_name="Margaret")
    make_user("νίκος")
    refused = [*DISGUISES, *TITLES, "margaret", "ΝΙΚΟΣ", "guest", "guest-0123456789ab"]
    assert [name for name in refused if sign_up(client, name)] == []
    for name in ("holly", "molly2", "badminton", "Modesty", "молли", "さとう", "さどう"):
        assert sign_up(client, name), name
        client.logout()


def test_no_display_name_passes_for_an_administrator_or_disguises_itself(make_user):
    make_user("boss", is_staff=True, display_name="Pat Jones")
    make_user("molly")
    make_user("bob_1961")
    eve = make_user("eve")
    for name in [
        *TITLES,
        "Former player",
        "BOSS",
        "pat j\u043enes",
        "Pat Jones",
        "bob_1961",
        *DISGUISES[2:7],
    ]:
        with pytest.raises(Refusal):
            names.give_name(eve, name)
    assert User.objects.get(pk=eve.pk).name == "eve"


def test_three_anns_share_a_table_and_only_one_looks_like_the_account(api, make_user, client):
    first = make_user("ann")
    second = make_user("ann_b")
    names.give_name(first, "Ann")
    names.give_name(second, "Ann")
    table = api(first).post("/api/v1/tables/", {"seats": ["ann", "ann_b", None, None]}).json()["id"]
    client.post(f"/tables/{table}/seats/", {"act": "sit", "name": "Ann"})
    seats = client.get(f"/api/v1/tables/{table}/").json()["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Ann (ann_b)", "Ann (guest)", ""]
    client.post("/account/keep/", {"username": "ann_c", "password": PASSWORD})
    assert client.get("/api/v1/me/").json()["name"] == "Ann (ann_c)"
    client.post("/account/", {"display_name": "Ann C"})
    assert client.get("/api/v1/me/").json()["name"] == "Ann C"


def test_names_that_version_1_stored_keep_working_and_are_protected(client, make_user):
    for name in ("molly", "m0lly", "admin"):
        make_user(name, display_name="Moderator")
    User.objects.update(username_likeness="", name_likeness="")
    import_module("accounts.migrations.0004_fill_likenesses").fill(apps, None)
    assert not sign_up(client, "rnolly")
    for name in ("m0lly", "admin"):
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert (
            client.post("/account/", {"display_name": "Moderator", "email": "a@example.org"}).status_code
            == 302
        )
        assert client.get("/api/v1/me/").json()["username"] == name
        client.logout()


def test_an_operator_may_use_a_reserved_word_but_no_look_alike(client, db, monkeypatch):
    monkeypatch.setattr("deploy.management.base.OperatorCommand.migrate", lambda command: None)
    assert client.post(first_admin.link(), {"username": "admin", "password": PASSWORD}).status_code == 302
    call_command("adduser", "moderator", password=PASSWORD)
    with pytest.raises(CommandError, match="too like"):
        call_command("adduser", "adm1n", password=PASSWORD)


def test_an_operators_list_may_hold_names_that_happen_to_look_alike(make_user, monkeypatch, capsys):
    monkeypatch.setattr("deploy.management.base.OperatorCommand.migrate", lambda command: None)
    make_user("x1", display_name="Ann")
    for name in ("ann", "ann2", "user10", "userl0", "player_i", "player_l", "Zoe", "Zoë"):
        call_command("adduser", name, password=PASSWORD)
    assert capsys.readouterr().out.count("looks like") == 4
    with pytest.raises(CommandError, match="too like"):
        call_command("adduser", "\u0430nn2", password=PASSWORD)


def test_a_moderator_called_guest_does_not_shut_out_nameless_guests(make_user, client):
    make_user("pat", display_name="Guest", is_moderator=True)
    client.post("/tables/quick/")
    assert client.get("/api/v1/me/").json()["name"] == "Guest"


def test_a_bot_may_be_called_by_an_everyday_word_but_not_by_a_title(db):
    for name in ("mod1", "root", "System", "modest", "badminton"):
        assert clean_bot_name(name) == name
    for name in ("admin-bot", "Pushtable", "Hidden bot 7"):
        with pytest.raises(Refusal, match="kept for the site"):
            clean_bot_name(name)
