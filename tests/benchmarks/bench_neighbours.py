"""How long a person waits for three built-in bots, while other people's bots play a cup on the same site."""

import contextlib
import statistics
import tempfile
import threading
import time

from tests.benchmarks.figures import verdict
from tests.support.accounts import make_tokens
from tests.support.baseline import release_site
from tests.support.server import Site, wait_for
from tests.support.tables import BOTS, is_own_turn, move_for
from tests.support.uploads import sandboxes_among

SLOW_TO_LOAD = """\
import time
from engine.botkit import run
from engine.players import Greedy

time.sleep(3)
run(Greedy)
"""
SECONDS = 20  # of watching, in each condition
FEWEST_WAITS = 3  # however long they take
SETTLING_SECONDS = 10  # for the cup to get into its stride
LONGEST_WAIT = 60
MOST_RATIO = 2
MOST_SANDBOXES = 16  # four tables of four, by default, on the one match worker


def post(client, route, **content):
    return client.post(route, **content).raise_for_status().json()


def waits_for_bots(client, name):
    """The seconds from each of a person's discards until their next turn, at a table with no pace."""
    state = post(client, "tables/", json={"seats": [name, *BOTS], "pace": 0})
    table = f"tables/{state['id']}/"
    waits = []
    end = time.monotonic() + SECONDS
    while (time.monotonic() < end or len(waits) < FEWEST_WAITS) and state["status"] == "playing":
        moved = is_own_turn(state)
        if moved:
            state = post(client, f"{table}actions/", json=move_for(state))
        began = time.monotonic()
        deal = state["view"]["deal"]
        whole_round = moved and state["view"]["turn"] == 1
        while state["status"] == "playing" and not is_own_turn(state):
            if time.monotonic() > began + LONGEST_WAIT:
                return [*waits, LONGEST_WAIT]
            time.sleep(0.01)
            state = client.get(table).json()
        if whole_round and state["status"] == "playing" and state["view"]["deal"] == deal:
            waits.append(time.monotonic() - began)
            time.sleep(0.5)  # so that one match lasts, and the waits fall at all moments of the cup
    return waits


def start_cup(client, bot, entries):
    club = post(client, "clubs/", json={"name": "Neighbours"})["id"]
    event = {"club": club, "name": "Cup", "format": "single_elimination", "venue": "online", "bot_pace": 1}
    cup = f"tournaments/{post(client, 'tournaments/', json=event)['id']}/"
    for number in range(entries):
        post(client, f"{cup}entries/", json={"name": f"Pair {number}", "players": [f"bot:{bot}"] * 2})
    post(client, f"{cup}rounds/", json={"number": 1})
    wait_for(lambda: all(row["table"] for row in first_round(client, cup)), "the cup's tables", every=1)


def first_round(client, cup):
    rows = client.get(f"{cup}matches/", params={"page_size": 1000}).json()["results"]
    return [row for row in rows if row["round"] == 1]


def cup_of_uploads(client):
    made = post(client, "bots/", data={"name": "slow"}, files={"source": ("bot.py", SLOW_TO_LOAD)})
    wait_for(lambda: client.get(f"bots/{made['id']}/").json()["status"] == "active", "the check", every=0.5)
    start_cup(client, "slow", 16)


def cup_of_built_ins(client):
    start_cup(client, "greedy", 512)


@contextlib.contextmanager
def counting_sandboxes(site):
    counts = []
    done = threading.Event()

    def count():
        while not done.wait(0.25):
            counts.append(len(sandboxes_among(site.processes())))

    thread = threading.Thread(target=count)
    thread.start()
    try:
        yield counts
    finally:
        done.set()
        thread.join()


def measure(make_site, neighbour):
    """The waits on a quiet site, those beside the neighbour, and the most sandboxes that were alive."""
    with tempfile.TemporaryDirectory() as folder:
        site = make_site(folder).start()
        try:
            person, organizer = (site.client(token) for token in make_tokens(site, ["person", "organizer"]))
            wait_for(lambda: person.get(f"{site.url}/readyz").status_code == 200)
            quiet = waits_for_bots(person, "person")
            neighbour(organizer)
            with counting_sandboxes(site) as counts:
                time.sleep(SETTLING_SECONDS)
                busy = waits_for_bots(person, "person")
            return quiet, busy, max(counts)
        finally:
            site.stop()


def described(waits):
    return f"{statistics.fmean(waits):.2f} s (longest of {len(waits)}, {max(waits):.2f} s)"


def main():
    neighbours = {
        "a 16-entry cup of an upload that takes 3 s to load": cup_of_uploads,
        "a 512-entry cup of built-in bots": cup_of_built_ins,
    }
    for title, neighbour in neighbours.items():
        print(f"Three built-in bots' turns, on average, beside {title}, at pace 1:")
        for label, make_site in (("1.0", release_site), ("now", Site)):
            quiet, busy, sandboxes = measure(make_site, neighbour)
            print(
                f"  {label}: {described(busy)}; quiet, {described(quiet)}; most sandboxes alive, {sandboxes}",
                flush=True,
            )
        ratio = statistics.fmean(busy) / statistics.fmean(quiet)
        print(f"  {ratio:.1f} times quiet. At most {MOST_RATIO}: {verdict(ratio <= MOST_RATIO)}.")
        print(f"  At most {MOST_SANDBOXES} sandboxes: {verdict(sandboxes <= MOST_SANDBOXES)}.")
