"""A socket lasts only as long as the token or session that opened it."""

import asyncio
import contextlib
from datetime import timedelta

import httpx
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts import socket_auth
from accounts.models import ApiToken, User
from accounts.services import sign_ins
from accounts.services.account import delete_account, password_reset_path
from tests.support.server import PASSWORD

NEW = "quite another password"


class Socket:
    """Both ends of a socket through SocketAuth, to an application that notes what reaches it."""

    def __init__(self, headers):
        self.acted = []
        self._incoming = asyncio.Queue()
        self._outgoing = asyncio.Queue()
        self._opened = asyncio.Event()
        scope = {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
        application = socket_auth.SocketAuth(self._serve)
        self._task = asyncio.create_task(application(scope, self._incoming.get, self._outgoing.put))

    async def _serve(self, scope, receive, send):
        self.user = scope["user"]
        self.broadcast = send
        self._opened.set()
        while (message := await receive())["type"] == "websocket.receive":
            self.acted.append(message["text"])
            await send({"type": "websocket.send", "text": "done"})

    async def __aenter__(self):
        await asyncio.wait_for(self._opened.wait(), 20)
        assert self.user.username == "ann"
        return self

    async def __aexit__(self, *error):
        await self._incoming.put({"type": "websocket.disconnect"})
        await self._task

    async def hear(self):
        message = await asyncio.wait_for(self._outgoing.get(), 20)
        return message.get("text") or message["code"]

    async def ask(self):
        await self._incoming.put({"type": "websocket.receive", "text": "move"})
        return await self.hear()

    async def is_silenced(self):
        await self.broadcast({"type": "websocket.send", "text": "news"})
        return self._outgoing.empty()


@pytest.fixture
def ann(transactional_db, make_user, client):
    user = make_user("ann")
    client.force_login(user)
    return user


def headers_of(kind, ann, client):
    if kind == "token":
        return {"authorization": f"Token {ApiToken.issue(ann, 'bot')}"}
    return {
        "cookie": f"sessionid={client.cookies['sessionid'].value}",
        "origin": "http://site",
        "host": "site",
    }


def change_password(ann, client):
    sent = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert client.post("/accounts/password/change/", sent).status_code == 302


def reset_password(ann, client):
    elsewhere = Client()
    ann.refresh_from_db()
    form = elsewhere.get(password_reset_path(ann)).url
    assert elsewhere.post(form, {"password1": NEW, "password2": NEW}).status_code == 302


BY_THE_SITE = {
    "cookie, sign-out": lambda ann, client: client.post("/accounts/logout/"),
    "cookie, password change": change_password,
    "cookie, password reset": reset_password,
    "cookie, flush": lambda ann, client: client.session.flush(),
    "cookie, deletion": lambda ann, client: delete_account(ann),
    "cookie, deactivation": lambda ann, client: sign_ins.deactivate(ann),
    "token, deactivation": lambda ann, client: sign_ins.deactivate(ann),
    "token, deletion": lambda ann, client: delete_account(ann),
    "token, revocation": lambda ann, client: client.post(f"/account/tokens/{ann.tokens.get().pk}/revoke/"),
}
WITH_NO_HINT = {
    "cookie, expiry": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "cookie, password": lambda: User.objects.update(password="!"),
    "cookie, deactivation": lambda: User.objects.update(is_active=False),
    "token, deactivation": lambda: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("case", BY_THE_SITE)
def test_a_listener_is_closed_at_once(case, ann, client):
    headers = headers_of(case.partition(",")[0], ann, client)

    async def listen():
        async with Socket(headers) as socket:
            await sync_to_async(BY_THE_SITE[case])(ann, client)
            assert await socket.hear() == 4401
            assert await socket.is_silenced()

    async_to_sync(listen)()


@pytest.mark.parametrize("case", WITH_NO_HINT)
def test_with_no_hint_it_cannot_act_and_a_listener_is_found(case, ann, client, monkeypatch):
    headers = headers_of(case.partition(",")[0], ann, client)
    monkeypatch.setattr(socket_auth, "RECHECK_SECONDS", 0.01)

    async def play():
        async with Socket(headers) as player, Socket(headers) as listener:
            assert await player.ask() == "done"
            await sync_to_async(WITH_NO_HINT[case])()
            assert await player.ask() == 4401
            assert player.acted == ["move"]
            rechecking = asyncio.create_task(socket_auth.recheck_sockets())
            assert await listener.hear() == 4401
            rechecking.cancel()

    async_to_sync(play)()


def test_a_password_change_spares_tokens_and_the_browser_that_made_it(ann, client):
    token = headers_of("token", ann, client)

    async def play():
        async with Socket(token) as program:
            await sync_to_async(change_password)(ann, client)
            assert await program.ask() == "done"
        async with Socket(headers_of("cookie", ann, client)) as reconnected:
            assert await reconnected.ask() == "done"

    async_to_sync(play)()


def test_an_outage_is_not_taken_for_a_sign_out(ann, client, monkeypatch):
    def fail(held):
        raise OperationalError

    async def play():
        async with Socket(headers_of("cookie", ann, client)) as socket:
            monkeypatch.setattr(sign_ins, "ended_among", fail)
            assert await socket.ask() == 1013
            assert socket.acted == []

    async_to_sync(play)()


def test_many_are_checked_in_a_few_statements(make_user, django_assert_num_queries):
    ann = make_user("ann")
    good = [sign_ins.by_token(ApiToken.issue(ann, "bot"))[1] for _ in range(2)]
    gone = [sign_ins.SignIn(ann.pk, f"gone{number}", ann.password) for number in range(500)]
    with django_assert_num_queries(3):
        assert sign_ins.ended_among([good[0], *gone, good[1]]) == set(gone)


def test_after_a_deactivation_is_lifted_tokens_work_and_sessions_stay_ended(make_user, client, api):
    ann = make_user("ann")
    program = api(ann)
    client.force_login(ann)
    bystander = Client()
    bystander.force_login(make_user("bo"))
    sign_ins.deactivate(ann)
    assert program.get("/api/v1/me/").status_code == 401
    User.objects.update(is_active=True)
    assert [one.get("/api/v1/me/").status_code for one in (program, client, bystander)] == [200, 401, 200]


def test_signing_out_closes_that_browsers_socket_and_no_other(site):
    site.add_user("two-phones")

    def post(browser, path, **form):
        browser.get(path)
        sent = {**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post(path, data=sent).status_code == 302

    with contextlib.ExitStack() as stack:
        sockets = []
        for _ in range(2):
            browser = stack.enter_context(httpx.Client(base_url=site.url, verify=False))
            post(browser, "/accounts/login/", login="two-phones", password=PASSWORD)
            cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
            socket = connect(f"{site.ws_url}/ws/lobby/", origin=site.url, additional_headers=cookie)
            sockets.append(stack.enter_context(socket))
        post(browser, "/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            while True:
                sockets[1].recv(30)
        assert sockets[0].ping().wait(30)


def test_a_token_opens_no_socket_unless_it_and_its_account_are_good(make_user):
    token = ApiToken.issue(make_user("ann"), "bot")
    assert sign_ins.by_token(token)[0].username == "ann"
    assert sign_ins.by_token(token[::-1]) is None
    User.objects.update(is_active=False)
    assert sign_ins.by_token(token) is None
