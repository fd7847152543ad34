"""The ladder's whole path (Celery, sandbox, database, rating) beside `pushtable match` on the same bot file."""

import tempfile
import time
from pathlib import Path

from tests.benchmarks.figures import verdict
from tests.support.accounts import make_tokens
from tests.support.server import Site, wait_for

SOURCE = "from engine.botkit import run\nfrom engine.players import Greedy\n\nrun(Greedy)\n"
MATCHES, SECONDS, BOTS = 200, 25, 8


def upload(client, name):
    made = client.post("bots/", data={"name": name}, files={"source": ("bot.py", SOURCE)}).raise_for_status()
    return f"bots/{made.json()['id']}/"


def rated(client):
    return sum(row["matches"] for row in client.get("ladder/").json()["results"]) / 2


def at_home(site, folder):
    """Matches a second, without the time that the command takes to start."""
    (folder / "bot.py").write_text(SOURCE)

    def seconds(matches):
        began = time.monotonic()
        site.manage("match", str(folder / "bot.py"), "greedy", "--jobs", "1", "--matches", str(matches))
        return time.monotonic() - began

    return MATCHES / (seconds(MATCHES + 1) - seconds(1))


def on_the_ladder(folder, workers):
    site = Site(folder, "--workers", str(workers), PUSHTABLE_LADDER="on")
    # With the other built-in bots off, and one author, every match is the file against greedy.
    site.manage("upgrade")
    site.python(
        "from bots.services.versions import *; landmarks(); Bot.objects.exclude(name='greedy').update(paused=True)"
    )
    alone = at_home(site, folder)
    site.start()
    try:
        client = site.client(make_tokens(site, ["author"])[0])
        wait_for(lambda: site.client().get(f"{site.url}/readyz").status_code == 200)
        began, bot = time.monotonic(), upload(client, "first")
        wait_for(lambda: client.get(bot).json()["matches"] >= MATCHES, timeout=300, every=0.5)
        first_rank = time.monotonic() - began
        bots = [upload(client, f"bot{number}") for number in range(BOTS)]
        wait_for(lambda: all(client.get(one).json()["status"] == "active" for one in bots), every=1)
        time.sleep(3)
        before = rated(client)
        time.sleep(SECONDS)
        return alone, (rated(client) - before) / SECONDS, first_rank
    finally:
        site.stop()


def main():
    rates = []
    for workers in (1, 2):
        with tempfile.TemporaryDirectory() as folder:
            alone, rate, first_rank = on_the_ladder(Path(folder), workers)
        rates.append(rate)
        print(
            f"{workers} at once: {rate:.1f} a second; `match`, {alone:.1f}; upload to {MATCHES} rated, {first_rank:.0f} s"
        )
        if workers == 1:
            print(
                f"The whole path is {rate / alone:.2f} of `match`. A half: {verdict(rate >= alone / 2)}.",
                flush=True,
            )
    print(
        f"Two workers are {rates[1] / rates[0]:.2f} times one. 1.6x: {verdict(rates[1] >= 1.6 * rates[0])}."
    )
