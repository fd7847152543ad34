"""Hints between the processes of an embedded site: datagrams to the ports noted in the data folder.

A hint holds no news, only which topic to read again, so a stranger's datagram could gain nothing.
"""

import asyncio
import contextlib
import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

import psutil
from django.conf import settings

LOOPBACK = "127.0.0.1"


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "listeners"


def _listeners() -> list[tuple[int, int]]:
    """The process id and port of each web process."""
    found = []
    for note in _folder().glob("*-*"):
        process, _, port = note.name.partition("-")
        if process.isdecimal() and port.isdecimal():
            found.append((int(process), int(port)))
    return found


class _Receiver(asyncio.DatagramProtocol):
    def __init__(self, deliver: Callable[[str, str], None]) -> None:
        self.deliver = deliver

    def datagram_received(self, data: bytes, addr: Any) -> None:
        stamp, _, topic = data.decode(errors="replace").partition(" ")
        self.deliver(topic, stamp)


class LoopbackCarrier:
    def send(self, topic: str, stamp: str) -> None:
        with contextlib.suppress(OSError):
            for process, port in _listeners():
                if process != os.getpid():
                    with socket.socket(type=socket.SOCK_DGRAM) as sender:
                        sender.sendto(f"{stamp} {topic}".encode(), (LOOPBACK, port))

    async def receive(self, deliver: Callable[[str, str], None]) -> None:
        _folder().mkdir(exist_ok=True)
        for process, port in _listeners():
            if process == os.getpid() or not psutil.pid_exists(process):
                (_folder() / f"{process}-{port}").unlink(missing_ok=True)
        loop = asyncio.get_running_loop()
        endpoint, _ = await loop.create_datagram_endpoint(lambda: _Receiver(deliver), (LOOPBACK, 0))
        note = _folder() / f"{os.getpid()}-{endpoint.get_extra_info('sockname')[1]}"
        note.touch()
        try:
            await loop.create_future()
        finally:
            note.unlink(missing_ok=True)
            endpoint.close()

    def follow(self, topic: str) -> None:
        """Every hint comes here, followed or not."""

    def unfollow(self, topic: str) -> None:
        """Every hint comes here, followed or not."""
