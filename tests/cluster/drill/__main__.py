import argparse
import contextlib
import sys
import threading
import time
from pathlib import Path

from bots import starter
from deploy.launch.supervisor import LaunchError
from tests.cluster.drill import audit
from tests.cluster.drill.faults import FAULTS
from tests.cluster.drill.players import Pair
from tests.support.accounts import make_tokens
from tests.support.cluster import running_cluster
from tests.support.server import wait_for

TABLES = 20


def start_cup_and_ladder(client, deals):
    for name in ("first", "second"):
        client.post(
            "bots/", data={"name": name}, files={"source": ("bot.py", Path(starter.__file__).read_bytes())}
        ).raise_for_status()
    club = client.post("clubs/", json={"name": "Drill"}).json()["id"]
    settings = {
        "format": "double_elimination",
        "venue": "online",
        "bot_pace": 0.05,
        "rules": {"deals": deals[:1]},
    }
    cup = client.post("tournaments/", json={"club": club, "name": "Cup", **settings}).json()["id"]
    for _ in range(6):
        client.post(
            f"tournaments/{cup}/entries/", json={"players": ["bot:greedy", "bot:expert"]}
        ).raise_for_status()
    client.post(f"tournaments/{cup}/rounds/", json={"number": 1}).raise_for_status()


def drill(cluster, deals, rounds, patience):
    names = [f"player{number}" for number in range(2 * TABLES)]
    *tokens, director = make_tokens(cluster, [*names, "director"])
    last_orders, over, faults = threading.Event(), threading.Event(), 0
    pairs = [
        Pair(cluster, names[n : n + 2], tokens[n : n + 2], deals, last_orders, over)
        for n in range(0, len(names), 2)
    ]
    start_cup_and_ladder(cluster.client(director), deals)
    for pair in pairs:
        pair.start()
    for turn in range(rounds):
        if turn:  # a new season sets the ladder playing again
            cluster.python("from bots.ladder.standings import start_season; start_season()")
        for fault in FAULTS:
            time.sleep(2)
            print(fault.__name__.replace("_", " "), flush=True)
            fault(cluster)
            faults += 1
    last_orders.set()
    cluster.sql("UPDATE bots_bot SET paused = true")
    with contextlib.suppress(AssertionError):
        wait_for(
            lambda: (
                not any(pair.is_alive() for pair in pairs) and not audit.counted(cluster, audit.UNSETTLED)
            ),
            timeout=patience,
            every=1,
        )
    over.set()

    seats = [seat for pair in pairs for seat in pair.seats]
    complaints = [
        *audit.counted(cluster, audit.UNSETTLED | audit.NEVER),
        *audit.ladder(cluster),
        *audit.records(cluster, seats),
        *audit.clients(seats),
    ]
    for complaint in complaints[:15]:
        print(f"FAILED: {complaint}")
    [(scored, rated, cup)] = cluster.sql(
        """SELECT (SELECT count(scored_at) FROM games_match), (SELECT count(season_id) FROM bots_seriesmatch),
        (SELECT count(*) FROM tournaments_pairing WHERE outcome = 'played')"""
    )
    moves = sum(len(seat.acknowledged) for seat in seats)
    print(
        f"{'Failed' if complaints else 'Passed'}: {faults} faults, {len(seats) // 2} tables, {moves} acknowledged moves, "
        f"{scored} matches scored, {rated} rated, {cup} in the cup, {len(complaints)} complaints"
    )
    return bool(complaints)


def main():
    parser = argparse.ArgumentParser(prog="make drill")
    parser.add_argument("--short", action="store_true", help="one deal a match, and each fault once")
    parser.add_argument(
        "--without-sweeper", action="store_true", help="switches off one protection, so it should fail"
    )
    options = parser.parse_args()
    environment = (
        {"DJANGO_SETTINGS_MODULE": f"{__package__}.without_sweeper"} if options.without_sweeper else {}
    )
    patience = 60 if options.without_sweeper else 240 if options.short else 600
    try:
        with running_cluster(PUSHTABLE_LADDER="on", **environment) as cluster:
            return drill(
                cluster, [1] if options.short else [1, 2, 3, 4, 5], 1 if options.short else 3, patience
            )
    except LaunchError as error:
        return str(error)


sys.exit(main())
