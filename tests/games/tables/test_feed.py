"""What sockets are sent when things go wrong: a hint is lost, or a reader stalls."""

import asyncio
import json

import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.models import AnonymousUser

from core import limits
from games.consumers import TableConsumer
from games.tables import feed, store

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.asyncio]


class Socket:
    """A spectator's end of a real consumer. While `reading` is clear, the server's sends do not return."""

    def __init__(self, table_id):
        self.reading, self.inbox, self.heard = asyncio.Event(), asyncio.Queue(), asyncio.Queue()
        self.reading.set()
        route = {"kwargs": {"table_id": table_id}}
        scope = {"user": AnonymousUser(), "url_route": route, "query_string": b"", "headers": []}
        self.inbox.put_nowait({"type": "websocket.connect"})
        self.task = asyncio.create_task(TableConsumer()(scope, self.inbox.get, self._send))

    async def _send(self, message):
        await self.reading.wait()
        if message["type"] != "websocket.accept":
            self.heard.put_nowait(json.loads(message["text"]) if "text" in message else message)

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), 30)

    async def close(self):
        self.inbox.put_nowait({"type": "websocket.disconnect"})
        await self.task


@sync_to_async
def move(players, times=1):
    for _ in range(times):
        players[players[0].state["view"]["turn"]].move()


@pytest.fixture
def players(four):
    return four()


async def test_moves_whose_hints_were_lost_arrive_in_order_at_the_next_mending(players, monkeypatch):
    socket = Socket(players[0].table)
    seq = (await socket.next())["seq"]
    monkeypatch.setattr(store, "hint", lambda topic, stamp: None)
    await move(players, 3)
    assert socket.heard.empty()
    await feed.mend_lost_hints()
    updates = [await socket.next() for _ in range(3)]
    assert [(one["seq"] - seq, bool(one["state"])) for one in updates] == [(1, False), (2, False), (3, True)]
    await socket.close()


async def test_a_reader_that_stalls_is_closed_with_4408_and_delays_nobody(players, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 8000)
    slow, quick = Socket(players[0].table), Socket(players[0].table)
    seq = (await slow.next())["seq"]
    await quick.next()
    slow.reading.clear()
    for count in range(1, 9):
        await move(players)
        assert (await quick.next())["seq"] == seq + count
    slow.reading.set()
    assert (await slow.next())["seq"] == seq + 1
    assert (await slow.next())["code"] == 4408
    await slow.close()
    await quick.close()
    assert not feed._feeds
