"""What every socket shares: limits on what comes in, and a bounded queue for what goes out."""

import time
from collections import Counter
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation
from django.utils.translation import gettext as _
from prometheus_client import Gauge

from core import disk, languages, limits
from core.live.send_queue import SendQueue
from core.refusals import OUTAGES, TRY_LATER, Refusal, TooLarge, TooMany

SIGNED_OUT = 4401
SOCKETS = Gauge("pushtable_sockets", "Open WebSockets.")
_open: Counter[str] = Counter()


class SignedOut(Exception):
    """The socket's token or session has ended."""


def why_try_later(error: Exception) -> str:
    """The reason for closing a socket that the database has failed."""
    if disk.found_full(error):
        return _("The site's disk is full. Reconnect shortly.")
    return _("The database cannot be reached. Reconnect shortly.")


class QueuedConsumer(AsyncWebsocketConsumer):
    """A socket whose reader can stall without delaying anyone else.

    A Refusal from `opened` or `heard` closes it with 4000 plus the refusal's HTTP status.
    """

    scope: Any
    base_send: Any
    language: str
    _send_queue: SendQueue

    def __init__(self) -> None:
        super().__init__()
        self._allowance = float(limits.MESSAGE_BURST)
        self._heard_at = time.monotonic()

    @property
    def user(self) -> Any:
        """The account or AnonymousUser. The core lies below accounts, so it cannot name their types."""
        return self.scope["user"]

    async def opened(self) -> None:
        """The socket has been accepted."""

    async def heard(self, text: str) -> None:
        """A message within the limits has come."""

    def closed(self) -> None:
        """The socket is gone, however that came about."""

    def post(self, text: str) -> None:
        """Send `text`, without waiting."""
        self._send_queue.post(text)

    def hang_up(self, code: int, reason: str) -> None:
        """Close, once what has been posted is sent."""
        self._send_queue.hang_up(code, reason)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message and visits one shared thread for it.
        self.scope = scope
        self.base_send = send
        self.language = languages.language_of_socket(scope)
        # This holds for the socket's own task. What is sent to it from elsewhere must ask for its language.
        translation.activate(self.language)
        self._send_queue = SendQueue(send)
        holders = self._holders()
        _open.update(holders.keys())
        SOCKETS.inc()
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await self._handle(message)
        finally:
            self._send_queue.abandon()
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
            elif not self._send_queue.closing:
                await self.heard(self._within_limits(message))
        except SignedOut:
            self.hang_up(SIGNED_OUT, "")
        except Refusal as refusal:
            self.hang_up(4000 + refusal.status, refusal.message)
        except OUTAGES as error:
            self.hang_up(TRY_LATER, why_try_later(error))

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
        self._allowance = min(self._allowance + earned, limits.MESSAGE_BURST) - 1
        self._heard_at = now
        if self._allowance < 0:
            raise TooMany(_("Too many messages in a short time."))
        return data.decode(errors="replace")
