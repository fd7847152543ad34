"""A season's records, in bulk."""

import gzip
import json
import random
import zlib

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from bots import limits
from bots.ladder import season_records
from bots.models import Bot, LadderSeason, Series, SeriesMatch
from engine import Rules
from engine.players import Greedy, play_match
from engine.records import replay
from games.models import Match
from games.services.matches import submit_record
from tests.support.traced import version_of

ROUTE = "/api/v1/ladder/records/"
RECORD = play_match([Greedy()] * 4, random.Random(0), Rules(deals=(1,))).record(["a@1", "b@1"] * 2)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def rate(make_user, monkeypatch):
    monkeypatch.setattr(season_records, "BATCH", 2)
    owner = make_user("ann")
    versions = {name: version_of(owner, name) for name in "abc"}

    def add(teams="ab", rated=True, **details):
        first, second = (versions[name] for name in teams)
        match = submit_record(RECORD, origin=f"series:{Match.objects.count()}", **details)
        series = Series.objects.create(first=first, second=second, rated=rated, length=1)
        season = LadderSeason.current() if rated else None
        SeriesMatch.objects.create(match=match, series=series, team0=first, team1=second, season=season)
        return match.pk

    return add


@async_to_sync
async def whole(response):
    return b"".join([chunk async for chunk in response])


def records_in(response):
    return [json.loads(line) for line in gzip.decompress(whole(response)).splitlines()]


def test_it_holds_the_seasons_public_records_and_no_others(api, client, rate):
    old = rate()
    LadderSeason.objects.create(number=2)
    public = [rate() for _ in range(4)]
    rate(rated=False), rate(private=True), rate("ac"), rate("cb")
    Match.objects.filter(pk=rate()).update(packed_record=None)
    Bot.objects.filter(name="c").update(is_hidden=True)

    records = records_in(api().get(ROUTE))
    assert records == [{"match": match, **RECORD} for match in public]
    replay(records[0])
    assert [one["match"] for one in records_in(api().get(ROUTE, {"after": public[0]}))] == public[1:]
    assert records_in(api().get(ROUTE, {"after": public[-1]})) == []
    assert api().get(ROUTE, {"season": 3}).status_code == 404
    link = "/ladder/seasons/1/records.jsonl.gz"
    assert link in client.get("/ladder/seasons/1/").content.decode()
    assert [one["match"] for one in records_in(client.get(link))] == [old]


def test_each_batch_is_sent_before_the_next_is_read_and_the_file_has_an_end(api, rate):
    first = [rate() for _ in range(2)]
    rate("ac")
    chunks = aiter(api().get(ROUTE))
    unpacker = zlib.decompressobj(season_records.GZIP)

    async def read():
        head = unpacker.decompress(await anext(chunks))
        await Bot.objects.filter(name="c").aupdate(is_hidden=True)
        await sync_to_async(rate)()
        return head, b"".join([unpacker.decompress(chunk) async for chunk in chunks])

    head, rest = async_to_sync(read)()
    assert [json.loads(line)["match"] for line in head.splitlines()] == first
    assert rest == b"" and unpacker.eof


def test_downloads_are_rationed(api, client, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS_PER_HOUR", 1)
    assert records_in(api().get(ROUTE)) == []
    refused = api().get(ROUTE, HTTP_ACCEPT="application/gzip")
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert client.get("/ladder/seasons/1/records.jsonl.gz").status_code == 429


def test_asking_for_the_headers_packs_nothing_and_uses_no_download(api, rf, rate, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS_PER_HOUR", 1)
    rate()
    assert records_in(season_records.download(rf.head(ROUTE), LadderSeason.current())) == []
    assert api().head(ROUTE).status_code == 200
    assert len(records_in(api().get(ROUTE))) == 1
