"""Site time, which stands still while no web process runs. Nobody's clock is charged for an outage."""

import asyncio
import contextlib
import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone

from core.background import runs_in_web
from core.jobs import connections
from core.models import Uptime

BEAT_SECONDS = 0.9
# A longer silence than this is an outage.
LONGEST_GAP = timedelta(seconds=2.5)
LOCK_WAIT_MS = 250

logger = logging.getLogger(__name__)


class Beat(NamedTuple):
    """When the site was last known to be up, and for how long in all it had been down by then."""

    at: datetime
    seconds_down: float


_known: Beat | None = None


def now() -> datetime:
    """The site's time. It costs a query only when the last beat that this process knows of has gone stale."""
    global _known
    wall = timezone.now()
    last = _known
    # No outage can begin within LONGEST_GAP of a beat, so until then there is nothing new to read.
    if last is None or abs(wall - last.at) > LONGEST_GAP:
        stored = _stored()
        last = _latest(stored) if stored else Beat(wall, 0)
        _known = last
    return min(wall, last.at + LONGEST_GAP) - timedelta(seconds=last.seconds_down)


def beat() -> None:
    """Record that the site is up, and count the outage if this ends one."""
    global _known
    stored = _stored()
    wall = timezone.now()
    if stored is None:
        Uptime.objects.get_or_create(pk=1, defaults={"beat_at": wall})
        _known = None
        return
    last = _latest(stored)
    missed = max((wall - last.at - LONGEST_GAP).total_seconds(), 0)
    new = Beat(wall, last.seconds_down + missed)
    # Of two processes that find the same gap, one counts it.
    unchanged = Uptime.objects.filter(pk=1, beat_at=stored.at)
    try:
        won = unchanged.update(beat_at=new.at, seconds_down=new.seconds_down)
    except OperationalError as error:
        if "locked" not in str(error) or connection.vendor != "sqlite":
            raise
        _leave_note(stored, new)
        won = True
    if won:
        _known = new


def _stored() -> Beat | None:
    row = Uptime.objects.filter(pk=1).values_list("beat_at", "seconds_down").first()
    return Beat(*row) if row else None


def _note_path() -> Path:
    return Path(settings.DATA_DIR) / "heartbeat.json"


def _leave_note(stored: Beat, new: Beat) -> None:
    """SQLite has one writer. While that is someone else, the beat goes in a file that workers can read."""
    note = {"follows": stored.at.isoformat(), "at": new.at.isoformat(), "seconds_down": new.seconds_down}
    draft = _note_path().with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(note), encoding="utf-8")
    draft.replace(_note_path())


def _latest(stored: Beat) -> Beat:
    """The stored beat, or the note that follows it."""
    with contextlib.suppress(OSError, ValueError):
        note = json.loads(_note_path().read_bytes())
        if note["follows"] == stored.at.isoformat():
            return Beat(datetime.fromisoformat(note["at"]), note["seconds_down"])
    return stored


def beat_without_waiting() -> None:
    """One beat, for the heart's own thread, whose connection must not queue behind a long write."""
    try:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
        beat()
    except (DatabaseError, OSError) as error:
        logger.warning("Clocks stand still until the database answers: %s", error)
    finally:
        connections.release()


@runs_in_web
async def keep_beating() -> None:
    """Beat on a thread that does nothing else, so that no other work can pass for an outage."""
    thread = ThreadPoolExecutor(1, "heart")
    try:
        while True:
            await asyncio.get_running_loop().run_in_executor(thread, beat_without_waiting)
            await asyncio.sleep(BEAT_SECONDS)
    finally:
        thread.shutdown(wait=False)
