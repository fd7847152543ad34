"""A real worker with some toy tasks: `python -m tests.support.errands QUEUES`. `send` is the sender's side."""

import os
import sys
import time
from pathlib import Path

import django
from celery import shared_task
from django.conf import settings
from django.core.management import call_command

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "deploy.settings")
django.setup()

from core.jobs import MATCHES, enqueue, job, send_task  # noqa: E402
from core.models import Uptime  # noqa: E402

FOLDER = Path(settings.DATA_DIR)


@shared_task(name="note")
def note(word):
    with (FOLDER / "notes").open("a") as notes:
        notes.write(f"{word}\n")


@shared_task(name="look")
def look():
    Uptime.objects.exists()


@job("hold_slot", queue=MATCHES)
@job("hold_thread", queue=MATCHES, at_once=2)
def hold(run):
    """Lasts until a file is named for its key."""
    note(run.key)
    deadline = time.monotonic() + 120
    while not (FOLDER / run.key).exists() and time.monotonic() < deadline:
        run.pulse()
        time.sleep(0.02)


def obey(lines):
    """Each line is `job KIND KEY` or `task NAME QUEUE ARGUMENT…`."""
    for line in lines:
        what, name, *rest = line.split()
        if what == "job":
            enqueue(name, rest[0])
        else:
            send_task(name, rest[1:], rest[0])


if __name__ == "__main__":
    if sys.argv[1] == "send":
        call_command("migrate", verbosity=0, skip_checks=True)
        print("ready", flush=True)
        obey(sys.stdin)
    else:
        call_command("worker", queues=sys.argv[1])
