"""Draws, standings and pages at 50 and 500 entries."""

import random
import time

from tests.benchmarks.figures import verdict
from tests.benchmarks.in_process import page_cost, set_up

PAGES = ["", "standings/", "entries/", "desk/", "projector/"]


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def run(director, client, format, size, count):
    from accounts.services.clubs import create_club
    from tournaments.services import entering, events, rounds
    from tournaments.services.snapshot import Snapshot

    event = events.create_tournament(
        director, create_club(director, name="Club"), name="E", format=format, rounds=count + 1
    )
    entering.add_entries(
        director,
        event,
        [("", [f"{side}{n}" for side in "AB"[: event.players_per_entry]]) for n in range(size)],
    )
    chance, draws = random.Random(0), []
    for number in range(1, count + 1):
        # Results are written straight in, since entering them is not what is measured.
        for pairing in event.pairings.filter(status="ready"):
            totals = chance.sample(range(10, 600, 5), 2)
            pairing.status, pairing.outcome, pairing.totals, pairing.winner = (
                "finished",
                "played",
                totals,
                int(totals[1] < totals[0]),
            )
            pairing.save()
        draws.append(timed(rounds.draw_round, director, event, number))
    event.refresh_from_db()
    standings = timed(Snapshot(event).standings)
    costs = [page_cost(client, event.url + page) for page in PAGES + ["bracket/"] * event.has_bracket]
    quick = verdict(max(draws) + standings < 2)
    slowest, queries = max(cost[0] for cost in costs) / 1000, [cost[1] for cost in costs]
    print(
        f"{format:20}{size:5}{max(draws):8.2f}{standings:11.3f}{slowest:8.2f}  under 2 s: {quick}  {queries}",
        flush=True,
    )
    return queries


def main():
    set_up()
    from django.test import Client

    from accounts.models import User

    director, client = User.objects.create(username="director"), Client()
    client.force_login(director)
    print(
        f"{'Slowest, in seconds':20}{'size':>5}{'draw':>8}{'standings':>11}{'page':>8}  and each page's queries"
    )
    for format, count in [("swiss", 9), ("mixer", 9), ("round_robin", 9), ("double_elimination", 1)]:
        same = run(director, client, format, 50, count) == run(director, client, format, 500, count)
        print(f"{'':20}the same queries at both sizes: {verdict(same)}")
