"""The channel layer of an embedded site: datagrams between the processes of one machine.

Any local program could send one. The site sends only hints, which hold no news, so that would gain it nothing.
"""

import asyncio
import contextlib
import json
import os
import socket
import time
import uuid
from pathlib import Path
from typing import Any

import psutil
from channels.layers import BaseChannelLayer

Message = dict[str, Any]

LOOPBACK = "127.0.0.1"
# A process that has just begun to listen may miss this many seconds of messages.
LIST_EVERY = 0.5


class LoopbackChannelLayer(BaseChannelLayer, asyncio.DatagramProtocol):
    """Each process that has a channel notes its port in `folder`. Like Redis's pub/sub, it may lose a message."""

    extensions = ("groups", "flush")

    def __init__(self, folder: Path, capacity: int = 10_000) -> None:
        super().__init__(capacity=capacity)
        self._folder = folder
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: dict[str, set[str]] = {}
        self._endpoint: asyncio.DatagramTransport | None = None
        self._port = 0
        self._sender = socket.socket(type=socket.SOCK_DGRAM)
        self._sender.setblocking(False)
        self._ports: list[int] = []
        self._list_again_at = 0.0

    async def new_channel(self, prefix: str = "specific") -> str:
        """A channel that this process receives on."""
        if self._endpoint is None:
            await self._listen()
        channel = f"{prefix}.{uuid.uuid4().hex}"
        self._queues[channel] = asyncio.Queue(self.capacity)
        return channel

    async def receive(self, channel: str) -> Message:
        """The channel's next message."""
        return await self._queues[channel].get()

    async def send(self, channel: str, message: Message) -> None:
        """Send to one channel, in whichever process it is."""
        self._deliver(channel, message)
        self.send_to_others(channel, message)

    async def group_add(self, group: str, channel: str) -> None:
        """Put one of this process's channels in a group."""
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        """Take a channel out of a group."""
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        """Send to a group's channels in every process."""
        await self.send(group, message)

    def send_to_others(self, name: str, message: Message) -> None:
        """Send to a group or channel in the other processes. It needs no event loop, and never waits."""
        for port in self._other_ports():
            with contextlib.suppress(OSError):
                self._sender.sendto(json.dumps([name, message]).encode(), (LOOPBACK, port))

    async def flush(self) -> None:
        """Forget every channel and group, and stop listening."""
        self._queues.clear()
        self._groups.clear()
        if self._endpoint is not None:
            self._note(os.getpid(), self._port).unlink(missing_ok=True)
            self._endpoint.close()
            self._endpoint = None
            self._port = 0

    def datagram_received(self, data: bytes, addr: Any) -> None:
        """Hand on what another process sent, and ignore anything else."""
        with contextlib.suppress(ValueError, RecursionError):
            match json.loads(data):
                case [str(name), dict(message)]:
                    self._deliver(name, message)

    def _deliver(self, name: str, message: Message) -> None:
        for channel in self._groups.get(name, [name]):
            queue = self._queues.get(channel)
            if queue is not None and not queue.full():
                queue.put_nowait(message)

    async def _listen(self) -> None:
        self._folder.mkdir(exist_ok=True)
        for process, port in self._listeners():
            if not psutil.pid_exists(process):
                self._note(process, port).unlink(missing_ok=True)
        loop = asyncio.get_running_loop()
        self._endpoint, _ = await loop.create_datagram_endpoint(lambda: self, (LOOPBACK, 0))
        self._port = self._endpoint.get_extra_info("sockname")[1]
        self._note(os.getpid(), self._port).touch()

    def _note(self, process: int, port: int) -> Path:
        return self._folder / f"{process}-{port}"

    def _listeners(self) -> list[tuple[int, int]]:
        """The process id and port in each note."""
        found = []
        with contextlib.suppress(OSError):
            for name in os.listdir(self._folder):
                process, _, port = name.partition("-")
                if process.isdecimal() and port.isdecimal():
                    found.append((int(process), int(port)))
        return found

    def _other_ports(self) -> list[int]:
        now = time.monotonic()
        if now >= self._list_again_at:
            self._ports = [port for _, port in self._listeners() if port != self._port]
            self._list_again_at = now + LIST_EVERY
        return self._ports
