"""Periodic work with no special process: every web process looks, and one wins each turn."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from core.background import runs_in_web
from core.models.jobs import Schedule

Chore = Callable[[], object]

logger = logging.getLogger(__name__)
CHORES: dict[str, tuple[Chore, timedelta]] = {}


def periodic(name: str, *, every: float) -> Callable[[Chore], Chore]:
    """Run a short function about every `every` seconds. A slow run may overlap another process's."""

    def register(chore: Chore) -> Chore:
        CHORES[name] = (chore, timedelta(seconds=every))
        return chore

    return register


def run_due_chores() -> None:
    due_at = dict(Schedule.objects.values_list("name", "due_at"))
    for name, (chore, every) in CHORES.items():
        now = timezone.now()
        if name not in due_at:
            won = Schedule.objects.get_or_create(name=name, defaults={"due_at": now + every})[1]
        elif now < due_at[name] <= now + every:
            continue
        else:
            # Due, or so far ahead that the machine's clock has been set back.
            won = bool(Schedule.objects.filter(name=name, due_at=due_at[name]).update(due_at=now + every))
        if won:
            try:
                chore()
            except Exception:
                logger.exception("The periodic function %s failed", name)


def _look() -> None:
    try:
        run_due_chores()
    except DatabaseError as error:
        logger.warning("Periodic work waits for the database: %s", error)
    finally:
        close_old_connections()


@runs_in_web
async def keep_schedule() -> None:
    thread = ThreadPoolExecutor(1, "schedule")
    try:
        while True:
            await asyncio.get_running_loop().run_in_executor(thread, _look)
            await asyncio.sleep(1)
    finally:
        thread.shutdown(wait=False)
