"""Who is on a WebSocket: sets `scope["user"]` from a token or the session, or refuses the handshake."""

import contextlib
import time
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.cookie import parse_cookie

from accounts.authentication import find_token
from core.refusals import OUTAGES, TRY_LATER

REVOKED = 4401
RECHECK_SECONDS = 30


class SocketAuth:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        try:
            user = await _user_of(headers)
        except OUTAGES:
            user = None  # the client tries again, as after any failed handshake
        if user is None:
            return await send({"type": "websocket.close"})
        if "authorization" in headers:
            socket = _TokenSocket(headers["authorization"], receive, send)
            receive, send = socket.receive, socket.send
        return await self.inner({**scope, "user": user}, receive, send)


async def _user_of(headers: dict[str, str]) -> Any:
    if "authorization" in headers:
        return await _token_user(headers["authorization"])
    if session_key := parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME):
        # A browser sends our cookie from any site's page, and only the origin tells them apart.
        return await _session_user(session_key) if _is_own_origin(headers) else None
    return AnonymousUser()


class _TokenSocket:
    """A socket outlasts its handshake, so its token is checked again: for each message in, and now and then out."""

    def __init__(self, header: str, receive: Any, send: Any) -> None:
        self._header, self._receive, self._send = header, receive, send
        self._checked_at, self._closed_with = time.monotonic(), 0

    async def receive(self) -> Any:
        message = await self._receive()
        if message["type"] == "websocket.receive":
            await self._check()
        return {"type": "websocket.disconnect", "code": self._closed_with} if self._closed_with else message

    async def send(self, message: dict[str, Any]) -> None:
        due = not self._closed_with and time.monotonic() >= self._checked_at + RECHECK_SECONDS
        if due and message["type"] == "websocket.send":
            await self._check()
        if not self._closed_with:
            await self._send(message)

    async def _check(self) -> None:
        self._checked_at = time.monotonic()
        try:
            if await _token_user(self._header):
                return
            self._closed_with = REVOKED
        except OUTAGES:
            self._closed_with = TRY_LATER
        with contextlib.suppress(OSError, RuntimeError):  # it may be closed already
            await self._send({"type": "websocket.close", "code": self._closed_with})


def _is_own_origin(headers: dict[str, str]) -> bool:
    origin = headers.get("origin", "")
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return bool(origin) and urlsplit(origin).netloc == headers.get("host")
    except ValueError:
        return False


def _find_token_user(header: str) -> Any:
    scheme, _, key = header.partition(" ")
    token = find_token(key.strip()) if scheme.lower() == "token" else None
    return token.user if token else None


def _find_session_user(session_key: str) -> Any:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return get_user(request)


# By default Channels would queue every handshake on one thread.
_token_user = database_sync_to_async(_find_token_user, thread_sensitive=False)
_session_user = database_sync_to_async(_find_session_user, thread_sensitive=False)
