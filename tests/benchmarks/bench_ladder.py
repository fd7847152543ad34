"""The ladder's whole path (Celery, sandbox, database, rating) beside `pushtable match` on the same bot, and beside 1.0.

To measure some kinds only: python -m tests.benchmarks.bench_ladder NumPy
"""

import io
import resource
import shutil
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.figures import processor_seconds, verdict
from tests.support.accounts import make_tokens
from tests.support.any_bots import compiled_starter, numpy_bot
from tests.support.baseline import release_site
from tests.support.server import Site, wait_for
from tests.support.uploads import zip_of

SOURCE = "from engine.botkit import run\nfrom engine.players import Greedy\n\nrun(Greedy)\n"
KINDS = {
    "Python": lambda: zip_of({"bot.py": SOURCE}),
    "NumPy": numpy_bot,
    "WebAssembly": lambda: zip_of({"bot.wasm": compiled_starter()}),
}
MATCHES, SECONDS, BOTS = 200, 10, 6
OF_MATCH, OF_RELEASE, OF_ONE_WORKER = 0.75, 2, 1.6

IMPORTS = """
from bots.ladder.standings import fit_season
from bots.models import LadderSeason as Season
from bots.services.versions import landmarks
"""
RELEASE_IMPORTS = """
from bots.ladder.rating import fit_season
from bots.models import Season
from bots.services.entrants import landmarks
"""
# At their measured win rates. To play these matches would take minutes.
RATE_BUILT_IN_BOTS = """
versions, season = landmarks(), Season.current()
for winner, loser, wins in [("greedy", "random", 600), ("expert", "greedy", 501), ("master", "expert", 389)]:
    if winner in versions:
        for one, other, won in [(winner, loser, wins), (loser, winner, 600 - wins)]:
            season.tallies.create(version=versions[one], opponent=versions[other], wins=won, losses=600 - won)
        season.counted += 600
season.save()
fit_season(season)
"""


@dataclass
class Pace:
    a_second: float
    processor_ms: float

    def __str__(self):
        return f"{self.a_second:.1f} a second ({self.processor_ms:.0f} ms of processor each)"


def upload(client, name, bot):
    made = client.post("bots/", data={"name": name}, files={"source": ("bot.zip", bot)}).raise_for_status()
    return f"bots/{made.json()['id']}/"


def rated(client):
    return sum(row["matches"] for row in client.get("ladder/").json()["results"]) / 2


def at_home(site, folder, bot):
    """Without the time that the command takes to start, or to compile."""
    zipfile.ZipFile(io.BytesIO(bot)).extractall(folder / "mine")

    def clocks():
        return time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def cost(matches):
        before = clocks()
        site.manage("match", str(folder / "mine"), "greedy", "--jobs", "1", "--matches", str(matches))
        return [now - then for now, then in zip(clocks(), before, strict=True)]

    cost(1)
    wall, processor = (many - one for many, one in zip(cost(MATCHES + 1), cost(1), strict=True))
    return Pace(MATCHES / wall, 1000 * processor / MATCHES)


def prepare(make_site, folder, workers=1):
    # A temporary folder of its own, so that no module has been compiled before it is uploaded.
    (folder / "tmp").mkdir()
    site = make_site(folder, "--workers", str(workers), PUSHTABLE_LADDER="on", TMPDIR=str(folder / "tmp"))
    site.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return site


def fill(site, imports):
    """Makes the database of a site whose built-in bots have been rated, and gives an author's token."""
    site.manage("upgrade")
    try:
        site.python(imports + RATE_BUILT_IN_BOTS)
        return make_tokens(site, ["author"])[0]
    finally:
        site.stop()


def seconds_to_a_rank(site, client, bot):
    """Against whichever built-in bots the matchmaker picks, the slow ones included."""
    wait_for(lambda: site.client().get(f"{site.url}/readyz").status_code == 200)
    began = time.monotonic()
    route = upload(client, "first", bot)
    wait_for(lambda: client.get(route).json()["matches"] >= MATCHES, timeout=900, every=0.25)
    return time.monotonic() - began


def when_busy(site, client, bot):
    """With the other built-in bots off, and one author, every match is the upload against `greedy`."""
    site.python(
        "from bots.models import Bot; Bot.objects.filter(built_in=True).exclude(name='greedy').update(paused=True)"
    )
    routes = [upload(client, f"bot{number}", bot) for number in range(BOTS)]
    # A version's first series is a short one, to place it.
    wait_for(lambda: all(client.get(one).json()["matches"] for one in routes), timeout=900, every=0.5)

    def reading():
        """Just as a batch of matches has been rated, so that the window holds whole batches."""
        before = rated(client)
        count = wait_for(lambda: (now := rated(client)) > before and now, every=0.1)
        return count, time.monotonic(), processor_seconds(site.processes())

    first = reading()
    time.sleep(SECONDS)
    matches, wall, processor = (now - then for now, then in zip(reading(), first, strict=True))
    return Pace(matches / wall, 1000 * processor / matches)


def on_the_ladder(data, token, bot, workers=1):
    """`match`'s pace, the ladder's, and the seconds from an upload to its rank."""
    with tempfile.TemporaryDirectory() as name:
        site = prepare(Site, Path(name), workers)
        shutil.copytree(data, site.data)
        try:
            client = site.start().client(token)
            first_rank = seconds_to_a_rank(site, client, bot)
            busy = when_busy(site, client, bot)
        finally:
            site.stop()
        return at_home(site, Path(name), bot) if workers == 1 else None, busy, first_rank


def on_the_release():
    """It takes plain Python only."""
    with tempfile.TemporaryDirectory() as name:
        site = prepare(release_site, Path(name))
        token = fill(site, RELEASE_IMPORTS)
        try:
            client = site.start().client(token)
            return seconds_to_a_rank(site, client, KINDS["Python"]())
        finally:
            site.stop()


def report(data, token, kinds):
    release = on_the_release()
    print(f"1.0: upload to {MATCHES} rated, {release:.1f} s", flush=True)
    paces = {}
    for kind in kinds or KINDS:
        alone, paces[kind], first_rank = on_the_ladder(data, token, KINDS[kind]())
        share = paces[kind].a_second / alone.a_second
        print(f"{kind}: `match`, {alone}; the ladder, {paces[kind]}")
        print(f"  {share:.2f} of `match`. {OF_MATCH}: {verdict(share >= OF_MATCH)}.")
        times = first_rank / release
        print(f"  Upload to {MATCHES} rated, {first_rank:.1f} s: {times:.2f} of 1.0's.", end=" ")
        print(f"{OF_RELEASE}: {verdict(times <= OF_RELEASE)}.", flush=True)
    if not kinds:
        _, two, _ = on_the_ladder(data, token, KINDS["Python"](), workers=2)
        times = two.a_second / paces["Python"].a_second
        print(
            f"Two workers: {two}, {times:.2f} times one. {OF_ONE_WORKER}: {verdict(times >= OF_ONE_WORKER)}."
        )


def main(kinds=()):
    with tempfile.TemporaryDirectory() as name:
        original = prepare(Site, Path(name))
        report(original.data, fill(original, IMPORTS), kinds)


if __name__ == "__main__":
    main(sys.argv[1:])
