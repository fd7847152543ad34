"""Many tables of four people at once: from sending a move to its broadcast, moves a second, memory and idle time."""

import asyncio
import contextlib
import json
import random
import tempfile
import time

import uvloop
from websockets.asyncio.client import connect

from deploy.launch.files import allow_many_open_files
from tests.benchmarks.figures import megabytes, percentile
from tests.support.accounts import make_tokens
from tests.support.cluster import running_cluster
from tests.support.server import Site
from tests.support.tables import is_own_turn, move_for

SECONDS, IDLE_SECONDS = 15, 8
# People take longer than this. It is the quickest that a table of them could go.
THINKING = 5.0
MAKE_TABLES = """
from games.tables import seating
for number in range({count}):
    places = [seating.place_named(f"{prefix}{{4 * number + seat}}") for seat in range(4)]
    table = seating.create_table(places, pace=0)
    for place in places:
        seating.join(table.pk, place.user)
    print(table.pk)
"""


class Hall:
    def __init__(self):
        self.thinking, self.delays, self.playing = THINKING, [], asyncio.Event()

    async def sit(self, socket):
        sent_at = None
        async for text in socket:
            message = json.loads(text)
            if sent_at and message["type"] == "update":
                self.delays.append(time.perf_counter() - sent_at)
                sent_at = None
            if not sent_at and (state := message.get("state")) and is_own_turn(state):
                await self.playing.wait()
                await asyncio.sleep(self.thinking * random.random() * 2)
                await self.playing.wait()
                sent_at = time.perf_counter()
                await socket.send(json.dumps(move_for(state)))

    async def measure(self, thinking):
        self.thinking = thinking
        self.playing.set()
        await asyncio.sleep(2 * THINKING if not thinking else 0)
        self.delays = []
        await asyncio.sleep(SECONDS)
        return (
            len(self.delays) / SECONDS,
            percentile(self.delays, 50) * 1000,
            percentile(self.delays, 99) * 1000,
        )


async def idle_share(processes):
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    await asyncio.sleep(IDLE_SECONDS)
    return (sum(sum(process.cpu_times()[:2]) for process in processes) - before) / IDLE_SECONDS


async def measure(site, count, label):
    prefix, hall, processes = f"t{count}-", Hall(), site.processes()
    tokens = make_tokens(site, [f"{prefix}{number}" for number in range(4 * count)])
    tables = site.python(MAKE_TABLES.format(count=count, prefix=prefix)).split()
    empty = await idle_share(processes)
    async with contextlib.AsyncExitStack() as stack:
        seats = []
        for number, token in enumerate(tokens):
            address = f"ws://127.0.0.1:{site.port}/ws/tables/{tables[number // 4]}/"
            socket = await stack.enter_async_context(
                connect(address, additional_headers={"Authorization": f"Token {token}"}, close_timeout=0)
            )
            seats.append(asyncio.create_task(hall.sit(socket)))
        await asyncio.sleep(2)
        idle = await idle_share(processes)
        paced, flat_out = await hall.measure(THINKING), await hall.measure(0)
        memory = megabytes(processes)
        for seat in seats:
            seat.cancel()
    print(
        f"{label:10}{count:7}{paced[0]:9.0f}{paced[1]:8.0f}{paced[2]:8.0f}{flat_out[0]:10.0f}{memory:8.0f}{empty:9.1%}{idle:8.1%}",
        flush=True,
    )


def main():
    allow_many_open_files()
    print(
        f"{'':10}{'tables':>7}{'moves/s':>9}{'p50 ms':>8}{'p99 ms':>8}{'flat out':>10}{'MB':>8}{'CPU none':>9}{'idle':>8}"
    )
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder).start()
        try:
            uvloop.run(measure(site, 100, "embedded"))
        finally:
            site.stop()
    for count in (20, 200):
        with running_cluster(match_workers=1) as cluster:
            uvloop.run(measure(cluster, count, "cluster"))
