"""Acts on what has fallen due at each table. Every web process looks, and one of them wins each turn."""

import asyncio
import contextlib
import logging
from datetime import datetime, timedelta

from core import uptime
from core.background import runs_in_web
from core.jobs import LIVE, UNATTENDED, send_task
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.refusals import OUTAGES, NotFound
from games.tables import rows, store
from games.tables.machine.play import Tick
from games.tables.machine.state import Json
from games.tables.machine.timing import DueFor

LONGEST_SLEEP = 1.0
SHORTEST_SLEEP = 0.02
TABLES_A_LOOK = 300
# Few enough that a person's table, whose message takes turns with these, never waits long.
TABLES_A_MESSAGE = 8
# A bot's move has no job row. If its message or its worker is lost, the table falls due again after this.
ASK_AGAIN_AFTER = timedelta(seconds=5)

logger = logging.getLogger(__name__)


def fire_due() -> float:
    """Deals, times out and asks for bots' moves, where due. Gives the seconds until it is worth looking again."""
    now = uptime.now()
    soon = rows.read_due(now + timedelta(seconds=LONGEST_SLEEP), TABLES_A_LOOK)
    due = [table for table in soon if table["due_at"] <= now]
    for table in _claim(due, DueFor.BOT, now):
        send_task("play_bot_move", [table], LIVE)
    for table_id, _revision in _claim(due, DueFor.TICK, now):
        _tick(table_id)
    unattended = _claim(due, DueFor.UNATTENDED_BOT, now)
    for first in range(0, len(unattended), TABLES_A_MESSAGE):
        send_task("play_bot_move", unattended[first : first + TABLES_A_MESSAGE], UNATTENDED)
    if len(due) < len(soon):
        return (soon[len(due)]["due_at"] - uptime.now()).total_seconds()
    return 0 if len(due) == TABLES_A_LOOK else LONGEST_SLEEP


def _claim(due: list[Json], what: DueFor, now: datetime) -> list[tuple[int, int]]:
    """The id and revision of each table of this kind that no other process has claimed."""
    wanted = [table for table in due if table["due_for"] == what]
    return [
        (table["id"], table["revision"]) for table in wanted if rows.put_off(table, now + ASK_AGAIN_AFTER)
    ]


def _tick(table_id: int) -> None:
    try:
        with contextlib.suppress(NotFound):
            store.run(table_id, Tick())
    except OUTAGES:
        raise
    except Exception:  # one broken table must not stop the others' clocks
        logger.exception("Table %s could not move on", table_id)


@runs_in_web
async def keep_time() -> None:
    """Sleeps until the next table is due, or until a hint says that one will be sooner."""
    woken = asyncio.Event()
    hub().subscribe(store.DUE_TOPIC, woken.set)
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
        hub().unsubscribe(store.DUE_TOPIC, woken.set)
