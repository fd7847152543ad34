"""The Celery entry point: `celery -A deploy.celery worker`."""

import os
import sys
from typing import Any

from celery import Celery
from celery.signals import celeryd_after_setup, worker_ready, worker_shutdown

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "deploy.settings")

app = Celery("pushtable")
app.config_from_object("django.conf:settings", namespace="CELERY")
# Celery would reopen the database around every task. core.jobs.connections does so only when it must.
app.add_defaults({"CELERY_DB_REUSE_MAX": sys.maxsize})
app.add_defaults({"task_routes": ["core.jobs.task.route", {"play_bot_move": {"queue": "live"}}]})
# The current app is otherwise per thread, and requests run on many.
app.set_default()


@celeryd_after_setup.connect
def set_up_worker(**kwargs: Any) -> None:
    """Give a worker what goes with the queues that it was asked to serve."""
    # Django is not ready when Celery first imports this module.
    from core.jobs import LIVE, UNATTENDED
    from core.jobs.threads import JobThreads

    queues = app.amqp.queues
    if LIVE in queues.consume_from:
        queues.select_add(UNATTENDED)
    threads = JobThreads(list(queues.consume_from))
    worker_ready.connect(lambda **_: threads.start(), weak=False)
    worker_shutdown.connect(lambda **_: threads.stop(), weak=False)
