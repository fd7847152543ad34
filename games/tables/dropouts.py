"""Notices within seconds that a player at an event's table has lost their connection.

A process knows only its own sockets. If it wrongly reports someone who has moved to another process, that one
puts it right at its next look.
"""

import asyncio
import contextlib
import time
from dataclasses import dataclass

from core.background import runs_in_web
from core.live.pool import in_pool, outlasting_outages
from core.refusals import NotFound
from games.models import Seat, Table
from games.tables import store
from games.tables.machine.directing import NoteConnection

LOOK_EVERY = 1.5
# Long enough for a page to reload.
GONE_AFTER = 2.5
# An event's table page pings every few seconds, so a socket that falls silent is dead though it looks open.
SILENT_AFTER = 9

# A table's id and an account's.
Sitter = tuple[int, int]


@dataclass(eq=False)
class PlayerSocket:
    """One open socket of a seated person. `pinged_at` is None unless it is a page that pings."""

    sitter: Sitter
    pinged_at: float | None = None


_sockets: set[PlayerSocket] = set()
_connected_at: dict[Sitter, float] = {}


def watch(socket: PlayerSocket) -> None:
    """Its person counts as connected while it lives."""
    _sockets.add(socket)
    _connected_at[socket.sitter] = time.monotonic()


def stop_watching(socket: PlayerSocket) -> None:
    """It has closed."""
    _sockets.discard(socket)


async def look(now: float) -> None:
    """Tells the tables who has gone, and who is back."""
    here = {one.sitter for one in _sockets if one.pinged_at is None or now - one.pinged_at < SILENT_AFTER}
    _connected_at.update(dict.fromkeys(here, now))
    gone = {sitter: at for sitter, at in _connected_at.items() if now - at > GONE_AFTER}
    if here or gone:
        await in_pool(_report, here, set(gone))
    for sitter, at in gone.items():
        if _connected_at.get(sitter) == at:
            del _connected_at[sitter]


def _report(here: set[Sitter], gone: set[Sitter]) -> None:
    seats = Seat.objects.filter(table__status__in=Table.UNFINISHED, joined=True)
    marked = set(seats.filter(disconnected=True).values_list("table", "user"))
    if gone:
        gone &= set(seats.filter(table__in={table for table, _user in gone}).values_list("table", "user"))
    for table_id, user_id in (here & marked) | (gone - marked):
        with contextlib.suppress(NotFound):
            store.run(table_id, NoteConnection(user_id, (table_id, user_id) in here))


@runs_in_web
async def keep_looking() -> None:
    """It costs nothing while no event's player is connected."""
    while True:
        await asyncio.sleep(LOOK_EVERY)
        with outlasting_outages():
            await look(time.monotonic())
