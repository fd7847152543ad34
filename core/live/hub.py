"""A web process's listeners, by topic. However many there are, the process subscribes once to each topic."""

import asyncio
import contextlib
import threading
from collections.abc import Callable

from core.background import runs_in_web
from core.live.layer import Subscriptions, send_hint

Listener = Callable[[], None]

_hub: "Hub | None" = None


class Hub:
    """Wakes the listeners of one event loop."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.subscriptions = Subscriptions(self.deliver)
        self._thread = threading.get_ident()
        self._listeners: dict[str, set[Listener]] = {}
        self._stamps: dict[str, str] = {}

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Call `listener` whenever `topic` may have changed."""
        if topic not in self._listeners:
            self._listeners[topic] = set()
            self.subscriptions.follow(topic)
        self._listeners[topic].add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        """Stop calling `listener`."""
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            self._stamps.pop(topic, None)
            self.subscriptions.unfollow(topic)

    def deliver(self, topic: str, stamp: str) -> None:
        """Wake the topic's listeners, unless this change has already come another way."""
        if topic in self._listeners and self._stamps.get(topic) != stamp:
            self._stamps[topic] = stamp
            for listener in list(self._listeners[topic]):
                listener()

    def deliver_soon(self, topic: str, stamp: str) -> None:
        """`deliver`, from any thread."""
        if topic not in self._listeners:
            return
        on_loop = threading.get_ident() == self._thread
        call_soon = self.loop.call_soon if on_loop else self.loop.call_soon_threadsafe
        with contextlib.suppress(RuntimeError):  # the loop has closed
            call_soon(self.deliver, topic, stamp)


def hub() -> Hub:
    """The hub of the running event loop."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


@runs_in_web
async def receive_hints() -> None:
    """Pass the hints of other processes to this one's listeners."""
    await hub().subscriptions.receive()


def hint(topic: str, stamp: str) -> None:
    """Say, from any thread, that `topic` changed. It never waits or fails, and may be lost."""
    if _hub is not None:
        _hub.deliver_soon(topic, stamp)
    send_hint(topic, stamp)
