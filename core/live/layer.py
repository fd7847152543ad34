"""Hints between processes: one group of the channel layer for each topic."""

import asyncio
import functools
import logging
import os
import threading
import uuid
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from core.live.loopback import LoopbackChannelLayer, Message

PATIENCE = 3
FAULTS: tuple[type[Exception], ...] = (OSError,)
if settings.REDIS_URL:  # otherwise its client would only take 7 MB of every process
    from redis import RedisError

    FAULTS = (RedisError, OSError)

logger = logging.getLogger(__name__)


def _group(topic: str) -> str:
    return "live." + topic.replace(":", ".")


class _Sender:
    """Sends on a thread of its own, so that no move waits for Redis, and all share one connection."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._unsent: dict[str, Message] = {}
        self._task: asyncio.Task[None] | None = None
        self._failing = False
        threading.Thread(target=self._loop.run_forever, name="hints", daemon=True).start()

    def send(self, group: str, message: Message) -> None:
        self._loop.call_soon_threadsafe(self._queue, group, message)

    def _queue(self, group: str, message: Message) -> None:
        self._unsent[group] = message
        if self._task is None or self._task.done():
            self._task = self._loop.create_task(self._drain())

    async def _drain(self) -> None:
        layer: Any = get_channel_layer()
        while self._unsent:
            group = next(iter(self._unsent))
            try:
                async with asyncio.timeout(PATIENCE):
                    await layer.group_send(group, self._unsent.pop(group))
            except FAULTS as error:
                if not self._failing:
                    logger.warning("Redis takes no hints, so listeners will find changes later: %s", error)
                self._failing = True
                self._unsent.clear()
            else:
                self._failing = False


# Both are kept by process id, since a forked worker inherits its parent's objects but not its threads.
@functools.cache
def _sender(process: int) -> _Sender:
    return _Sender()


@functools.cache
def _origin(process: int) -> str:
    return uuid.uuid4().hex


def send_hint(topic: str, stamp: str) -> None:
    """Tell the other processes that `topic` changed, without waiting."""
    process = os.getpid()
    message = {"type": "hint", "topic": topic, "stamp": stamp, "origin": _origin(process)}
    layer = get_channel_layer()
    if isinstance(layer, LoopbackChannelLayer):
        # Waking the sender's thread would cost several times what the datagram does.
        layer.send_to_others(_group(topic), message)
    else:
        _sender(process).send(_group(topic), message)


class Subscriptions:
    """A web process's one channel, which is in the group of each topic that the process follows."""

    def __init__(self, deliver: Callable[[str, str], None]) -> None:
        self._deliver = deliver
        self._wanted: set[str] = set()
        self._unsettled: set[str] = set()
        self._changed = asyncio.Event()

    def follow(self, topic: str) -> None:
        """Join the topic's group, soon."""
        self._wanted.add(topic)
        self._unsettled.add(topic)
        self._changed.set()

    def unfollow(self, topic: str) -> None:
        """Leave the topic's group, soon."""
        self._wanted.discard(topic)
        self._unsettled.add(topic)
        self._changed.set()

    async def receive(self) -> None:
        """Deliver other processes' hints, until cancelled."""
        layer: Any = get_channel_layer()
        channel = await self._new_channel(layer)
        self._unsettled |= self._wanted
        subscriber = asyncio.create_task(self._keep_groups(layer, channel))
        own = _origin(os.getpid())
        try:
            while True:
                match await layer.receive(channel):
                    case {"topic": str(topic), "stamp": str(stamp), "origin": origin} if origin != own:
                        self._deliver(topic, stamp)
        finally:
            subscriber.cancel()
            if isinstance(layer, LoopbackChannelLayer):
                await layer.flush()

    async def _new_channel(self, layer: Any) -> str:
        said = ""
        while True:
            try:
                return str(await layer.new_channel())
            except FAULTS as error:
                if str(error) != said:
                    said = str(error)
                    logger.warning("Redis gives no hints, so changes will be found later: %s", error)
                await asyncio.sleep(1)

    async def _keep_groups(self, layer: Any, channel: str) -> None:
        while True:
            self._changed.clear()
            while self._unsettled:
                topic = self._unsettled.pop()
                try:
                    await self._settle(layer, channel, topic)
                except FAULTS:
                    self._unsettled.add(topic)
                    await asyncio.sleep(1)
            await self._changed.wait()

    async def _settle(self, layer: Any, channel: str, topic: str) -> None:
        if topic not in self._wanted:
            await layer.group_discard(_group(topic), channel)
            return
        await layer.group_add(_group(topic), channel)
        if not isinstance(layer, LoopbackChannelLayer):
            # Redis takes a while, and a change may have come since the listener's first read.
            self._deliver(topic, "subscribed")
