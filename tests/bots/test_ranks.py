"""Who has a rank, this season and in the archives."""

from importlib import import_module

import pytest
from django.apps import apps

from bots.ladder.standings import start_season
from bots.models import LadderSeason
from bots.services import authoring
from tests.support.ladder_rows import add_results, add_version


@pytest.fixture
def ann(make_user):
    return make_user("ann")


def rows_of(api, query=""):
    return {row["name"]: row for row in api().get(f"/api/v1/ladder/{query}").json()["results"]}


def test_a_version_with_no_rated_match_has_no_rank_anywhere(ann, api, client):
    weak = add_version(ann, "weak")
    add_results(weak, wins=1, losses=9)
    fresh = add_version(ann, "fresh")

    def check(query, page):
        ranks = {name: row["rank"] for name, row in rows_of(api, query).items()}
        assert list(ranks.items())[:2] == [("greedy", 1), ("weak", 2)]
        assert ranks["fresh"] is None and set(ranks.values()) == {1, 2, None}
        assert client.get(page).text.count("Not rated") == len(ranks) - 2
        assert "no rank" in client.get(rows_of(api, query)["fresh"]["url"]).text
        shown = client.get(rows_of(api, query)["weak"]["url"]).context
        assert (shown["rank"], shown["ranked"]) == (2, 2)

    check("", "/ladder/")
    start_season()
    add_results(fresh, wins=1)
    check("?season=1", "/ladder/seasons/1/")


@pytest.mark.parametrize("stored_by_1_0", [False, True])
def test_an_archive_holds_paused_bots_but_not_deleted_ones(ann, api, stored_by_1_0):
    add_results(add_version(ann), wins=1)
    add_results(resting := add_version(ann), wins=4, losses=1)
    add_results(gone := add_version(ann, "gone"), wins=1)
    authoring.set_paused(ann, resting.bot, True)
    authoring.delete_bot(ann, gone.bot)
    ended = LadderSeason.current()
    start_season()
    if stored_by_1_0:
        ended.finishers.remove(resting)
        ended.paused_finishers.clear()
        import_module("bots.migrations.0009_mend_pauses_and_archives").archive_paused_bots(apps, None)
    authoring.set_paused(ann, resting.bot, False)
    ranked = [row for row in rows_of(api, "?season=1").values() if row["rank"]]
    assert [(row["name"], row["version"], row["paused"]) for row in ranked] == [
        ("mine", 2, True),
        ("greedy", 1, False),
    ]


def test_an_archives_links_stay_in_its_season(ann, api, client):
    old = add_version(ann)
    add_results(old, wins=4, losses=1)
    start_season("Spring")
    add_results(old, losses=2)
    add_results(add_version(ann), losses=1)

    url = rows_of(api, "?season=1")["mine"]["url"]
    assert url.replace("&", "&amp;") in client.get("/ladder/seasons/1/").text
    for address in (url, f"{old.bot.get_absolute_url()}?season=1"):
        page = client.get(address)
        assert (page.context["standing"].wins, len(page.context["matches"])) == (4, 5)
        assert "Version 2" not in page.text
    [(_, greedy)] = page.context["tallies"]
    assert client.get(greedy).context["standing"].matches == 5

    route = f"/api/v1/bots/{old.bot_id}/"
    assert [api().get(route + query).json()["matches"] for query in ("?season=1", "")] == [5, 1]
    assert [one["matches"] for one in api().get(f"{route}versions/?season=1").json()["results"]] == [0, 5]
    assert client.get(f"{old.bot.get_absolute_url()}?season=3").status_code == 404
