"""How long-lived threads keep their database connections. Reopening SQLite costs more than most tasks do."""

import time
from typing import Any

from celery.signals import task_prerun
from django.db import connection

# A busy worker keeps a server's connection for this long. After that it takes one that the pool has checked.
TRUSTED_SECONDS = 1.0

_trusted_until = 0.0


def release() -> None:
    """Before a thread waits: hand a server's connection back, but keep a sound one to SQLite."""
    if connection.in_atomic_block:
        return
    if connection.vendor != "sqlite" or connection.errors_occurred:
        connection.close()


@task_prerun.connect
def refresh(**kwargs: Any) -> None:
    """Before a task: drop a connection that has failed, or that its server may have closed."""
    global _trusted_until
    now = time.monotonic()
    if connection.errors_occurred or now > _trusted_until:
        release()
        _trusted_until = now + TRUSTED_SECONDS
