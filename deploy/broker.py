"""The embedded mode's Celery broker: a folder for each queue, and a file for each message.

An idle worker sleeps on a loopback port that it has noted in the folder, and a sender wakes it with an
empty datagram. That holds no news, so a stranger's could gain nothing.
"""

import contextlib
import json
import os
import select
import socket
import time
from collections import defaultdict, deque
from functools import cached_property
from pathlib import Path
from queue import Empty
from typing import Any

import psutil
from kombu.transport import virtual

from core.system.files import replace_file

LOOPBACK = "127.0.0.1"
SUFFIX = ".msg"
# A worker looks this often even if nobody wakes it.
LONGEST_SLEEP = 1.0
# A draft this old has no writer.
DRAFT_SECONDS = 60


def _remove(path: str | Path) -> None:
    with contextlib.suppress(OSError):  # it has gone, or is open in another process on Windows
        os.unlink(path)


class Channel(virtual.Channel):
    """Reads and writes the queues' folders. Paths are plain strings, since pathlib would double the cost."""

    def __init__(self, connection: "Transport", **kwargs: Any) -> None:
        super().__init__(connection, **kwargs)
        self._transport = connection
        self._folder = connection.folder
        # Names from the last listing, oldest first, so that a backlog is listed once and not once a message.
        self._listed: dict[str, deque[str]] = defaultdict(deque)

    def basic_consume(self, queue: str, *args: Any, **kwargs: Any) -> Any:
        """Start to take a queue's messages, with any that release 1.0 left loose in the broker's folder."""
        self._new_queue(queue)
        for loose in Path(self._folder).glob(f"*.{queue}{SUFFIX}"):
            with contextlib.suppress(OSError):  # another worker was first
                loose.rename(loose.parent / queue / loose.name)
        self._clear_dead_drafts(queue)
        self._transport.listen_for(queue)
        return super().basic_consume(queue, *args, **kwargs)

    def _clear_dead_drafts(self, queue: str) -> None:
        for path in Path(self._folder, queue).glob("*_*"):
            with contextlib.suppress(OSError):
                if path.suffix != SUFFIX and time.time() - path.stat().st_mtime > DRAFT_SECONDS:
                    path.unlink()

    def _new_queue(self, queue: str, **kwargs: Any) -> None:
        os.makedirs(f"{self._folder}/{queue}/workers", exist_ok=True)

    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        try:
            self._write(queue, message)
        except FileNotFoundError:
            self._new_queue(queue)
            self._write(queue, message)
        self._transport.wake_workers(queue)

    def _write(self, queue: str, message: Any) -> None:
        # It gets its suffix once it is whole, so that no worker reads half of it.
        draft = f"{self._folder}/{queue}/{time.time_ns()}_{message['properties']['delivery_tag']}"
        try:
            with open(draft, "wb") as file:
                file.write(json.dumps(message).encode())
            replace_file(draft, draft + SUFFIX)
        except OSError:
            _remove(draft)
            raise

    def _get(self, queue: str, timeout: Any = None) -> Any:
        names = self._listed[queue]
        message = self._take_first(queue, names)
        if message is None:
            names.extend(self._list(queue))
            message = self._take_first(queue, names)
        if message is None:
            raise Empty
        return message

    def _take_first(self, queue: str, names: deque[str]) -> Any:
        while names:
            path = f"{self._folder}/{queue}/{names.popleft()}"
            # Whoever unlinks it has it. Windows refuses while another has it open, and it is then listed again.
            # One that a power cut has torn is dropped: the sweeper sends another.
            with contextlib.suppress(FileNotFoundError, PermissionError, ValueError):
                with open(path, "rb", buffering=0) as file:
                    text = file.read()
                os.unlink(path)
                return json.loads(text)
        return None

    def _list(self, queue: str) -> list[str]:
        return sorted(name for name in os.listdir(f"{self._folder}/{queue}") if name.endswith(SUFFIX))

    def _size(self, queue: str) -> int:
        return len(self._list(queue))

    def _purge(self, queue: str) -> int:
        names = self._list(queue)
        for name in names:
            _remove(Path(self._folder, queue, name))
        return len(names)


class Transport(virtual.Transport):
    """One process's connection to the folder."""

    Channel = Channel
    driver_type = "filesystem"
    driver_name = "filesystem"

    def __init__(self, client: Any, **kwargs: Any) -> None:
        super().__init__(client, **kwargs)
        self.folder: str = client.transport_options["data_folder_in"]
        self._notes: list[Path] = []

    @cached_property
    def _socket(self) -> socket.socket:
        made = socket.socket(type=socket.SOCK_DGRAM)
        made.bind((LOOPBACK, 0))
        made.setblocking(False)
        return made

    def listen_for(self, queue: str) -> None:
        """Note this worker's port for the queue's senders, and strike out those of dead workers."""
        workers = Path(self.folder, queue, "workers")
        for note in workers.glob("*-*"):
            process = note.name.partition("-")[0]
            if process.isdecimal() and not psutil.pid_exists(int(process)):
                _remove(note)
        note = workers / f"{os.getpid()}-{self._socket.getsockname()[1]}"
        with contextlib.suppress(OSError):  # on a full disk, it still looks every second
            note.touch()
        self._notes.append(note)

    def wake_workers(self, queue: str) -> None:
        """Tell the queue's workers that it has a message."""
        for note in os.listdir(f"{self.folder}/{queue}/workers"):
            with contextlib.suppress(OSError, ValueError):
                self._socket.sendto(b"", (LOOPBACK, int(note.partition("-")[2])))

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        """Deliver one message, sleeping until there is one or the time is up."""
        channels: Any = self.cycle
        deadline = time.monotonic() + min(LONGEST_SLEEP, timeout or LONGEST_SLEEP)
        while True:
            with contextlib.suppress(Empty):
                channels.get(self._deliver)
                return
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._socket], [], [], left)[0]:
                raise TimeoutError
            with contextlib.suppress(OSError):  # until there are no more
                while time.monotonic() < deadline:
                    self._socket.recv(1)

    def close_connection(self, connection: Any) -> None:
        """Stop listening."""
        super().close_connection(connection)
        for note in self._notes:
            _remove(note)
        self._socket.close()
