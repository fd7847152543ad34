"""A form that comes twice does its work once, and both sendings get the same answer."""

import html
import re
import socket
from urllib.parse import urlencode

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import ApiToken, Club, User
from bots.models import Version
from games.models import Seat, Table
from tests.support.cluster import at_once
from tests.support.server import wait_for

HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def hidden_fields(client, page):
    return {name: html.unescape(value) for name, value in HIDDEN.findall(client.get(page).text)}


def send_twice(client, page, address, make_fields):
    """The first answer is lost, cookies and all, as it is when a second tap cancels it."""
    hidden = hidden_fields(client, page)
    unlucky = Client(enforce_csrf_checks=True)
    unlucky.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return [sender.post(address, {**hidden, **make_fields()}) for sender in (unlucky, client)]


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def member(visitor, make_user):
    visitor.force_login(make_user("ann"))
    return visitor


def test_a_new_guest_who_joins_twice_has_one_seat_and_is_signed_in_to_it(visitor, api, make_user):
    table = api(make_user("host")).post("/api/v1/tables/", {"seats": [None] * 4, "private": True}).json()
    invitation = f"{table['url']}?key={table['key']}"
    send_twice(visitor, invitation, f"{table['url']}seats/", lambda: {"act": "sit", "name": "Bo"})
    assert list(Seat.objects.filter(joined=True).values_list("name", flat=True)) == ["Bo"]
    assert visitor.get(f"/api/v1{table['url']}").json()["seat"] == 0


def a_bot():
    return {"name": "mine", "source": SimpleUploadedFile("bot.py", b"print()")}


@pytest.mark.parametrize(
    ("page", "address", "fields", "model"),
    [
        ("/", "/tables/quick/", dict, Table),
        ("/tables/new/", "/tables/new/", lambda: {"deals": [1], "pace": "1"}, Table),
        ("/clubs/new/", "/clubs/new/", lambda: {"name": "Owls", "time_zone": "UTC", "season_start": 1}, Club),
        ("/bots/new/", "/bots/new/", a_bot, Version),
    ],
)
def test_one_page_makes_one_thing_and_a_fresh_page_makes_another(member, page, address, fields, model):
    before = model.objects.count()
    first, second = send_twice(member, page, address, fields)
    assert (model.objects.count() - before, first.status_code, first.url) == (1, 302, second.url)
    other = {"source": SimpleUploadedFile("bot.py", b"print(2)")} if model is Version else {}
    member.post(address, {**hidden_fields(member, page), **fields(), **other})
    assert model.objects.count() - before == 2


def test_a_token_asked_for_twice_is_one_token_shown_both_times(member, api):
    answers = send_twice(member, "/account/", "/account/tokens/", lambda: {"name": "laptop"})
    [token] = {re.search("[0-9a-f]{64}", answer.text)[0] for answer in answers}
    assert ApiToken.objects.count() == 1
    assert api().get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).json()["username"] == "ann"


def test_a_second_tap_after_the_cookies_came_is_not_called_out_of_date(visitor):
    form = hidden_fields(visitor, "/")
    assert visitor.post("/tables/quick/", form).url == visitor.post("/tables/quick/", form).url
    assert (Table.objects.count(), User.objects.count()) == (1, 1)


def test_another_browser_that_sends_the_same_form_is_given_no_session(visitor):
    form = hidden_fields(visitor, "/")
    visitor.post("/tables/quick/", form)
    assert "sessionid" not in Client(enforce_csrf_checks=True).post("/tables/quick/", form).cookies


def test_sendings_that_overlap_or_are_cut_off_make_one_guest_and_one_table(site):
    with httpx.Client(base_url=site.url, verify=False, timeout=60) as browser:
        form = hidden_fields(browser, "/tables/new/") | {"name": "Twice Tapper", "deals": 1, "pace": "1"}
        cookie = f"csrftoken={browser.cookies['csrftoken']}"
        body = urlencode(form)
        head = f"Host: 127.0.0.1\r\nCookie: {cookie}\r\nContent-Type: application/x-www-form-urlencoded"

        def tables():
            rows = browser.get("/api/v1/tables/?page_size=1000").json()["results"]
            return [row["url"] for row in rows if row["seats"][0]["name"] == "Twice Tapper"]

        with socket.create_connection(("127.0.0.1", site.port)) as dropped:
            dropped.sendall(
                f"POST /tables/new/ HTTP/1.1\r\n{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            wait_for(tables, every=0)
        answers = at_once(*[lambda: browser.post("/tables/new/", data=form, headers={"Cookie": cookie})] * 3)
        assert [answer.headers["location"] for answer in answers] == tables() * 3
        assert browser.get(f"/api/v1{tables()[0]}").json()["seat"] == 0
