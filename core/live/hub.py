"""A web process's listeners, by topic. However many there are, the process subscribes once to each topic."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from django.conf import settings

from core.background import runs_in_web
from core.live.layer import LayerCarrier
from core.live.loopback import LoopbackCarrier

Listener = Callable[[], None]

_carrier = LayerCarrier() if settings.CHANNEL_LAYERS else LoopbackCarrier()
_hub: "Hub | None" = None


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._listeners: dict[str, set[Listener]] = defaultdict(set)
        self._stamps: dict[str, str] = {}

    def subscribe(self, topic: str, listener: Listener) -> None:
        if topic not in self._listeners:
            _carrier.follow(topic)
        self._listeners[topic].add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        self._listeners[topic].discard(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]
            self._stamps.pop(topic, None)
            _carrier.unfollow(topic)

    def deliver(self, topic: str, stamp: str) -> None:
        """Wake the topic's listeners, unless this change has already come another way."""
        if topic in self._listeners and self._stamps.get(topic) != stamp:
            self._stamps[topic] = stamp
            for listener in list(self._listeners[topic]):
                listener()


def hub() -> Hub:
    """The hub of the running event loop."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


@runs_in_web
async def receive_hints() -> None:
    await _carrier.receive(hub().deliver)


def hint(topic: str, stamp: str) -> None:
    """Say, from any thread, that `topic` changed. It never waits or fails, and may be lost."""
    own = _hub
    if own is not None and not own.loop.is_closed():
        own.loop.call_soon_threadsafe(own.deliver, topic, stamp)
    _carrier.send(topic, stamp)
