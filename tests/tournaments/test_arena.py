"""An arena, from an empty hall to its last result, through the API and the pages."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.services.account import delete_account
from games.models import Table
from tests.support.events import LOSS, WIN
from tests.support.tables import Player
from tournaments.models import Entry, Pairing, Stage, Tournament
from tournaments.tasks import forfeit_no_shows, wake_events

PAGES = "/ /?round=1 /standings/ /entries/ /desk/ /log/ /settings/ /projector/ /wall/ /broadcast/ /export/all.xlsx"


class Hall:
    def __init__(self, night, api, make_user):
        self.night = night.open("arena", 0, minutes=30, rules={"deals": [1]})
        self.url = f"/api/v1/tournaments/{night.id}/"
        self.api = api
        self.make_user = make_user
        self.users = {}
        self.entries = {}

    def join(self, *names):
        for name in names:
            self.users[name] = self.make_user(name)
            answer = self.api(self.users[name]).post(f"{self.url}registrations/", {})
            assert (answer.status_code, answer.json()["status"]) == (201, "checked_in"), answer.content
            self.entries[name] = answer.json()["id"]

    def set(self, name, status, by=None):
        route = f"{self.url}entries/{self.entries[name]}/"
        return self.api(self.users[by or name]).patch(route, {"status": status}).status_code

    def wait(self, seconds):
        ago = timedelta(seconds=seconds)
        Stage.objects.update(started_at=F("started_at") - ago)
        Entry.objects.update(queued_at=F("queued_at") - ago)
        Pairing.objects.update(finished_at=F("finished_at") - ago)
        Tournament.objects.update(wake_at=F("wake_at") - ago, timer_ends_at=F("timer_ends_at") - ago)
        wake_events()
        self.night.run_jobs()

    @property
    def open_matches(self):
        return [match for match in self.night.matches() if match["status"] in ("ready", "playing")]

    @property
    def tables(self):
        seats = [Table.objects.get(pk=match["table"]).seats.all() for match in self.open_matches]
        return [[seat.name for seat in table] for table in seats]

    @property
    def points(self):
        return {row["name"]: row["points"] for row in self.night.standings}

    def sit(self, name):
        player = Player(self.api(self.users[name]), self.open_matches[-1]["table"])
        Table.objects.update(pace=0)
        assert player.post("join").status_code == 200
        return player


@pytest.fixture
def hall(night, api, make_user):
    return Hall(night, api, make_user)


def test_it_opens_empty_and_someone_alone_plays_with_bots_until_time_is_up(hall, night, client, director):
    night.draw(1)
    night.do("patch", "", {"name": "Renamed while empty"})
    assert night.status == "running"
    assert 1790 < night.do("get", "")["timer_seconds_left"] <= 1800
    hall.join("ann")
    assert hall.tables == []
    hall.wait(16)
    assert hall.tables == [["ann", "Bot Ace", "Bot King", "Bot Queen"]]

    ann = hall.sit("ann")
    while night.run_jobs() is not None and ann.state["status"] == "playing":
        ann.move()
    [second] = hall.open_matches
    assert second["table"] != ann.table
    hall.wait(1800)
    assert night.status == "running"
    before = hall.points["ann"]
    night.result(second, WIN[:1])
    assert (night.status, hall.open_matches, hall.points) == ("finished", [], {"ann": before + 1})
    assert hall.api(hall.make_user("late")).post(f"{hall.url}registrations/", {}).status_code == 409
    client.force_login(director)
    for page in PAGES.split():
        assert client.get(f"/tournaments/{night.id}{page}").status_code == 200, page
    assert [row["name"] for row in night.send("get", f"clubs/{night.club}/season/")["results"]] == ["ann"]


def test_people_fill_tables_before_bots_do_and_change_partners(hall, night):
    hall.join(*"abcdef")
    night.draw(1)
    assert [sorted(table) for table in hall.tables] == [list("abcd"), ["Bot Ace", "Bot King", "e", "f"]]
    assert hall.tables[1][:2] == ["e", "f"]
    first = hall.open_matches[0]
    night.result(first, WIN[:1])
    assert len(hall.tables) == 1
    hall.wait(16)
    again = hall.open_matches[1]
    assert {*map(frozenset, first["sides"])}.isdisjoint(map(frozenset, again["sides"]))


def test_pairs_stay_together_and_meet_new_opponents_on_their_points(hall, night):
    for names in ("ab", "cd", "ef", "gh"):
        night.enter(*(hall.make_user(name).username for name in names))
    night.draw(1)
    first, second = hall.open_matches
    night.result(first, WIN[:1])
    night.result(second, LOSS[:1])
    met = {frozenset(match["sides"][0] + match["sides"][1]) for match in hall.open_matches}
    winners = frozenset(first["sides"][0] + second["sides"][1])
    assert len(met) == 2 and winners in met


def test_a_break_calls_off_a_table_that_has_not_begun_and_only_your_own(hall, night):
    hall.join("ann", "bo")
    night.draw(1)
    assert hall.set("ann", "registered", by="bo") == 403
    assert [hall.set("ann", "registered"), hall.set("ann", "registered")] == [200, 200]
    assert hall.tables == [["bo", "Bot Ace", "Bot King", "Bot Queen"]]
    assert Table.objects.filter(status__in=Table.UNFINISHED).count() == 1
    hall.sit("bo")
    assert hall.set("bo", "withdrawn") == 200
    [match] = hall.open_matches
    night.result(match, WIN[:1])
    hall.wait(60)
    assert (hall.tables, hall.points["bo"]) == ([], 1)
    assert [hall.set("ann", "checked_in"), hall.set("bo", "checked_in")] == [200, 200]
    hall.wait(16)
    assert hall.tables == [["ann", "bo", "Bot Ace", "Bot King"]]
    filler = Entry.objects.filter(status="filler").first()
    night.do("patch", f"entries/{filler.pk}/", {"status": "checked_in"}, 409)
    night.do("patch", f"entries/{hall.entries['ann']}/", {"status": "filler"}, 409)


def test_nobody_who_has_gone_is_paired_again_until_they_come_back(hall, night):
    hall.join("ann", "bo")
    night.draw(1)
    hall.sit("ann")
    Pairing.objects.update(no_show_at=timezone.now() - timedelta(days=1))
    forfeit_no_shows()
    night.run_jobs()
    assert hall.tables == [["ann", "Bot Ace", "Bot King", "Bot Queen"]]

    assert hall.sit("ann").post("leave").status_code < 300
    night.run_jobs()
    # Whatever the stand-in made of it.
    Pairing.objects.filter(outcome="played").update(winner=0)
    hall.wait(60)
    assert (hall.tables, hall.points) == ([], {"ann": 1, "bo": 0})
    assert hall.set("bo", "checked_in") == 200
    hall.wait(16)
    assert hall.tables == [["bo", "Bot Ace", "Bot King", "Bot Queen"]]


def test_both_sides_of_an_awarded_match_get_a_new_table(hall, night):
    hall.join("ann", "bo")
    night.draw(1)
    hall.sit("ann")
    hall.sit("bo")
    night.send("post", f"matches/{hall.open_matches[0]['id']}/award/", {"winner": 0})
    hall.wait(16)
    assert hall.points == {"ann": 1, "bo": 0}
    assert [sorted(table) for table in hall.tables] == [["Bot Ace", "Bot King", "ann", "bo"]]


def test_a_substitute_gets_no_table_of_their_own_until_that_match_ends(hall, night):
    hall.join(*"abcd")
    night.draw(1)
    hall.join("e")
    [match] = hall.open_matches
    night.send("post", f"matches/{match['id']}/substitute/", {"seat": 0, "player": "e"})
    hall.wait(16)
    assert len(hall.tables) == 1
    night.result(match, WIN[:1])
    hall.wait(16)
    assert [name for table in hall.tables for name in table].count("e") == 1


def test_entered_bots_play_on_but_rank_below_people(hall, night):
    hall.join("ann")
    night.enter("bot:greedy", "bot:greedy")
    night.enter("bot:easy", "bot:easy")
    night.draw(1)
    night.run_jobs()
    hall.wait(16)
    assert len(night.matches(outcome="played")) == 2
    assert [row["name"] for row in night.standings][:1] == ["ann"]
    assert (len(night.standings), sum(hall.points.values())) == (3, 2)


def test_the_director_may_lengthen_it_or_take_it_back_but_not_hold_it_in_person(hall, night):
    hall.join("ann")
    night.draw(1)
    assert night.do("patch", "", {"minutes": 45})["timer_seconds_left"] > 44 * 60
    night.do("post", "timer/", {"action": "pause"}, 409)
    night.do("delete", "rounds/1/")
    assert (night.status, Entry.objects.count()) == ("registration", 1)
    settings = {"club": night.club, "name": "N", "format": "arena"}
    night.send("post", "tournaments/", {**settings, "venue": "in_person"}, 400)
    night.send("post", "tournaments/", {**settings, "minutes": 0}, 400)


def test_a_guest_joins_takes_a_break_and_comes_back_in_the_pages(hall, night, client):
    page = f"/tournaments/{night.id}/"
    night.draw(1)
    assert "Join, alone or as a pair" in client.get(page).text
    assert "Finding you a table" in client.post(f"{page}register/", {"own_name": "Gus"}, follow=True).text
    entry = Entry.objects.get(name="Gus").pk
    hall.wait(16)
    [call] = client.get("/api/v1/calls/").json()["results"]
    assert client.post(call["break_url"]).json()["status"] == "registered"
    assert (hall.tables, "You are on a break" in client.get(page).text) == ([], True)
    client.post(f"{page}entries/status/", {"own": "", "checked_in": entry})
    hall.wait(16)
    assert client.get(page).url == f"/tables/{hall.open_matches[0]['table']}/"


def test_a_pair_is_seated_once_the_partner_has_agreed(hall, night):
    night.draw(1)
    ann = hall.api(hall.make_user("ann"))
    bo = hall.api(hall.make_user("bo"))
    entry = ann.post(f"{hall.url}registrations/", {"partner": "bo"}).json()["id"]
    hall.wait(16)
    assert hall.tables == []
    assert bo.post(f"{hall.url}entries/{entry}/partner/", {}).json()["status"] == "checked_in"
    hall.wait(16)
    assert hall.tables == [["ann", "Bot Ace", "bo", "Bot King"]]


def test_a_deleted_account_is_not_seated_again(hall, night):
    hall.join("ann")
    delete_account(hall.users["ann"])
    night.draw(1)
    assert night.matches() == []
