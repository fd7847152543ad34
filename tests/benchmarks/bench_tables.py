"""Many tables of four people at once: from sending a move to its broadcast, moves a second, and idle time."""

import asyncio

import uvloop

from core.system.files import allow_many_open_files
from tests.benchmarks.figures import percentile, processor_seconds
from tests.benchmarks.hall import Hall, fill_hall, running
from tests.support.cluster import running_cluster

TABLES = 200
SECONDS, FLAT_OUT_SECONDS, IDLE_SECONDS = 15, 8, 8
# People take longer than this. It is the quickest that a table of them could go.
THINKING = 5.0


async def measure(site, label):
    hall, processes = Hall(THINKING), site.processes()
    async with hall.seated(site, fill_hall(site, TABLES)):
        await asyncio.sleep(2)
        before = processor_seconds(processes)
        await asyncio.sleep(IDLE_SECONDS)
        idle = (processor_seconds(processes) - before) / IDLE_SECONDS
        delays = [1000 * delay for delay in await hall.play(SECONDS)]
        hall.playing.clear()
        hall.thinking = 0
        await asyncio.sleep(2 * THINKING)
        flat_out = len(await hall.play(FLAT_OUT_SECONDS)) / FLAT_OUT_SECONDS
    paced = f"{len(delays) / SECONDS:9.0f}{percentile(delays, 50):8.0f}{percentile(delays, 99):8.0f}"
    print(f"{label:16}{paced}{flat_out:10.0f}{idle:10.1%}", flush=True)


def main():
    allow_many_open_files()
    print(f"{f'{TABLES} tables':16}{'moves/s':>9}{'p50 ms':>8}{'p99 ms':>8}{'flat out':>10}{'idle CPU':>10}")
    for version in ("1.0", "today"):
        with running(version) as site:
            uvloop.run(measure(site, f"Embedded, {version}"))
    with running_cluster(match_workers=1) as cluster:
        uvloop.run(measure(cluster, "Cluster, today"))
