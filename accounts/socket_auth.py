"""Who is on a WebSocket: sets `scope["user"]` from a token or the session, or refuses the handshake."""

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


class SocketAuth:
    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        user: Any = AnonymousUser()
        if "authorization" in headers:
            user = await _token_user(headers["authorization"])
        elif session_key:
            # A browser sends our cookie from any site's page, and only the origin tells them apart.
            user = await _session_user(session_key) if _is_own_origin(headers) else None
        if user is None:
            await send({"type": "websocket.close"})
        else:
            await self.inner({**scope, "user": user}, receive, send)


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
