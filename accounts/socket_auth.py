"""Who is on a WebSocket: sets `scope["user"]` from a token or the session, or refuses the handshake."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http.cookie import parse_cookie

from accounts.services import sign_ins
from accounts.services.sign_ins import SignIn
from accounts.viewers import Viewer
from core.background import runs_in_web
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.live.sockets import SIGNED_OUT
from core.refusals import OUTAGES, TRY_LATER

RECHECK_SECONDS = 5

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_open: set["SignedInSocket"] = set()
_doubted: set["SignedInSocket"] = set()
# The event loop keeps only weak references to its tasks.
_tasks: set[asyncio.Future[None]] = set()


class SocketAuth:
    """ASGI middleware. A socket that is signed in lasts only as long as its token or session."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        try:
            user, sign_in = await _identify(headers)
        except (PermissionError, *OUTAGES):
            return await send({"type": "websocket.close"})
        scope = {**scope, "user": user}
        if sign_in is None:
            return await self.inner(scope, receive, send)
        with SignedInSocket(sign_in, receive, send) as socket:
            return await self.inner(
                {**scope, "take_over_check": socket.hand_over_check}, socket.receive, socket.send
            )


class SignedInSocket:
    """Checks its sign-in before each message that comes in, and whenever its account changes."""

    def __init__(self, sign_in: SignIn, receive: Receive, send: Send) -> None:
        self.sign_in = sign_in
        self._receive = receive
        self._send = send
        self._closed_with: int | None = None
        self._checks_messages = True

    def __enter__(self) -> "SignedInSocket":
        _open.add(self)
        hub().subscribe(sign_ins.topic_of(self.sign_in.user_id), self._doubt)
        return self

    def __exit__(self, *error: object) -> None:
        _open.discard(self)
        hub().unsubscribe(sign_ins.topic_of(self.sign_in.user_id), self._doubt)

    def hand_over_check(self) -> Callable[[], bool]:
        """For a consumer that goes to the pool for each message anyway: it must ask this there, before it acts."""
        self._checks_messages = False
        return lambda: not sign_ins.ended_among([self.sign_in])

    async def receive(self) -> Message:
        """The next message, or a disconnection if the sign-in has ended."""
        message = await self._receive()
        if message["type"] == "websocket.receive" and self._checks_messages:
            try:
                if await in_pool(sign_ins.ended_among, [self.sign_in]):
                    await self.close(SIGNED_OUT)
            except OUTAGES:
                await self.close(TRY_LATER)
        if self._closed_with:
            return {"type": "websocket.disconnect", "code": self._closed_with}
        return message

    def send(self, message: Message) -> Awaitable[None]:
        """Pass a message on while open. Not a coroutine, since a broadcast calls it for every spectator."""
        return asyncio.sleep(0) if self._closed_with else self._send(message)

    async def close(self, code: int) -> None:
        """Close, and let nothing more in or out."""
        if self._closed_with:
            return
        self._closed_with = code
        with contextlib.suppress(OSError, RuntimeError):  # the client may have left already
            await self._send({"type": "websocket.close", "code": code})

    def _doubt(self) -> None:
        if not _doubted:
            _start(_check_doubted())
        _doubted.add(self)


@runs_in_web
async def recheck_sockets() -> None:
    """Find the sign-ins that ended with no hint: by expiry, or straight in the database."""
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        await _close_ended(list(_open))


async def _check_doubted() -> None:
    sockets = list(_doubted)
    _doubted.clear()
    await _close_ended(sockets)


async def _close_ended(sockets: list[SignedInSocket]) -> None:
    if not sockets:
        return
    with outlasting_outages():
        ended = await in_pool(sign_ins.ended_among, list({socket.sign_in for socket in sockets}))
        for socket in sockets:
            if socket.sign_in in ended:
                # Each by itself, because closing waits for a client that has stopped reading.
                _start(socket.close(SIGNED_OUT))


def _start(work: Awaitable[None]) -> None:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def _identify(headers: dict[str, str]) -> tuple[Viewer, SignIn | None]:
    """Raises PermissionError for a bad token, or a cookie sent from another site's page."""
    if "authorization" in headers:
        scheme, _, key = headers["authorization"].partition(" ")
        found = await in_pool(sign_ins.by_token, key.strip()) if scheme.lower() == "token" else None
        if found is None:
            raise PermissionError
        return found
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if not session_key:
        return AnonymousUser(), None
    # A browser sends our cookie from any site's page, and only the origin tells them apart.
    if not _is_own_origin(headers):
        raise PermissionError
    return await in_pool(sign_ins.by_session, session_key) or (AnonymousUser(), None)


def _is_own_origin(headers: dict[str, str]) -> bool:
    origin = headers.get("origin", "")
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        return bool(origin) and urlsplit(origin).netloc == headers.get("host")
    except ValueError:
        return False
