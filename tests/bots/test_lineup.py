"""Which version plays and heads the page, and what pauses and resumes a bot."""

from importlib import import_module

import pytest
from django.apps import apps

from bots.models import Bot
from tests.support.events import Night
from tests.support.ladder_rows import add_results, add_version


@pytest.fixture
def ann(make_user):
    return make_user("ann")


def route():
    return f"/api/v1/bots/{Bot.objects.get(name='mine').pk}/"


def state(client, *keys):
    bot = client.get(route()).json()
    return [bot[key] for key in keys or ("status", "playing")]


def test_a_version_that_keeps_crashing_falls_back_to_the_good_one(ann, api, client):
    add_results(add_version(ann), wins=3, losses=1)
    bad = add_version(ann)
    add_results(bad, forfeits=2)
    assert state(api()) == ["active", 2]
    add_results(bad, forfeits=1)
    assert state(api(), "status", "playing", "version", "matches") == ["active", 1, 1, 4]
    told = "Version 2 was taken off the ladder, so version 1 plays again. It forfeited 3 of its last 3"
    assert told in state(api(), "reason")[0]
    assert told in client.get(bad.bot.get_absolute_url()).text
    assert [one["faulty"] for one in api().get(f"{route()}versions/").json()["results"]] == [True, False]

    add_results(bad, forfeits=3)  # the rest of a series that was under way
    assert state(api()) == ["active", 1]
    assert api(ann).patch(route(), {"version": 2}).json()["reason"] == ""
    add_results(bad, forfeits=1)
    assert state(api()) == ["active", 2]


def test_the_fall_is_to_the_version_that_played_last_and_never_to_a_faulty_one(ann, api):
    first, second = add_version(ann), add_version(ann)
    api(ann).patch(route(), {"version": 1})
    add_results(add_version(ann), forfeits=3)
    assert state(api()) == ["active", 1]
    add_results(first, forfeits=3)
    assert state(api()) == ["active", 2]
    add_results(second, forfeits=3)
    assert state(api()) == ["paused", 2]


def test_a_fall_does_not_lose_an_upload_that_is_being_checked(ann, api):
    add_version(ann)
    bad = add_version(ann)
    add_version(ann, status="checking")
    add_results(bad, forfeits=3)
    assert state(api(), "status", "version", "playing", "matches") == ["checking", 3, 1, 0]


def test_only_its_author_ends_the_authors_pause(ann, api):
    add_version(ann)
    api(ann).patch(route(), {"paused": True})
    second = add_version(ann)
    assert state(api()) == ["paused", 2]
    add_results(second, forfeits=3)
    assert state(api()) == ["paused", 1]
    api(ann).patch(route(), {"version": 2})
    assert state(api(), "status", "playing", "reason") == ["paused", 2, "Its author has paused it."]
    api(ann).patch(route(), {"paused": False})
    assert state(api()) == ["active", 2]


@pytest.mark.parametrize("stored_by_1_0", [False, True])
def test_a_mended_version_ends_a_pause_for_faults(ann, api, stored_by_1_0):
    first = add_version(ann)
    add_results(first, forfeits=3)
    if stored_by_1_0:
        Bot.objects.update(paused_for_faults=False)
        first.bot.versions.update(is_faulty=False)
        import_module("bots.migrations.0009_mend_pauses_and_archives").mark_pauses_for_faults(apps, None)
    assert state(api()) == ["paused", 1]
    second = add_version(ann)
    assert state(api(), "status", "playing", "reason") == ["active", 2, ""]
    add_results(second, forfeits=3)
    assert state(api()) == ["paused", 2]


def test_the_playing_version_heads_the_page_and_its_author_hears_of_the_rejection(ann, api, client):
    good = add_version(ann)
    add_results(good, wins=3, losses=1)
    rejected = add_version(ann, status="rejected")
    page = client.get(good.bot.get_absolute_url())
    assert (page.context["version"], page.context["rank"]) == (good, 1)
    assert "It fell over." not in page.text
    assert "It fell over." in client.get(rejected.get_absolute_url()).text
    client.force_login(ann)
    assert "Version 2 did not pass" in client.get(good.bot.get_absolute_url()).text
    assert state(api(), "status", "version", "rated_version", "matches") == ["rejected", 2, 1, 4]


def test_an_event_and_the_bots_page_say_which_version_the_event_keeps(ann, api, client, run_jobs):
    page = add_version(ann).bot.get_absolute_url()
    night = Night(api(ann), run_jobs).open("single_elimination", 0, venue="online")
    night.enter("bot:mine", "bot:mine")
    assert state(api(ann), "kept_in") == [[]]
    add_version(ann)
    [[event]] = state(api(ann), "kept_in")
    assert event["ref"] == "mine@1" and "kept_in" not in api().get(route()).json()
    client.force_login(ann)
    assert "still plays <bdi>mine@1</bdi>" in client.get(page).text
    assert "mine@1" in client.get(f"{event['url']}entries/").text

    entries = f"/api/v1{event['url']}entries/"
    [entry] = api(ann).get(entries).json()["results"]
    assert entry["uploads"] == ["mine@1"]
    assert api(ann).patch(f"{entries}{entry['id']}/", {"players": ["bot:mine"] * 2}).json()["uploads"] == [
        "mine@2"
    ]
    assert state(api(ann), "kept_in") == [[]]
