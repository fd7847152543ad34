import os
import warnings
from typing import Any

from celery.apps.worker import install_worker_term_handler
from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.core.management import CommandError, CommandParser

from core.jobs import MATCHES, QUEUES, roll
from core.system.processes import hear_stop_requests, lower_priority
from deploy.celery import app
from deploy.management.base import OperatorCommand


class Command(OperatorCommand):
    """`pushtable worker`."""

    help = "Runs one Celery worker, which has one slot for busy work. For more, run more."

    def add_arguments(self, parser: CommandParser) -> None:
        """Takes the queues to serve."""
        parser.add_argument("--queues", required=True, help=f"Any of {','.join(QUEUES)}, with commas between")

    def handle(self, *args: Any, queues: str, **options: Any) -> None:
        """Runs the worker until it is told to stop."""
        names = queues.split(",")
        if unknown := set(names) - set(QUEUES):
            raise CommandError(f"There is no queue named {min(unknown)!r}. There are: {', '.join(QUEUES)}.")
        if names == [MATCHES]:
            lower_priority()
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page, which a worker never serves
        warnings.filterwarnings("ignore", category=SecurityWarning)  # six lines, for anyone who is root
        worker = app.Worker(
            hostname=f"{names[0]}-{os.getpid()}@%h",
            queues=names,
            pool_cls="solo",
            concurrency=1,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        hear_stop_requests()
        roll.answer_the_roll(names)
        # Celery's own handler, less the "Warm shutdown" that each worker would print at Ctrl-C.
        worker_ready.connect(lambda **_: install_worker_term_handler(worker, verbose=False), weak=False)
        try:
            worker.start()
        finally:
            roll.leave()
        raise SystemExit(worker.exitcode)
