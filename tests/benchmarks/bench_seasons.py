"""Season pages of a club with 2,000 events against one with 20, today and in 1.0."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

PEOPLE = 24
MATCHES_AN_EVENT = 2
YEAR = 2024
# Each club's events, and the days between them. The last has all of them in the year that is looked at.
CLUBS = [(20, 4), (2000, 4), (2000, 0.15)]
HEADINGS = ["20 events", "2,000 in 22 years", "2,000 in one year"]
MOST_RATIO = 1.5
TURNS = 7
YEAR_PAGES = [f"/clubs/{{club}}/season/?year={YEAR}", f"/api/v1/clubs/{{club}}/season/?year={YEAR}"]
NEW_PAGES = ["/seasons/{season}/", "/api/v1/seasons/{season}/standings/", "/clubs/{club}/"]


def nights(size, gap):
    """Each event's moment, and its matches as four players' numbers and two totals."""
    chance = random.Random(0)
    for back in range(size):
        came = chance.sample(range(PEOPLE), 4 * MATCHES_AN_EVENT)
        matches = [(came[at : at + 4], chance.sample(range(10, 600, 5), 2)) for at in range(0, len(came), 4)]
        yield datetime(YEAR, 12, 30, 12, tzinfo=UTC) - timedelta(gap * back), matches


def fill_today(director, club, events):
    from tournaments.models import Person
    from tournaments.past.sheet import PastResult
    from tournaments.services import seasons
    from tournaments.services.past_nights import PastNight, store_nights

    people = [Person(club=club, name=f"Player {number}") for number in range(PEOPLE)]
    made = []
    for moment, matches in events:
        made.append(PastNight(moment.date(), "Night"))
        for four, totals in matches:
            made[-1].results.append(PastResult(0, moment.date(), "Night", [[], []], totals))
            made[-1].lineups.append([[people[one] for one in side] for side in (four[:2], four[2:])])
    store_nights(director, club, made, low_wins=True)
    days = {"start": date(YEAR, 1, 1), "end": date(YEAR, 12, 31)}
    rules = {"scoring": "placing", "placing_points": [10, 6, 3], "best": 8}
    return seasons.create_season(director, club, name="Season", **days, **rules).pk


def fill_release(director, club, events):
    """The same matches, in the tables of 1.0."""
    from tournaments.models import Entry, Pairing, Player, Round, Tournament

    rows = defaultdict(list)

    def add(model, **fields):
        rows[model].append(model(pk=club.pk * 10**6 + len(rows[model]), **fields))
        return rows[model][-1]

    for moment, matches in events:
        event = add(Tournament, club=club, name="Night", format="swiss", status="finished")
        drawn = add(Round, tournament=event, number=1, published_at=moment)
        for four, totals in matches:
            lineup = []
            for side in (four[:2], four[2:]):
                entry = add(Entry, tournament=event, name=str(side), status="checked_in", seed=1)
                lineup.append([add(Player, entry=entry, position=0, name=f"Player {one}").pk for one in side])
            result = {"status": "finished", "outcome": "played", "totals": totals, "finished_at": moment}
            add(Pairing, tournament=event, round=drawn, lineup=lineup, **result)
    for model, made in rows.items():
        model.objects.bulk_create(made, 500)
    Tournament.objects.update(created_at=moment)


def cost(client, address):
    """Milliseconds of processor time."""
    began = time.process_time()
    page = client.get(address)
    spent = 1000 * (time.process_time() - began)
    assert page.status_code == 200 and b"Player " in page.content, address
    return spent


def measure(fill, pages, turns):
    """The least cost of each page for each club. Clubs take turns, so that a busy moment counts against none."""
    from tests.benchmarks.in_process import set_up

    set_up()
    from django.test import Client

    from accounts.models import Club, Membership, User

    director = User.objects.create(username="director")
    client = Client()
    clubs = []
    for size, gap in CLUBS:
        club = Club.objects.create(name="Club")
        Membership.objects.create(club=club, user=director, role="director")
        clubs.append({"club": club.pk, "season": fill(director, club, nights(size, gap))})
    costs = {}
    for page in pages:
        looks = [[cost(client, page.format(**club)) for club in clubs] for _ in range(turns)]
        costs.setdefault("first look", looks[0])
        costs[page] = [min(one) for one in zip(*looks, strict=True)]
    return client, clubs, costs


def after_correcting(client, club):
    """The first look at a season after a result of its latest event changes."""
    from tournaments.models import Tournament
    from tournaments.services import locking

    event = Tournament.objects.filter(club=club["club"]).latest("played_on")
    with locking.holding(event.pk, advances=False):
        pairing = event.pairings.first()
        pairing.totals.reverse()
        pairing.winner = 1 - pairing.winner
        pairing.save()
    return cost(client, NEW_PAGES[0].format(**club))


def in_release():
    from tests.support.baseline import RELEASE, export

    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "PYTHONPATH": str(export(RELEASE, folder))}
        # With -P, this file's own folder is not searched, so every import is of 1.0.
        printed = subprocess.check_output([sys.executable, "-P", __file__], cwd=folder, env=environment)
    return json.loads(printed)


def show(label, costs, is_target=False):
    from tests.benchmarks.figures import verdict

    ratios = [many / costs[0] for many in costs[1:]]
    cells = "".join(f"{many:11.1f} ({ratio:5.1f})" for many, ratio in zip(costs[1:], ratios, strict=True))
    print(f"{label:48}{costs[0]:10.1f}{cells}  {verdict(max(ratios) <= MOST_RATIO) if is_target else ''}")


def main():
    old = in_release()
    client, clubs, costs = measure(fill_today, YEAR_PAGES + NEW_PAGES, TURNS)
    print(f"{'Processor ms (and times that of 20)':48}{HEADINGS[0]:>10}{HEADINGS[1]:>19}{HEADINGS[2]:>19}")
    for page in YEAR_PAGES:
        show(f"1.0 {page}", old[page])
    for page in YEAR_PAGES + NEW_PAGES:
        show(page, costs[page], is_target=True)
    show(
        "Once, after a correction", [min(after_correcting(client, club) for _ in range(3)) for club in clubs]
    )
    show("Once, if no event has been scored yet", costs["first look"])


if __name__ == "__main__":
    print(json.dumps(measure(fill_release, YEAR_PAGES, turns=2)[2]))
