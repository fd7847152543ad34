"""One web process's broadcast of one table. Each message is written once in a language, however many listen."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings

from core.background import runs_in_web
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.refusals import OUTAGES, NotFound
from games.models import Table
from games.services import chat, presence
from games.tables import store
from games.tables.machine.state import Json, Step, TableState
from games.tables.messages import ByLanguage, Messages, pulse_of

MEND_EVERY = 2
PULSE_EVERY = 2
# A listener that has missed more steps than this starts again from a snapshot.
MOST_MISSED = 400
PROCESS = secrets.token_hex(8)
# The spectators come last, so that no player waits for the crowd.
SEATS = (0, 1, 2, 3, None)

logger = logging.getLogger(__name__)
_feeds: dict[int, "Feed"] = {}


@dataclass(eq=False, slots=True)
class Listener:
    """One socket. `since` is the last seq that it claims to have from an earlier one."""

    post: Callable[[str], None]
    user_id: int | None
    since: int | None
    in_browser: bool = False
    wants_pulse: bool = False
    # The table's key when it was let in, and what closes it should the table get another.
    key: str = ""
    turn_away: Callable[[], None] = lambda: None
    language: str = settings.LANGUAGE_CODE


class Room(NamedTuple):
    """Those who are sent the same texts. A `seat` of None is the spectators'."""

    seat: int | None
    language: str


@dataclass
class _TableReading:
    """The table now, the steps that any listener lacks, and the chat of each seat and of the spectators."""

    table: TableState
    steps: Sequence[Step]
    chat: dict[int | None, list[Json]]


class Feed:
    """Every listener in its `rooms` has been sent `table`. Newcomers wait for the next reading."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.table: TableState | None = None
        self.rooms: dict[Room, set[Listener]] = {
            Room(seat, language): set() for seat in SEATS for language, _name in settings.LANGUAGES
        }
        self.newcomers: set[Listener] = set()
        self._behind = False
        self._has_spoken = False
        self._reader: asyncio.Task[None] | None = None

    def hinted(self) -> None:
        """The table has changed. If this process made the change, it already holds all that must be sent."""
        kept = store.last_seen(self.table_id)
        if self._reader is None and kept and self._needs_no_reading(kept):
            self._send(_TableReading(kept, kept.steps, {}), [])
        else:
            self.read_again()

    def read_again(self) -> None:
        """Brings every listener up to date from the database."""
        self._behind = True
        if self._reader is None:
            self._reader = asyncio.create_task(self._catch_up())

    def pulse(self) -> None:
        """Breaks a silence, so that a page can tell a quiet table from a dead line."""
        if self.table and not self._has_spoken:
            text = pulse_of(self.table)
            for room in self.rooms.values():
                for listener in room:
                    if listener.wants_pulse:
                        listener.post(text)
        self._has_spoken = False

    def listeners_at(self, seat: int | None) -> list[Listener]:
        """Those at one seat, or the spectators, in every language."""
        return [
            listener for room, listeners in self.rooms.items() if room.seat == seat for listener in listeners
        ]

    def _needs_no_reading(self, table: TableState) -> bool:
        if self.table is None or table.revision <= self.table.revision or self._needs_chat(table):
            return False
        return not table.steps or table.steps[0].seq <= self.table.seq + 1

    def _needs_chat(self, table: TableState) -> bool:
        sent = self.table
        if sent is None or sent.redactions != table.redactions:
            return True
        return sent.last_chat != table.last_chat or _seating(sent) != _seating(table)

    async def _catch_up(self) -> None:
        # Nothing else sends while this runs, so no listener can get messages out of order.
        try:
            while self._behind:
                self._behind = False
                newcomers = list(self.newcomers)
                self._send(await in_pool(self._read, newcomers), newcomers)
        except (*OUTAGES, NotFound):
            pass  # the mending loop tries again
        except Exception:
            logger.exception("Table %s could not be read", self.table_id)
        finally:
            self._reader = None

    def _read(self, newcomers: list[Listener]) -> _TableReading:
        table = store.load(self.table_id)
        have = [listener.since or 0 for listener in newcomers if _can_resume(listener.since, table)]
        if self.table:
            have.append(self.table.seq)
        lines = {}
        if newcomers or self._needs_chat(table):
            lines = chat.lines_by_seat(table)
        return _TableReading(table, store.steps_after(table, min(have, default=table.seq)), lines)

    def _send(self, reading: _TableReading, newcomers: list[Listener]) -> None:
        sent = self.table
        table = self.table = reading.table
        messages = ByLanguage(table)
        if sent and table.private and sent.key != table.key:
            self._turn_away_outsiders(table)
        if sent and _seating(sent) != _seating(table):
            newcomers += self._take_out_the_reseated(table)
        if sent and sent.revision != table.revision:
            self._has_spoken = True
            steps = [step for step in reading.steps if step.seq > sent.seq]
            for (seat, language), room in self.rooms.items():
                if room:
                    lines = [one for one in reading.chat.get(seat, ()) if one["id"] > sent.last_chat]
                    for text in messages[language].changes(seat, steps, lines):
                        for listener in room:
                            listener.post(text)
        if sent and sent.redactions != table.redactions:
            self._start_pages_afresh(reading, messages)
        self._greet([listener for listener in newcomers if listener in self.newcomers], reading, messages)

    def _turn_away_outsiders(self, table: TableState) -> None:
        """The table has become private while they watched."""
        sitters = {seat.user_id for seat in table.seats if seat.user_id}
        for listener in [*self.listeners_at(None), *self.newcomers]:
            if listener.key != table.key and listener.user_id not in sitters:
                listener.turn_away()

    def _start_pages_afresh(self, reading: _TableReading, messages: ByLanguage) -> None:
        """A page still shows the commentary and chat that it was sent. A program is spared hearing the deal twice."""
        for (seat, language), room in self.rooms.items():
            pages = [listener for listener in room if listener.in_browser]
            if pages:
                snapshot = messages[language].snapshot(seat, reading.chat[seat])
                for listener in pages:
                    listener.post(snapshot)

    def _take_out_the_reseated(self, table: TableState) -> list[Listener]:
        """Whoever has taken or left a seat starts again from a snapshot."""
        seating = _seating(table)
        reseated = []
        for (seat, _language), room in self.rooms.items():
            moved = [listener for listener in room if seating.get(listener.user_id) != seat]
            room.difference_update(moved)
            reseated += moved
        for listener in reseated:
            listener.since = None
        self.newcomers.update(reseated)
        return reseated

    def _greet(self, newcomers: list[Listener], reading: _TableReading, messages: ByLanguage) -> None:
        seating = _seating(reading.table)
        greetings: dict[tuple[Room, int | None], list[str]] = {}
        for listener in newcomers:
            room = Room(seating.get(listener.user_id), listener.language)
            kind = (room, listener.since)
            if kind not in greetings:
                greetings[kind] = _greeting(reading, messages[room.language], room.seat, listener.since)
            self.newcomers.remove(listener)
            self.rooms[room].add(listener)
            for text in greetings[kind]:
                listener.post(text)


def _greeting(reading: _TableReading, messages: Messages, seat: int | None, since: int | None) -> list[str]:
    lines = reading.chat[seat]
    if since is None or not _can_resume(since, reading.table):
        return [messages.snapshot(seat, lines)]
    return messages.changes(seat, [step for step in reading.steps if step.seq > since], lines)


def _can_resume(since: int | None, table: TableState) -> bool:
    return since is not None and table.seq - MOST_MISSED <= since <= table.seq


def _seating(table: TableState) -> dict[int | None, int]:
    return {seat.user_id: seat.number for seat in table.seats if seat.joined and seat.user_id}


def listen(table_id: int, listener: Listener) -> None:
    """Greets the listener, and then tells it of every change."""
    if table_id not in _feeds:
        _feeds[table_id] = Feed(table_id)
        hub().subscribe(store.topic_of(table_id), _feeds[table_id].hinted)
    _feeds[table_id].newcomers.add(listener)
    _feeds[table_id].read_again()


def stop_listening(table_id: int, listener: Listener) -> None:
    """The feed goes with its last listener."""
    feed = _feeds[table_id]
    groups = [feed.newcomers, *feed.rooms.values()]
    for group in groups:
        group.discard(listener)
    if not any(groups):
        hub().unsubscribe(store.topic_of(table_id), _feeds.pop(table_id).hinted)


def seq_sent(table_id: int, listener: Listener) -> int:
    """The last seq that this listener has been sent, or 0 before its greeting."""
    feed = _feeds[table_id]
    return feed.table.seq if feed.table and listener not in feed.newcomers else 0


def _revisions(tables: list[int]) -> list[tuple[int, int]]:
    return list(Table.objects.filter(pk__in=tables).values_list("pk", "revision"))


async def mend_lost_hints() -> None:
    """Wakes each feed that is behind its table."""
    for table_id, revision in await in_pool(_revisions, list(_feeds)) if _feeds else ():
        feed = _feeds.get(table_id)
        if feed and (feed.newcomers or feed.table is None or feed.table.revision != revision):
            feed.read_again()


@runs_in_web
async def keep_mending() -> None:
    """A lost hint only delays a message."""
    while True:
        await asyncio.sleep(MEND_EVERY)
        with outlasting_outages():
            await mend_lost_hints()


@runs_in_web
async def keep_pulse() -> None:
    """It needs no database, so a slow one is not taken for a dead line."""
    while True:
        await asyncio.sleep(PULSE_EVERY)
        for feed in list(_feeds.values()):
            feed.pulse()


@runs_in_web
async def report_listeners() -> None:
    """Tells the database how many are watching, and which seats still have a socket."""
    reported: dict[int, int] = {}
    kept_at = time.monotonic()
    while True:
        await asyncio.sleep(MEND_EVERY)
        crowds = {key: crowd for key, feed in _feeds.items() if (crowd := len(feed.listeners_at(None)))}
        changed = {
            key: crowds.get(key, 0) for key in {*crowds, *reported} if crowds.get(key) != reported.get(key)
        }
        with outlasting_outages():
            if changed:
                await in_pool(presence.report_crowds, PROCESS, changed)
            reported = crowds
            if _feeds and time.monotonic() > kept_at + presence.NOTE_EVERY.total_seconds():
                seats = [
                    (key, seat)
                    for key, feed in _feeds.items()
                    for seat in range(4)
                    if feed.listeners_at(seat)
                ]
                await in_pool(presence.keep_present, seats)
                await in_pool(presence.keep_crowds, PROCESS)
                kept_at = time.monotonic()
