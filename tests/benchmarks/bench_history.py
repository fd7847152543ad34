"""Page times with 10,000 and 100,000 stored matches: nine in ten from the ladder, and the rest from tables."""

import random

from tests.benchmarks.in_process import page_cost, set_up

PLAYERS = 100


def store(first, count, users, series, season):
    from django.utils import timezone

    from bots.models import SeriesMatch
    from engine.players import Greedy, play_match
    from games.models import Match, MatchSeat, Table
    from games.packing import pack_record

    record, now = play_match([Greedy()] * 4, random.Random(0)).record("abcd"), timezone.now()
    result = {
        "deals": [deal["points"] for deal in record["deals"]],
        "totals": record["totals"],
        "winner": record["winner"],
    }
    shared = {"players": record["players"], "packed_record": pack_record(record), "scored_at": now, **result}
    matches = Match.objects.bulk_create(
        (Match(origin=f"bench:{n}", **shared) for n in range(first, first + count)), 500
    )
    teams = {"team0": series.first, "team1": series.second}
    SeriesMatch.objects.bulk_create(
        (SeriesMatch(match=one, series=series, season=season, **teams) for one in matches[count // 10 :]), 500
    )
    at_tables = matches[: count // 10]
    Table.objects.bulk_create((Table(status="finished", match=one, seen_at=now) for one in at_tables), 500)
    MatchSeat.objects.bulk_create(
        (
            MatchSeat(match=one, seat=seat, user=users[(one.pk + seat) % PLAYERS], outcome="won", deals=5)
            for one in at_tables
            for seat in range(4)
        ),
        500,
    )


def main():
    set_up()
    from django.test import Client

    from accounts.models import User
    from bots.ladder.standings import recount
    from bots.models import LadderSeason, Series
    from bots.services.versions import landmarks

    users, bots = [User.objects.create(username=f"u{number}") for number in range(PLAYERS)], landmarks()
    series = Series.objects.create(
        first=bots["greedy"], second=bots["expert"], rated=True, length=1, status="finished"
    )
    client, costs = Client(), []
    client.force_login(users[0])
    pages = [
        "/",
        "/tables/",
        "/api/v1/tables/",
        f"/players/{users[0].pk}/",
        "/ladder/",
        f"/bots/{bots['greedy'].bot_id}/",
        "/replays/1/",
    ]
    for first, count in [(0, 10_000), (10_000, 90_000)]:
        store(first, count, users, series, LadderSeason.current())
        recount(LadderSeason.current())
        costs.append([page_cost(client, page)[0] for page in pages])
    print(f"{'ms':20}{'10,000':>9}{'100,000':>9}{'ratio':>7}")
    for page, few, many in zip(pages, *costs, strict=True):
        print(f"{page:20}{few:9.1f}{many:9.1f}{many / few:7.1f}")
