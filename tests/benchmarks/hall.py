"""Many tables of people on sockets, set up alike on today's code and on 1.0's."""

import asyncio
import contextlib
import json
import random
import tempfile
import time

from websockets.asyncio.client import connect

from tests.support.accounts import make_tokens
from tests.support.baseline import release_site
from tests.support.server import Site
from tests.support.tables import is_own_turn, move_for

SOCKETS_AN_ADDRESS = 1500
MAKE_TABLES = """
from datetime import timedelta
from django.db import transaction
from accounts.models import User
from games.models import Table
model = Table.objects.get(pk={model})
rows = [list(model.seats.all()), list(model.entries.all())]
users = iter(User.objects.filter(username__startswith="hall-").order_by("pk"))
with transaction.atomic():
    for _ in range({count}):
        model.pk = None
        model.save()
        for seat in rows[0]:
            seat.user = next(users)
            seat.seen_at += timedelta(hours=1)  # however long the sockets take to open
        for group in rows:
            for row in group:
                row.pk = None
                row.table = model
            type(row).objects.bulk_create(group)
        print(model.pk)
"""


@contextlib.contextmanager
def running(version):
    """An embedded site of "1.0", or of today's code."""
    with tempfile.TemporaryDirectory() as folder:
        site = release_site(folder) if version == "1.0" else Site(folder)
        try:
            yield site.start()
        finally:
            site.stop()


def open_socket(site, path, number=0, **options):
    """The site limits the sockets of one address, so a crowd comes from several on loopback."""
    source = (f"127.0.0.{1 + number // SOCKETS_AN_ADDRESS}", 0)
    options = {"compression": None, "ping_interval": None, "close_timeout": 0, "open_timeout": 60, **options}
    return connect(f"ws://127.0.0.1:{site.port}{path}", local_addr=source, **options)


def fill_hall(site, count, moves=0):
    """Copies of one table that is `moves` into its first deal. Gives a (table, token) for each seat."""
    clients = [site.client(token) for token in make_tokens(site, "abcd")]
    settings = {
        "seats": list("abcd"),
        "pace": 0,
        "rules": {"deals": [5, 1, 2, 3, 4] if moves else [1, 2, 3, 4, 5]},
    }
    model = clients[0].post("tables/", json=settings).json()["id"]
    for client in clients:
        state = client.post(f"tables/{model}/join/").json()
    for _ in range(moves):
        mover = clients[state["view"]["turn"]]
        state = mover.post(
            f"tables/{model}/actions/", json=move_for(mover.get(f"tables/{model}/").json())
        ).json()
    tokens = make_tokens(site, range(4 * count), prefix="hall-")
    tables = site.python(MAKE_TABLES.format(model=model, count=count)).split()
    return [(tables[number // 4], token) for number, token in enumerate(tokens)]


class Hall:
    """Each person moves after `thinking` seconds on average, while `playing` is set."""

    def __init__(self, thinking):
        self.thinking = thinking
        self.playing = asyncio.Event()
        self.delays = []

    @contextlib.asynccontextmanager
    async def seated(self, site, seats):
        async with contextlib.AsyncExitStack() as stack:
            for number, (table, token) in enumerate(seats):
                headers = {"Authorization": f"Token {token}"}
                opening = open_socket(site, f"/ws/tables/{table}/", number, additional_headers=headers)
                socket = await stack.enter_async_context(opening)
                stack.callback(asyncio.create_task(self._sit(socket)).cancel)
            yield

    async def play(self, seconds):
        """Gives the delay, from sending to the broadcast, of each move made in that time."""
        self.delays = []
        self.playing.set()
        await asyncio.sleep(seconds)
        return list(self.delays)

    async def _sit(self, socket):
        sent_at = None
        async for text in socket:
            message = json.loads(text)
            assert message["type"] != "error", message
            if sent_at and message["type"] == "update":
                self.delays.append(time.perf_counter() - sent_at)
                sent_at = None
            state = message.get("state")
            if not sent_at and state and is_own_turn(state):
                await self.playing.wait()
                await asyncio.sleep(self.thinking * random.random() * 2)
                await self.playing.wait()
                sent_at = time.perf_counter()
                await socket.send(json.dumps(move_for(state)))
