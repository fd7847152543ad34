"""The ratings and people's pages of a club with 2,000 events, against one with 20."""

import random
import statistics
import time
from datetime import timedelta

from tests.benchmarks.figures import verdict
from tests.benchmarks.in_process import page_cost, set_up

PEOPLE = 24
MATCHES_AN_EVENT = 4
SIZES = (20, 2000)
MOST_RATIO = 1.5


def make_club(director, size):
    """A mixer of one round every other day. The rows are written straight in, since that is not what is measured."""
    from django.utils import timezone

    from accounts.services.clubs import create_club
    from tournaments.models import Entry, Pairing, Person, Player, Round, SideMember, Stage, Tournament

    chance, club, now = random.Random(0), create_club(director, name="Club"), timezone.now()
    people = [Person.objects.create(club=club, name=f"Player {number}") for number in range(PEOPLE)]
    rows = {model: [] for model in (Tournament, Stage, Round, Entry, Player, Pairing, SideMember)}

    def add(model, **fields):
        rows[model].append(model(**fields))
        return rows[model][-1]

    for number in range(size):
        day = now.date() - timedelta(2 * (size - number))
        event = add(Tournament, club=club, name="Night", format="mixer", status="finished", played_on=day)
        stage = add(Stage, tournament=event, number=1, phase=1, name="main", format="mixer")
        drawn = add(Round, tournament=event, number=1, published_at=now)
        for place, person in enumerate(chance.sample(people, 4 * MATCHES_AN_EVENT)):
            if place % 4 == 0:
                result = {
                    "outcome": "played",
                    "totals": chance.sample(range(10, 600, 5), 2),
                    "finished_at": now,
                }
                pairing = add(
                    Pairing, tournament=event, stage=stage, round=drawn, status="finished", **result
                )
            entry = add(Entry, tournament=event, name=person.name, status="checked_in", seed=place + 1)
            player = add(Player, entry=entry, position=0, name=person.name, person=person)
            add(SideMember, pairing=pairing, seat=place % 4, entry=entry, player=player)
    for model, made in rows.items():
        model.objects.bulk_create(made, 500)
    return club, people[0]


def after_correcting(client, club, event, times):
    """Milliseconds of processor time for the first look at the ratings after a result of this event changes."""
    from tournaments.services import locking

    costs = []
    for _ in range(times):
        with locking.holding(event.pk, advances=False):
            pairing = event.pairings.first()
            pairing.totals.reverse()
            pairing.save()
        began = time.process_time()
        client.get(f"/clubs/{club.pk}/ratings/")
        costs.append(1000 * (time.process_time() - began))
    return statistics.median(costs)


def main():
    set_up()
    from django.test import Client

    from accounts.models import User

    director, client = User.objects.create(username="director"), Client()
    client.force_login(director)
    clubs = [make_club(director, size) for size in SIZES]
    pages = [
        "/clubs/{club}/ratings/",
        "/api/v1/clubs/{club}/ratings/",
        "/clubs/{club}/people/",
        "/people/{person}/",
    ]
    print(f"{'Milliseconds, by events':44}{SIZES[0]:8}{SIZES[1]:8}   ratio")
    for page in pages:
        addresses = [page.format(club=club.pk, person=person.pk) for club, person in clubs]
        # In turns, and the best of each, so that a busy moment counts against neither.
        turns = [[page_cost(client, address)[0] for address in addresses] for _ in range(5)]
        few, many = map(min, zip(*turns, strict=True))
        print(
            f"{page:44}{few:8.1f}{many:8.1f}{many / few:8.2f}  {verdict(many / few <= MOST_RATIO)}",
            flush=True,
        )
    for label, order, times in [
        ("the latest event", "-played_on", 3),
        ("the very first event", "played_on", 1),
    ]:
        few, many = (
            after_correcting(client, club, club.tournaments.order_by(order)[0], times) for club, _ in clubs
        )
        print(f"{'Once, after correcting ' + label:44}{few:8.1f}{many:8.1f}{many / few:8.2f}", flush=True)
