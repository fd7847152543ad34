"""One web process's broadcast of one table. Each message is read and serialised once, however many listen."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from core.background import runs_in_web
from core.live.hub import hub
from core.live.pool import in_pool, outlasting_outages
from core.refusals import OUTAGES
from games.models import ChatLine, LogEntry, Table
from games.tables import chat, presence
from games.tables.log import Step, read_on, read_steps
from games.tables.sight import Scene
from games.tables.sitting import topic_of

MEND_EVERY = 2
MOST_MISSED = 400
PROCESS = secrets.token_hex(8)

logger = logging.getLogger(__name__)
_feeds: dict[int, "Feed"] = {}
_encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(eq=False)
class Listener:
    """`since` is the last seq that it has. Until it is `greeted`, that is only what it claims."""

    post: Callable[[str], None]
    user_id: int | None
    since: int | None
    greeted: bool = False
    seat: int | None = None


@dataclass
class _Round:
    """What one look at the database has to say to each kind of listener."""

    scene: Scene
    last_chat: int
    messages: dict[tuple[Any, ...], list[str]] = field(default_factory=dict)
    batches: list[tuple[Listener, int | None, list[str]]] = field(default_factory=list)


class Feed:
    def __init__(self, table_id: int) -> None:
        self.table_id, self.listeners = table_id, set[Listener]()
        self.revision, self._last_chat = -1, 0
        self._steps: list[Step] = []
        self._stale = False
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        self._stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        # One task does all the sending, so no listener can get messages out of order.
        while self._stale and self.listeners:
            self._stale = False
            try:
                news = await in_pool(self._look, list(self.listeners))
            except Exception as error:
                if not isinstance(error, (*OUTAGES, Table.DoesNotExist)):
                    logger.exception("Table %s could not be read", self.table_id)
                self.revision = -1  # so that the mending loop tries again
                return
            table = news.scene.table
            self.revision, self._last_chat, self._steps = table.revision, news.last_chat, news.scene.this_deal
            for listener, seat, texts in news.batches:
                listener.greeted, listener.seat, listener.since = True, seat, table.seq
                for text in texts:
                    listener.post(text)

    def _look(self, listeners: list[Listener]) -> _Round:
        table = Table.objects.get(pk=self.table_id)
        last_chat = ChatLine.objects.filter(table=table).order_by("-pk").values_list("pk", flat=True).first()
        news = _Round(Scene(table, self._read(table, listeners)), last_chat or 0)
        seats = {seat.user_id: seat.number for seat in news.scene.seats if seat.joined and seat.user_id}
        for listener in listeners:
            seat = seats.get(listener.user_id or 0)
            since = None if listener.greeted and seat != listener.seat else listener.since
            kind = (seat, since, listener.greeted)
            if kind not in news.messages:
                news.messages[kind] = [_encode(message) for message in self._messages(news, *kind)]
            news.batches.append((listener, seat, news.messages[kind]))
        return news

    def _read(self, table: Table, listeners: list[Listener]) -> list[Step]:
        claims = [one.since for one in listeners if one.since is not None]
        oldest = min((since for since in claims if since >= table.seq - MOST_MISSED), default=table.seq)
        if self._steps and oldest >= self._steps[0].seq - 1:
            return self._steps + read_on(table, self._steps)
        missed = LogEntry.objects.filter(table=table, seq=oldest + 1, seq__lte=table.seq)
        return read_steps(table, missed.values_list("deal", flat=True).first())

    def _messages(
        self, news: _Round, seat: int | None, since: int | None, greeted: bool
    ) -> list[dict[str, Any]]:
        scene, table = news.scene, news.scene.table
        first = scene.steps[0].seq if scene.steps else 1
        if since is None or not first - 1 <= since <= table.seq:
            lines = chat.recent_lines(table, seat is not None) if news.last_chat else []
            snapshot = {"state": scene.state(seat), **scene.news(seat, scene.this_deal), "chat": lines}
            return [{"type": "snapshot", "seq": table.seq, **snapshot}]
        messages: list[dict[str, Any]] = [
            {"type": "update", "seq": step.seq, **scene.news(seat, [step]), "state": None}
            for step in scene.steps
            if step.seq > since
        ]
        if messages:
            messages[-1]["state"] = scene.state(seat)
        elif not greeted or table.revision != self.revision:
            messages.append({"type": "state", "seq": table.seq, "state": scene.state(seat)})
        heard = self._last_chat if greeted else 0
        if news.last_chat > heard and (lines := chat.recent_lines(table, seat is not None, heard)):
            messages.append({"type": "chat", "seq": table.seq, "lines": lines})
        return messages


def listen(table_id: int, listener: Listener) -> None:
    if table_id not in _feeds:
        _feeds[table_id] = Feed(table_id)
        hub().subscribe(topic_of(table_id), _feeds[table_id].wake)
    _feeds[table_id].listeners.add(listener)
    _feeds[table_id].wake()


def stop_listening(table_id: int, listener: Listener) -> None:
    feed = _feeds[table_id]
    feed.listeners.discard(listener)
    if not feed.listeners:
        hub().unsubscribe(topic_of(table_id), _feeds.pop(table_id).wake)


def _revisions(tables: list[int]) -> list[tuple[int, int]]:
    return list(Table.objects.filter(pk__in=tables).values_list("pk", "revision"))


@runs_in_web
async def mend_lost_hints() -> None:
    while True:
        await asyncio.sleep(MEND_EVERY)
        with outlasting_outages():
            for table_id, revision in await in_pool(_revisions, list(_feeds)) if _feeds else ():
                if table_id in _feeds and _feeds[table_id].revision != revision:
                    _feeds[table_id].wake()


@runs_in_web
async def report_listeners() -> None:
    reported: dict[int, int] = {}
    kept_at = time.monotonic()
    while True:
        await asyncio.sleep(MEND_EVERY)
        greeted = [(key, one.seat) for key, feed in _feeds.items() for one in feed.listeners if one.greeted]
        crowds = dict.fromkeys(reported, 0)
        for table_id, seat in greeted:
            crowds[table_id] = crowds.get(table_id, 0) + (seat is None)
        with outlasting_outages():
            if changed := {key: count for key, count in crowds.items() if reported.get(key, 0) != count}:
                await in_pool(presence.report_crowds, PROCESS, changed)
            reported = {key: count for key, count in crowds.items() if count}
            if greeted and time.monotonic() > kept_at + presence.NOTE_EVERY.total_seconds():
                await in_pool(
                    presence.keep_present, {(key, seat) for key, seat in greeted if seat is not None}
                )
                await in_pool(presence.keep_crowds, PROCESS)
                kept_at = time.monotonic()
