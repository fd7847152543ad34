"""The memory of a whole embedded site with many tables in mid-deal, four sockets at each, beside 1.0."""

import asyncio

import uvloop

from core.system.files import allow_many_open_files
from tests.benchmarks.figures import megabytes, verdict
from tests.benchmarks.hall import Hall, fill_hall, running

MOVES_INTO_THE_DEAL = 12
SECONDS = 20
MOVES_A_SECOND = 25


async def measure(site, tables):
    hall = Hall(thinking=tables / MOVES_A_SECOND)
    async with hall.seated(site, fill_hall(site, tables, MOVES_INTO_THE_DEAL)):
        await asyncio.sleep(3)
        assert await hall.play(SECONDS), "Nobody moved."
        return megabytes(site.processes())


def main():
    allow_many_open_files()
    print(f"{'Tables':>6}{'1.0 MB':>9}{'today':>8}{'ratio':>7}")
    for tables in (200, 2000):
        used = []
        for version in ("1.0", "today"):
            with running(version) as site:
                used.append(uvloop.run(measure(site, tables)))
        before, now = used
        print(
            f"{tables:6}{before:9.0f}{now:8.0f}{now / before:7.2f}  1.0: {verdict(now <= before)}", flush=True
        )
