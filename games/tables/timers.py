"""Fires tables' deadlines from the web process. Any number may run: the table's lock lets one act."""

import asyncio
import contextlib
import logging

from core import uptime
from core.background import runs_in_web
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.refusals import OUTAGES, NotFound
from games.models import Table
from games.tables.sitting import DUE_TOPIC, sitting_at

LONGEST_SLEEP = 1.0
SHORTEST_SLEEP = 0.02
BATCH = 100

logger = logging.getLogger(__name__)


def fire_due() -> float:
    """Gives the seconds until the next deadline."""
    now = uptime.now()
    soonest = Table.objects.filter(due_at__isnull=False).order_by("due_at").values_list("pk", "due_at")
    wait = LONGEST_SLEEP
    for table_id, due_at in soonest[:BATCH]:
        if due_at and due_at > now:
            return min(wait, (due_at - now).total_seconds())
        # Another process may have been there since the list was read.
        if Table.objects.filter(pk=table_id, due_at=due_at).exists():
            wait = min(wait, _fire(table_id))
    return wait


def _fire(table_id: int) -> float:
    try:
        with contextlib.suppress(NotFound), sitting_at(table_id):
            pass  # rising from a sitting does whatever is due
    except OUTAGES:
        raise
    except Exception:
        logger.exception("Table %s could not move on", table_id)
        return LONGEST_SLEEP
    return 0


@runs_in_web
async def keep_time() -> None:
    woken = asyncio.Event()
    hub().subscribe(DUE_TOPIC, woken.set)
    try:
        while True:
            woken.clear()
            wait = LONGEST_SLEEP
            with outlasting_outages():
                wait = await in_pool(fire_due)
            await asyncio.sleep(SHORTEST_SLEEP)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), max(wait - SHORTEST_SLEEP, 0))
    finally:
        hub().unsubscribe(DUE_TOPIC, woken.set)
