"""What a socket has yet to send. It is bounded, so that a reader can stall without delaying anyone else."""

import asyncio
import contextlib
import types
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from typing import Any

from django.utils.translation import gettext as _

from core import limits

TOO_SLOW = 4408
# A close frame holds no more.
REASON_BYTES = 123
# Servers raise one or the other on a send to a client that has just left.
GONE = (OSError, RuntimeError)

Sending = Coroutine[Any, Any, None]


class SendQueue:
    """Sends at once while the client keeps up. Only for one that does not is there a queue, and a task."""

    def __init__(self, send: Callable[[dict[str, Any]], Sending]) -> None:
        self.closing = False
        self._send = send
        # Said now, since a broadcast runs in nobody's language.
        self._too_slow = _("You read too slowly. Reconnect.")
        self._queue: deque[dict[str, Any]] | None = None
        self._queued_size = 0
        self._writer: asyncio.Task[None] | None = None

    def post(self, text: str) -> None:
        """Send `text`, after all that was posted before it. This never waits."""
        if self.closing:
            return
        self._put({"type": "websocket.send", "text": text})
        if self._queue and self._queued_size > limits.UNREAD_BYTES:
            self._queue.clear()
            self.hang_up(TOO_SLOW, self._too_slow)

    def hang_up(self, code: int, reason: str) -> None:
        """Close, once what has been posted is sent."""
        if not self.closing:
            self.closing = True
            reason = reason.encode()[:REASON_BYTES].decode(errors="ignore")
            self._put({"type": "websocket.close", "code": code, "reason": reason})

    def abandon(self) -> None:
        """The client has gone, so nothing more is sent."""
        self.closing = True
        if self._writer:
            self._writer.cancel()

    def _put(self, message: dict[str, Any]) -> None:
        if self._queue is not None:
            self._queue.append(message)
            self._queued_size += len(message.get("text", ""))
            return
        # A send nearly always finishes without waiting, and waking a task for it would double a broadcast's time.
        # This is what Python 3.12's eager tasks do.
        sending = self._send(message)
        try:
            awaited = sending.send(None)
        except (StopIteration, *GONE):
            return
        self._queue = deque()
        self._writer = asyncio.create_task(self._write(sending, awaited, self._queue))

    async def _write(self, sending: Sending, awaited: object, queue: deque[dict[str, Any]]) -> None:
        with contextlib.suppress(*GONE):
            await _finish(sending, awaited)
            while queue:
                message = queue.popleft()
                self._queued_size -= len(message.get("text", ""))
                await self._send(message)
        self._queue = None
        self._queued_size = 0


@types.coroutine
def _finish(sending: Sending, awaited: object) -> Generator[Any, None, None]:
    """Awaits the rest of a coroutine that was started by hand, and that stopped to wait for `awaited`."""
    yield awaited
    yield from sending.__await__()
