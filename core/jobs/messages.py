"""Sending a Celery message without waiting for the broker. A message is only a hint, so one may be lost."""

import atexit
import contextlib
import functools
import logging
import os
import threading
import uuid
from collections.abc import Sequence
from queue import SimpleQueue
from typing import Any, NamedTuple

from celery import current_app
from kombu import Producer

MOST_UNSENT = 10_000
EXIT_SECONDS = 1.0

logger = logging.getLogger(__name__)


class _Message(NamedTuple):
    task: str
    args: Sequence[Any]
    queue: str


class Outbox:
    """One thread, with one connection, that hands this process's messages to the broker in order."""

    def __init__(self) -> None:
        self._unsent: SimpleQueue[_Message | None] = SimpleQueue()
        self._producer: Producer | None = None
        self._failing = False
        self._thread = threading.Thread(target=self._keep_sending, name="outbox", daemon=True)
        self._thread.start()

    def put(self, task: str, args: Sequence[Any], queue: str) -> None:
        """Take a message, or drop it if the broker is far behind."""
        if self._unsent.qsize() < MOST_UNSENT:
            self._unsent.put(_Message(task, args, queue))

    def close(self) -> None:
        """Give what is unsent a moment to leave."""
        self._unsent.put(None)
        self._thread.join(EXIT_SECONDS)

    def _keep_sending(self) -> None:
        while message := self._unsent.get():
            try:
                self._publish(message)
            except Exception as error:
                if not self._failing:
                    logger.warning("The broker takes no messages, so work will be sent again: %s", error)
                self._failing = True
                self._disconnect()
            else:
                self._failing = False
        self._disconnect()

    def _publish(self, message: _Message) -> None:
        if self._producer is None:
            self._producer = Producer(current_app.connection_for_write(), auto_declare=False)
        # Celery's protocol 2, with only the headers that it requires. `apply_async` costs several times this.
        self._producer.publish(
            (message.args, {}, None),
            headers={"lang": "py", "task": message.task, "id": str(uuid.uuid4())},
            routing_key=message.queue,
            serializer="json",
        )

    def _disconnect(self) -> None:
        if self._producer is not None:
            with contextlib.suppress(Exception):  # it is broken already
                self._producer.connection.release()
        self._producer = None


@functools.cache
def _outbox_of(process: int) -> Outbox:
    # By process, since a forked child does not inherit the thread.
    outbox = Outbox()
    atexit.register(outbox.close)
    return outbox


def send_task(name: str, args: Sequence[Any], queue: str) -> None:
    """Ask a worker to run the Celery task `name`. This never waits or raises, even if the broker is dead."""
    _outbox_of(os.getpid()).put(name, args, queue)
