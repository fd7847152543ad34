"""From an upload to `active`, on a quiet site and behind ten reviews, beside 1.0. Each has one match worker."""

import statistics
import tempfile
import time

from tests.benchmarks.bench_ladder import upload
from tests.benchmarks.figures import verdict
from tests.support.accounts import make_tokens
from tests.support.baseline import release_site
from tests.support.server import Site, wait_for

REVIEWS = 10
UPLOADS = 5
GIVE_UP_SECONDS = 60
MATCHES = f"""
import random
from engine import Rules
from engine.players import Greedy, play_match
try:
    from games.services.matches import submit_record
except ImportError:  # 1.0
    from games.matches import submit_record
for seed in range({REVIEWS}):
    played = play_match([Greedy() for _ in range(4)], random.Random(seed), Rules())
    print(submit_record(played.record("abcd"), origin=f"bench:{{seed}}").pk)
"""


def seconds_to_active(author, name):
    """The median over a few uploads. One that is still `checking` after a minute ends the trial."""
    waits = []
    for number in range(UPLOADS):
        began = time.monotonic()
        bot = upload(author, f"{name}{number}")
        while author.get(bot).json()["status"] != "active":
            if time.monotonic() > began + GIVE_UP_SECONDS:
                return GIVE_UP_SECONDS
            time.sleep(0.1)
        waits.append(time.monotonic() - began)
    return statistics.median(waits)


def measure(site):
    site.start()
    try:
        reader, author = map(site.client, make_tokens(site, ["reader", "author"]))
        reviews = [f"replays/{match}/review/" for match in site.python(MATCHES).split()]
        wait_for(lambda: site.client().get(f"{site.url}/readyz").status_code == 200)
        quiet = seconds_to_active(author, "quiet")
        for review in reviews:
            reader.post(review).raise_for_status()
        busy = seconds_to_active(author, "busy")
        left = sum(reader.get(review).json()["status"] == "working" for review in reviews)
        return quiet, busy, left
    finally:
        site.stop()


def main():
    behind = {}
    for name, make_site in {"Now": Site, "1.0": release_site}.items():
        with tempfile.TemporaryDirectory() as folder:
            quiet, behind[name], left = measure(make_site(folder))
        over = "over " if behind[name] == GIVE_UP_SECONDS else ""
        print(
            f"{name}: active in {quiet:.1f} s when quiet, and in {over}{behind[name]:.1f} s behind {REVIEWS} "
            f"reviews ({over}{behind[name] / quiet:.1f} times; {left} reviews were left)",
            flush=True,
        )
    ratio = behind["Now"] / behind["1.0"]
    print(f"Behind the reviews it takes at most {ratio:.3f} of 1.0's time. A tenth: {verdict(ratio <= 0.1)}.")
