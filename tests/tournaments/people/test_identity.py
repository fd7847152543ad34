"""Claims, merges and anonymity, and who may see a person."""

import json
import re

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client

from accounts.models import Club
from accounts.services.account import delete_account, export_account
from games.models import Match
from tournaments.models import Pairing, Person, Player


def matches(night):
    rows = night.send("get", f"clubs/{night.club}/ratings/")["results"]
    return {row["person"]: row["matches"] for row in rows}


def claims(night):
    return night.send("get", f"clubs/{night.club}/claims/")["results"]


def all_that_is_stored():
    models = [model for app in ("tournaments", "games") for model in apps.get_app_config(app).get_models()]
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_tom_is_one_person_once_he_makes_an_account(night, play, member, api):
    tom, *_ = play("Tom & Bo", "Cy & Di")
    account = member("tom7", "Tom")
    assert play("Tom & Bo", "Cy & Di")[0] == tom
    [claim] = claims(night)
    assert api(account).post(f"/api/v1/claims/{claim['id']}/approval/").status_code == 403
    assert night.send("get", f"people/{tom}/")["user"] is None
    assert night.send("post", f"claims/{claim['id']}/approval/")["user"] == account.pk
    assert play("tom7 & Bo", "Cy & Di")[0] == tom
    assert (matches(night)[tom], Player.objects.filter(user=account).count(), claims(night)) == (3, 3, [])


def test_a_member_claims_on_the_pages_and_their_other_person_joins(night, play, member, director):
    account = member("tommy")
    tom, *_ = play("Tom & Bo", "Cy & Di")
    play("tommy & Bo", "Cy & Di")
    own, directing = Client(), Client()
    own.force_login(account)
    directing.force_login(director)
    assert "yet to approve" in own.post(f"/people/{tom}/", {"act": "claim"}, follow=True).text
    assert "waiting to be linked" in directing.get(f"/tournaments/{night.id}/entries/").text
    address = f"/clubs/{night.club}/people/"
    [claim] = re.findall(r'name="approve"\s+value="(\d+)"', directing.get(address).text)
    assert "is linked to" in directing.post(address, {"approve": claim}, follow=True).text
    assert "has been settled" in directing.post(address, {"decline": claim}, follow=True).text
    assert (Person.objects.get(user=account).pk, matches(night)[tom]) == (tom, 2)
    night.send("put", f"people/{tom}/account/", {"username": "director"}, 409)


def test_an_account_that_is_declined_takes_its_own_entries_away(night, play, make_user, api):
    tom, *_ = play("Tom & Bo", "Cy & Di")
    stranger = make_user("tom")
    night.open("swiss", 0, registration_open=True)
    api(stranger).post(f"/api/v1/tournaments/{night.id}/registrations/", {"partner": "Al"})
    night.send("delete", f"claims/{claims(night)[0]['id']}/approval/")
    assert night.do("get", "entries/")["results"][0]["people"][0] == stranger.people.get().pk != tom
    night.send("put", f"people/{tom}/account/", {"username": "tom"}, 400)


def test_merges_are_undone_in_turn_with_results_and_account(night, play, member):
    account = member("thomas")
    thomas, tommy, tom = (play(f"{name} & Bo", "Cy & Di")[0] for name in ("thomas", "Tommy", "Tom"))
    before = night.send("get", f"clubs/{night.club}/ratings/")
    for source, into in [(thomas, tommy), (tommy, tom), (tommy, tom)]:
        assert night.send("post", f"people/{source}/merge/", {"into": into})["user"] == account.pk
    assert matches(night)[tom] == 3 and tommy not in matches(night)
    assert night.open("mixer", 0).do("post", "entries/", {"players": ["Tommy"]})["people"] == [tom]
    night.send("post", f"people/{tom}/merge/", {"into": tommy}, 409)
    night.send("delete", f"people/{thomas}/merge/", status=409)
    night.send("delete", f"people/{tommy}/merge/")
    assert (matches(night)[tommy], matches(night)[tom]) == (2, 1)
    night.send("delete", f"people/{thomas}/merge/")
    assert night.send("get", f"clubs/{night.club}/ratings/") == before


def test_two_who_played_at_once_or_in_two_clubs_are_not_merged(night, play):
    ann, _, cy, _ = play("Ann & Bo", "Cy & Di")
    assert night.send("post", f"people/{ann}/merge/", {"into": cy}, 409)["code"] == "same_event"
    other = night.send("post", "clubs/", {"name": "Other"})["id"]
    for into in (ann, night.send("post", f"clubs/{other}/people/", {"name": "Ann"})["id"], 10**9):
        night.send("post", f"people/{ann}/merge/", {"into": into}, 400)


def test_the_pages_find_merge_and_part_two_spellings(night, play, client, director):
    john, jon = (play(f"{name} & Bo", "Cy & Di")[0] for name in ("John Smith", "Jon Smith"))
    client.force_login(director)
    address = f"/clubs/{night.club}/people/"
    assert "Merge into John Smith" in client.get(f"{address}?duplicates").text
    assert "The same person?" in client.post(address, {"name": "john smith"}).text
    assert (
        "was merged into"
        in client.post(f"/people/{jon}/", {"act": "merge", "other": "john smith"}, follow=True).text
    )
    assert client.get(f"/people/{jon}/").url == f"/people/{john}/"
    client.post(f"/people/{jon}/", {"act": "undo_merge"})
    assert (matches(night)[john], matches(night)[jon]) == (1, 1)


@pytest.mark.parametrize("by", ["request", "deleting the account"])
def test_a_person_made_anonymous_leaves_results_and_no_name(night, play, member, run_jobs, by):
    account = member("zebedee")
    zeb, *_ = play("zebedee & Bo", "Cy & Di")
    night.do("patch", f"entries/{night.entries[0]}/", {"name": "Zebedee's Tigers"})
    Pairing.objects.update(dispute="ZEBEDEE went out first")
    misspelled = play("Zebedy & Bo", "Cy & Di")[0]
    night.send("post", f"people/{misspelled}/merge/", {"into": zeb})
    night.open("swiss", 0).do("delete", f"entries/{night.enter('zebedee', 'Al')}/")
    night.open("swiss", 0, venue="online", rounds=1)
    night.do("post", "entries/", {"players": ["zebedee", "bot:greedy"], "name": "Zebedee and a bot"})
    night.enter("bot:greedy", "bot:greedy")
    night.draw(1)
    night.send("post", f"people/{zeb}/anonymity/", status=409)
    night.do("post", "end/")
    run_jobs()
    table = Pairing.objects.last().table
    table.match = Match.objects.create(origin="table:0", players=[seat.name for seat in table.seats.all()])
    table.save()
    assert "zebed" in json.dumps(export_account(account)["people"][0]["other_spellings"]).lower()
    before = matches(night)
    if by == "request":
        night.send("post", f"people/{zeb}/anonymity/")
    else:
        delete_account(account)
    assert re.findall(r".{80}zebed.{20}", all_that_is_stored().lower()) == []
    assert matches(night) == before and not table.seats.filter(user__isnull=False).exists()
    assert zeb not in [one["id"] for one in night.send("get", f"clubs/{night.club}/people/")["results"]]
    assert play("Former player & Bo", "Cy & Di")[0] != zeb


def test_a_namesake_keeps_their_name(night, play):
    first, *_ = play("Jo & Bo", "Jo & Di")
    night.send("post", f"people/{first}/anonymity/")
    assert [entry["name"] for entry in night.do("get", "entries/")["results"]] == [
        "Former player & Bo",
        "Jo & Di",
    ]
    log = " ".join(line["text"] for line in night.do("get", "audit/")["results"])
    assert "Jo & Di" in log and "Jo & Bo" not in log


def test_deleting_an_account_that_was_only_taken_for_someone_leaves_their_name(night, play, member):
    tom, *_ = play("Tom & Bo", "Cy & Di")
    account = member("tom")
    play("Tom & Bo", "Cy & Di")
    delete_account(account)
    assert (night.send("get", f"people/{tom}/")["name"], matches(night)[tom]) == ("Tom", 1)
    assert night.do("get", "entries/")["results"][0]["name"] == "Former player & Bo"


def test_people_are_for_members_until_the_club_opens_them_and_directors_change_them(
    night, play, member, api, make_user
):
    ann, bo, *_ = play("Ann & Bo", "Cy & Di")
    reads = [f"clubs/{night.club}/people/", f"people/{ann}/", f"people/{ann}/results/"]
    pages = [f"/clubs/{night.club}/people/", f"/clubs/{night.club}/people/names/", f"/people/{ann}/"]
    inside, outside = member("inside"), make_user("outside")

    def seen_by(user):
        browser = Client()
        browser.force_login(user)
        answers = [*(api(user).get(f"/api/v1/{route}") for route in reads), *map(browser.get, pages)]
        return {answer.status_code for answer in answers}

    assert (seen_by(inside), seen_by(outside)) == ({200}, {403})
    night.send("patch", f"clubs/{night.club}/", {"people_are_public": True})
    assert seen_by(outside) == {200}
    stored, browser = all_that_is_stored(), Client()
    body = {"name": "X", "into": bo, "username": "inside"}
    writes = [
        ("post", reads[0]),
        ("patch", reads[1]),
        ("delete", reads[1]),
        ("get", f"clubs/{night.club}/claims/"),
    ]
    ends = [
        ("post", "merge"),
        ("delete", "merge"),
        ("post", "anonymity"),
        ("put", "account"),
        ("delete", "account"),
    ]
    for user in (inside, outside):
        browser.force_login(user)
        for method, route in [*writes, *((method, f"people/{ann}/{end}/") for method, end in ends)]:
            assert getattr(api(user), method)(f"/api/v1/{route}", body).status_code == 403, route
        for act in ("change", "link", "unlink", "merge", "undo_merge", "anonymise", "remove"):
            assert browser.post(pages[2], {**body, "act": act}).status_code == 403, act
        assert browser.post(pages[0], {"public": "no"}).status_code == 403
    assert api(outside).post(f"/api/v1/people/{ann}/claim/").status_code == 403
    assert all_that_is_stored() == stored
    Club.objects.update(is_public=False)
    assert seen_by(outside) == {404}
    night.send("delete", f"clubs/{night.club}/")
    assert not Person.objects.exists()
