"""Hints between the processes of a cluster: one group of the channel layer for each topic."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

PATIENCE = 3
FAULTS = (RedisError, OSError)

logger = logging.getLogger(__name__)


def _group(topic: str) -> str:
    return "live." + topic.replace(":", ".")


class _Sender:
    """Sends on a thread of its own, so that no move waits for Redis, and all share one connection."""

    def __init__(self) -> None:
        self.process = os.getpid()
        self._loop = asyncio.new_event_loop()
        self._unsent: dict[str, str] = {}
        self._task: asyncio.Task[None] | None = None
        self._failing = False
        threading.Thread(target=self._loop.run_forever, name="hints", daemon=True).start()

    def send(self, topic: str, stamp: str) -> None:
        self._loop.call_soon_threadsafe(self._queue, topic, stamp)

    def _queue(self, topic: str, stamp: str) -> None:
        self._unsent[topic] = stamp
        if self._task is None or self._task.done():
            self._task = self._loop.create_task(self._drain())

    async def _drain(self) -> None:
        layer: Any = get_channel_layer()
        while self._unsent:
            topic = next(iter(self._unsent))
            message = {"type": "hint", "topic": topic, "stamp": self._unsent.pop(topic)}
            try:
                await asyncio.wait_for(layer.group_send(_group(topic), message), PATIENCE)
            except FAULTS as error:
                if not self._failing:
                    logger.warning("Redis takes no hints, so listeners will find changes later: %s", error)
                self._failing = True
                self._unsent.clear()
            else:
                self._failing = False


class LayerCarrier:
    def __init__(self) -> None:
        self._sender: _Sender | None = None
        self._starting = threading.Lock()
        self._wanted: set[str] = set()
        self._changed: asyncio.Event | None = None

    def send(self, topic: str, stamp: str) -> None:
        with self._starting:
            # A forked worker inherits the sender but not its thread.
            if self._sender is None or self._sender.process != os.getpid():
                self._sender = _Sender()
        self._sender.send(topic, stamp)

    async def receive(self, deliver: Callable[[str, str], None]) -> None:
        layer: Any = get_channel_layer()
        channel = await self._new_channel(layer)
        subscriber = asyncio.create_task(self._keep_groups(layer, channel, deliver))
        try:
            while True:
                message = await layer.receive(channel)
                deliver(message["topic"], message["stamp"])
        finally:
            subscriber.cancel()

    def follow(self, topic: str) -> None:
        self._wanted.add(topic)
        self._note_change()

    def unfollow(self, topic: str) -> None:
        self._wanted.discard(topic)
        self._note_change()

    def _note_change(self) -> None:
        if self._changed is not None:
            self._changed.set()

    async def _new_channel(self, layer: Any) -> str:
        while True:
            try:
                return str(await layer.new_channel())
            except FAULTS:
                await asyncio.sleep(1)

    async def _keep_groups(self, layer: Any, channel: str, deliver: Callable[[str, str], None]) -> None:
        self._changed = asyncio.Event()
        joined: set[str] = set()
        while True:
            self._changed.clear()
            try:
                for topic in self._wanted - joined:
                    await layer.group_add(_group(topic), channel)
                    joined.add(topic)
                    # A change may have come between the listener's first read and now.
                    deliver(topic, "subscribed")
                for topic in joined - self._wanted:
                    joined.discard(topic)
                    await layer.group_discard(_group(topic), channel)
            except FAULTS:
                await asyncio.sleep(1)
            else:
                await self._changed.wait()
