"""What every socket shares: limits on what comes in, and a bounded queue for what goes out."""

import asyncio
import contextlib
import time
from collections import Counter, deque
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext as _
from prometheus_client import Gauge

from core import limits
from core.refusals import OUTAGES, TRY_LATER, Refusal, TooLarge, TooMany

TOO_SLOW = 4408

SOCKETS = Gauge("pushtable_sockets", "Open WebSockets.")
_open: Counter[str] = Counter()


class QueuedConsumer(AsyncWebsocketConsumer):
    """A socket whose reader can stall without delaying anyone else.

    A Refusal from `opened` or `heard` closes it with 4000 plus the refusal's HTTP status.
    """

    scope: Any
    base_send: Any

    def __init__(self) -> None:
        super().__init__()
        self._outbox: deque[str] = deque()
        self._outbox_size = 0
        self._posted = asyncio.Event()
        self._closing: tuple[int, str] | None = None
        self._allowance = float(limits.MESSAGE_BURST)
        self._heard_at = time.monotonic()

    @property
    def user(self) -> Any:
        return self.scope["user"]

    async def opened(self) -> None:
        """The socket has been accepted."""

    async def heard(self, text: str) -> None:
        """A message within the limits has come."""

    def closed(self) -> None:
        """The socket is gone, however that came about."""

    def post(self, text: str) -> None:
        if self._closing:
            return
        self._outbox.append(text)
        self._outbox_size += len(text)
        if self._outbox_size > limits.UNREAD_BYTES:
            self._outbox.clear()
            self.hang_up(TOO_SLOW, _("You read too slowly. Reconnect."))
        self._posted.set()

    def hang_up(self, code: int, reason: str) -> None:
        """Close, once what has been posted is sent."""
        # A close frame holds at most 123 bytes of reason.
        self._closing = self._closing or (code, reason.encode()[:123].decode(errors="ignore"))
        self._posted.set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message and visits one shared thread for it.
        self.scope, self.base_send = scope, send
        holders = self._holders()
        _open.update(holders.keys())
        SOCKETS.inc()
        writer = asyncio.create_task(self._write())
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self._handle(message)
        finally:
            writer.cancel()
            self.closed()
            SOCKETS.dec()
            for holder in holders:
                _open[holder] -= 1
                if not _open[holder]:
                    del _open[holder]

    async def _handle(self, message: dict[str, Any]) -> None:
        try:
            if message["type"] == "websocket.connect":
                await self.accept()
                self._count_sockets()
                await self.opened()
            elif not self._closing:
                await self.heard(self._within_limits(message))
        except Refusal as refusal:
            self.hang_up(4000 + refusal.status, refusal.message)
        except OUTAGES:
            self.hang_up(TRY_LATER, _("The database cannot be reached. Reconnect shortly."))

    def _holders(self) -> dict[str, int]:
        holders = {f"address:{(self.scope.get('client') or [''])[0]}": limits.SOCKETS_PER_ADDRESS}
        if self.user.is_authenticated:
            holders[f"user:{self.user.pk}"] = limits.SOCKETS_PER_ACCOUNT
        return holders

    def _count_sockets(self) -> None:
        if any(_open[holder] > most for holder, most in self._holders().items()):
            raise TooMany(_("Too many pages are open. Close some and try again."))

    def _within_limits(self, message: dict[str, Any]) -> str:
        data = message.get("bytes") or (message.get("text") or "").encode(errors="replace")
        if len(data) > limits.MESSAGE_BYTES:
            raise TooLarge(_("A message may hold at most %(most)d bytes.") % {"most": limits.MESSAGE_BYTES})
        now = time.monotonic()
        earned = (now - self._heard_at) * limits.MESSAGES_PER_SECOND
        self._allowance, self._heard_at = min(self._allowance + earned, limits.MESSAGE_BURST) - 1, now
        if self._allowance < 0:
            raise TooMany(_("Too many messages in a short time."))
        return data.decode(errors="replace")

    async def _write(self) -> None:
        # Servers raise one or the other on a send to a client that has just left.
        with contextlib.suppress(OSError, RuntimeError):
            while self._outbox or not self._closing:
                if self._outbox:
                    text = self._outbox.popleft()
                    self._outbox_size -= len(text)
                    await self.base_send({"type": "websocket.send", "text": text})
                else:
                    self._posted.clear()
                    await self._posted.wait()
            await self.close(*self._closing)
