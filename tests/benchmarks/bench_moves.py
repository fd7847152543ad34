"""What one move costs, in processor time of the whole site, beside 1.0. Both sites run at once, and take turns."""

import asyncio
import contextlib
import json
import statistics

import uvloop

from tests.benchmarks.figures import processor_seconds, verdict
from tests.benchmarks.hall import Hall, fill_hall, open_socket, running
from tests.support.accounts import make_tokens

VERSIONS = ("1.0", "today")
# About 25 moves a second, which 1.0 can keep up with.
TABLES = 25
TURNS, SECONDS, FLAT_OUT_SECONDS = 3, 6, 1


async def cost_of(site, play):
    """Milliseconds a move, with what the site does when idle counted in."""
    processes = site.processes()
    before = processor_seconds(processes)
    moves = await play()
    return 1000 * (processor_seconds(processes) - before) / moves


async def people(sites, seats, thinking):
    costs = {version: [] for version in sites}
    halls = {version: Hall(thinking) for version in sites}
    async with contextlib.AsyncExitStack() as stack:
        for version, site in sites.items():
            await stack.enter_async_context(halls[version].seated(site, seats[version]))
        for _ in range(TURNS):
            for version, hall in halls.items():

                async def play(hall=hall):
                    await hall.play(SECONDS if thinking else FLAT_OUT_SECONDS)
                    hall.playing.clear()
                    await asyncio.sleep(0 if thinking else 1)  # for the moves already sent
                    return len(hall.delays)

                costs[version].append(await cost_of(sites[version], play))
    return costs


async def watch_bots(site, client):
    """Tables of four `greedy` at pace 1, each with four sockets. They start apart, as real ones do."""
    updates = []

    async def watch(socket):
        async for text in socket:
            updates.append(json.loads(text)["type"] == "update")

    async def play():
        updates.clear()
        await asyncio.sleep(SECONDS)
        return sum(updates) / 4

    async with contextlib.AsyncExitStack() as stack:
        for _ in range(TABLES):
            settings = {"seats": ["bot:greedy"] * 4, "pace": 1, "rules": {"deals": [5]}}
            table = client.post("tables/", json=settings).json()["id"]
            stack.callback(client.post, f"tables/{table}/close/")
            for _ in range(4):
                socket = await stack.enter_async_context(open_socket(site, f"/ws/tables/{table}/"))
                stack.callback(asyncio.create_task(watch(socket)).cancel)
        await asyncio.sleep(3)  # for the counts of watchers to settle
        return await cost_of(site, play)


async def bots(sites):
    costs = {version: [] for version in sites}
    clients = {version: site.client(make_tokens(site, ["maker"])[0]) for version, site in sites.items()}
    for _ in range(TURNS):
        for version, site in sites.items():
            costs[version].append(await watch_bots(site, clients[version]))
    return costs


def main():
    print(f"{'ms of processor time':24}{'1.0':>7}{'today':>7}{'ratio':>7}")
    with running("1.0") as old, running("today") as new:
        sites = dict(zip(VERSIONS, (old, new), strict=True))
        seats = {version: fill_hall(site, TABLES) for version, site in sites.items()}
        measures = {
            "A person's move": lambda: people(sites, seats, thinking=1),
            "The same, flat out": lambda: people(sites, seats, thinking=0),
            "A paced bot's move": lambda: bots(sites),
        }
        for name, measure in measures.items():
            costs = uvloop.run(measure())
            before, now = (statistics.median(costs[version]) for version in VERSIONS)
            print(
                f"{name:24}{before:7.1f}{now:7.1f}{now / before:7.2f}  0.2: {verdict(now <= before / 5)}",
                flush=True,
            )
