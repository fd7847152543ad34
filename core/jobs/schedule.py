"""Periodic work with no special process: every web process looks, and one wins each turn."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db import DatabaseError
from django.utils import timezone

from core.background import runs_in_web
from core.jobs import connections
from core.models.jobs import Schedule
from core.refusals import OUTAGES

Chore = Callable[[], object]

logger = logging.getLogger(__name__)
CHORES: dict[str, tuple[Chore, timedelta]] = {}


def periodic(name: str, *, every: float) -> Callable[[Chore], Chore]:
    """Run a function about every `every` seconds, in a web process. A slow run may overlap another process's."""

    def register(chore: Chore) -> Chore:
        CHORES[name] = (chore, timedelta(seconds=every))
        return chore

    return register


class Scheduler:
    """Starts each chore when it is due. There is a thread for each, so a slow one delays only itself."""

    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(len(CHORES) + 1, "chore")
        self.started: dict[str, Future[None]] = {}

    def look(self) -> None:
        """Start the chores that are due, unless this process is still at them."""
        try:
            due_at = dict(Schedule.objects.values_list("name", "due_at"))
            for name, (chore, every) in CHORES.items():
                busy = name in self.started and not self.started[name].done()
                if not busy and _win_turn(name, due_at.get(name), every):
                    self.started[name] = self.threads.submit(_run, name, chore)
        except DatabaseError as error:
            logger.warning("Periodic work waits for the database: %s", error)
        finally:
            connections.release()


def _win_turn(name: str, due_at: datetime | None, every: timedelta) -> bool:
    now = timezone.now()
    if due_at is None:
        return Schedule.objects.get_or_create(name=name, defaults={"due_at": now + every})[1]
    if now < due_at <= now + every:
        return False
    # Due, or so far ahead that the machine's clock has been set back.
    return bool(Schedule.objects.filter(name=name, due_at=due_at).update(due_at=now + every))


def _run(name: str, chore: Chore) -> None:
    try:
        chore()
    except OUTAGES as error:
        logger.warning("The periodic function %s waits for the database: %s", name, error)
    except Exception:
        logger.exception("The periodic function %s failed", name)
    finally:
        connections.release()


@runs_in_web
async def keep_schedule() -> None:
    """Look for due chores every second."""
    scheduler = Scheduler()
    try:
        while True:
            await asyncio.get_running_loop().run_in_executor(scheduler.threads, scheduler.look)
            await asyncio.sleep(1)
    finally:
        scheduler.threads.shutdown(wait=False)
