"""The bytes on the wire of the standings of 500 entries: the page, a live update and the API."""

import random
import tempfile

import httpx

from tests.benchmarks.figures import verdict
from tests.support.accounts import make_tokens
from tests.support.baseline import release_site
from tests.support.cluster import running_cluster
from tests.support.phones import Phones
from tests.support.server import Site, wait_for
from tests.support.swiss import Swiss, made_up_name, send

ENTRIES = 500
ROUNDS = 9
LIMIT = 100_000
# Results are written straight in, since entering them is not what is measured.
FINISH_ROUND = """
import random
from tournaments.models import Pairing
pairings = list(Pairing.objects.filter(status="ready"))
for pairing in pairings:
    pairing.totals = random.Random(pairing.pk).sample(range(10, 600, 5), 2)
    pairing.status, pairing.outcome = "finished", "played"
    pairing.winner = int(pairing.totals[1] < pairing.totals[0])
Pairing.objects.bulk_update(pairings, ["totals", "status", "outcome", "winner"])
"""


def large_event(site):
    """A Swiss whose last round has just been drawn."""
    director = site.client(make_tokens(site, ["director"])[0])
    club = send(director, "POST", "clubs/", {"name": "Club", "is_public": True})["id"]
    chance = random.Random(0)
    event = Swiss(director, club, [[made_up_name(chance), made_up_name(chance)] for _ in range(ENTRIES)])
    for _ in range(ROUNDS):
        site.python(FINISH_ROUND)
        event.open = []
        event.next_round()
    return event


def update_bytes(site, event, unpacks):
    with Phones(site.url) as phones:
        phone = phones.open(f"{event.url}standings/", unpacks=unpacks)
        wait_for(lambda: not phone.busy)
        before = phone.regions
        phone.wire_bytes = 0
        event.enter_result()
        wait_for(lambda: phone.regions != before)
        return phone.wire_bytes


def report(site, title):
    event = large_event(site)
    api = f"/api/v1/tournaments/{event.id}/standings/"

    def weight(path):
        answer = httpx.get(site.url + path, headers={"Accept-Encoding": "gzip"}, timeout=60)
        return answer.raise_for_status().num_bytes_downloaded

    sizes = [
        weight(f"{event.url}standings/"),
        update_bytes(site, event, unpacks=True),
        update_bytes(site, event, unpacks=False),
        weight(api),
        weight(f"{api}?page_size={ENTRIES}"),
    ]
    print(
        f"{title:14}" + "".join(f"{size / 1000:9.0f} {verdict(size < LIMIT):7}" for size in sizes), flush=True
    )


def main():
    columns = ["page", "update", "old phone", "API page", "API, all"]
    print(f"{'KB':14}" + "".join(f"{column:>9}{'':8}" for column in columns))
    for title, make in [("Embedded", Site), ("1.0", release_site)]:
        with tempfile.TemporaryDirectory() as folder:
            site = make(folder).start()
            try:
                report(site, title)
            finally:
                site.stop()
    with running_cluster(1) as cluster:
        report(cluster, "Behind nginx")
