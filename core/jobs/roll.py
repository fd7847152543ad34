"""Each worker answers the roll, so that the staff page and the readiness check know who is there."""

import contextlib
import logging
import os
import socket
import threading
import time
from collections.abc import Sequence
from datetime import timedelta

from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from core.models.jobs import Worker

ANSWER_EVERY = 10
SILENT_AFTER = timedelta(seconds=35)

logger = logging.getLogger(__name__)


def own_name() -> str:
    """The name under which this process answers the roll and holds leases."""
    return f"{socket.gethostname()}:{os.getpid()}"[-100:]


def answer_the_roll(queues: Sequence[str]) -> None:
    """Keep saying, from a thread of its own, that this worker serves these queues."""

    def keep_answering() -> None:
        while True:
            try:
                news = {"queues": ",".join(queues), "seen_at": timezone.now()}
                Worker.objects.update_or_create(name=own_name(), defaults=news)
            except DatabaseError as error:
                logger.warning("This worker waits for the database: %s", error)
            connection.close()
            time.sleep(ANSWER_EVERY)

    threading.Thread(target=keep_answering, name="roll", daemon=True).start()


def leave() -> None:
    """Take this worker off the roll."""
    with contextlib.suppress(DatabaseError):  # then it falls silent instead
        Worker.objects.filter(name=own_name()).delete()


def present() -> QuerySet[Worker]:
    """The workers that have answered lately."""
    return Worker.objects.filter(seen_at__gt=timezone.now() - SILENT_AFTER).order_by("queues", "name")


def forget_gone_workers() -> None:
    """Delete the rows of workers that have fallen silent."""
    Worker.objects.exclude(pk__in=present()).delete()
