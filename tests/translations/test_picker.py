"""Whose language a page and an answer of the API come in."""

import re
from importlib import import_module

import pytest
from django.conf import settings
from django.test import Client

from accounts.models import User
from deploy.formats.en import formats as english_formats

pytestmark = pytest.mark.django_db


def language_of(response):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', response.text).groups()


def signed_in(user, **headers):
    client = Client(headers=headers)
    client.force_login(user)
    return client


@pytest.mark.parametrize(
    ("accepted", "shown"),
    [
        ("es-MX,es;q=0.9,en;q=0.5", ("es", "ltr")),
        ("ug-CN,zh;q=0.8", ("ug", "rtl")),
        ("fr,ug;q=0.3", ("ug", "rtl")),
        ("ar", ("en", "ltr")),
        (";;;", ("en", "ltr")),
    ],
)
def test_the_browsers_language_is_the_default(client, accepted, shown):
    assert language_of(client.get("/rules/", headers={"Accept-Language": accepted})) == shown


def test_a_visitor_picks_one_and_comes_back_to_their_page():
    client = Client(headers={"Accept-Language": "es"})
    link = re.search(r'href="(/language/[^"]*)"', client.get("/rules/?a=1&language=es").text)[1]
    picker = client.get(link).text
    assert re.findall(r'name="language"\s+value="(\w+)"', picker) == ["en", "es", "ug"]
    assert client.post(link, {"language": "ug"}).url == "/rules/?a=1"
    assert language_of(client.get("/rules/")) == ("ug", "rtl")
    assert language_of(client.get("/no-such-page/")) == ("ug", "rtl")
    client.post(link, {"language": ""})
    assert language_of(client.get("/rules/")) == ("es", "ltr")


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/",
        "//example.org/",
        "/\\example.org",
        "/\t///example.org",
        "/\n///example.org",
        "rules",
    ],
)
def test_the_picker_leads_only_to_this_site(client, address):
    assert client.post("/language/", {"language": "es"}, query_params={"next": address}).url == "/"


def test_from_a_page_that_answers_a_form_it_leads_back_to_the_forms_page(client):
    # Such an address may take nothing but a POST.
    refused = client.post("/replays/999/retry/", headers={"Referer": "http://testserver/rules/?a=1"})
    link = re.search(r'href="(/language/[^"]*)"', refused.text)[1]
    assert client.post(link, {"language": "es"}).url == "/rules/?a=1"


def test_an_unknown_language_is_refused(client):
    answer = client.post("/language/", {"language": "fr"})
    assert answer.status_code == 400
    assert "en, es, ug" in answer.text


def test_the_choice_follows_the_account_to_every_device(make_user, api):
    ann = make_user("ann")
    phone = signed_in(ann)
    laptop = signed_in(ann, accept_language="es")
    phone.post("/language/", {"language": "ug"})
    assert language_of(laptop.get("/")) == ("ug", "rtl")
    assert language_of(laptop.get("/?language=en")) == ("en", "ltr")
    answer = api(ann).get("/api/v1/me/")
    assert (answer.json()["language"], answer["Content-Language"]) == ("ug", "ug")
    assert api(ann).patch("/api/v1/me/", {"language": "fr"}).json()["code"] == "invalid"
    assert api(ann).patch("/api/v1/me/", {"language": "es"}).json()["language"] == "es"
    assert language_of(phone.get("/")) == ("es", "ltr")


@pytest.mark.parametrize(("before", "after"), [("", "ug"), ("es", "es")])
def test_a_choice_made_before_signing_in_goes_to_an_account_that_has_none(client, make_user, before, after):
    make_user("ann", language=before)
    client.post("/language/", {"language": "ug"})
    client.post("/accounts/login/", {"login": "ann", "password": "a long password"})
    assert User.objects.get().language == after


def test_the_next_person_at_a_shared_laptop_does_not_inherit_a_choice(client, make_user):
    make_user("ann")
    make_user("bob")
    client.post("/accounts/login/", {"login": "ann", "password": "a long password"})
    client.post("/language/", {"language": "ug"})
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": "bob", "password": "a long password"})
    assert language_of(client.get("/")) == ("en", "ltr")
    assert {user.username: user.mail_language for user in User.objects.all()} == {"ann": "ug", "bob": ""}


def test_each_language_has_its_own_catalog_that_browsers_keep(client):
    scripts = set()
    for language in ("en", "es", "ug"):
        page = client.get("/rules/", headers={"Accept-Language": language}).text
        script = client.get(re.search(r'src="(/jsi18n/[^"]*)"', page)[1].replace("&amp;", "&"))
        assert "immutable" in script["Cache-Control"]
        scripts.add(script.content)
    assert len(scripts) == 3
    assert "no-cache" in client.get("/jsi18n/?language=es&v=old")["Cache-Control"]


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_each_language_has_every_date_format_of_the_sites(language):
    own = vars(import_module(f"deploy.formats.{language}.formats"))
    assert {name for name in vars(english_formats) if name.endswith("_FORMAT")} <= own.keys()
