"""Stored ratings are those that rating every match afresh would give."""

import random
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from tests.support.events import LOSS, TIE, WIN
from tournaments import tasks
from tournaments.models import ClubRating, Pairing, Person, Player, RatedEvent, Tournament
from tournaments.services import rating_updates


def afresh():
    model, skills, played = PlackettLuce(beta=12.5), {}, {}
    for pairing in Pairing.objects.filter(outcome="played").order_by("tournament__played_on", "finished_at"):
        sides = [[one.player.person_id for one in pairing.seated if one.team == team] for team in (0, 1)]
        teams = [[skills.get(person) or model.rating() for person in side] for side in sides]
        rated = model.rate(teams, ranks=[float(total > min(pairing.totals)) for total in pairing.totals])
        for person, skill in zip(sides[0] + sides[1], rated[0] + rated[1], strict=True):
            skills[person] = skill
            played[person] = played.get(person, 0) + 1
    return {person: (60 * skill.mu, 120 * skill.sigma, played[person]) for person, skill in skills.items()}


def listed(night):
    rows = night.send("get", f"clubs/{night.club}/ratings/")["results"]
    return {row["person"]: (row["rating"], row["doubt"], row["matches"]) for row in rows}


def on(days):
    return f"{date(2026, 1, 1) + timedelta(days)}T19:00Z"


def test_they_follow_back_dating_corrections_merges_and_deletions(night, play):
    chance, events = random.Random(4), []
    for step in range(14):
        names = chance.sample("ABCDEF", 4)
        play(
            " & ".join(names[:2]),
            " & ".join(names[2:]),
            chance.choice([WIN, TIE]),
            starts_at=on(chance.randrange(6)),
        )
        events.append(night.id)
        assert listed(night) == afresh()
        night.id = chance.choice(events)
        if step % 4 == 0:
            night.result(night.matches()[0], LOSS)
        elif step % 4 == 1:
            night.do("patch", "", {"starts_at": on(chance.randrange(6))})
        elif step % 4 == 2:
            night.do("delete", "")
            events.remove(night.id)
        else:
            night.send("delete", f"matches/{night.matches()[0]['id']}/result/")
        assert listed(night) == afresh()
    once = play("Z & B", "C & D", starts_at=on(-1))[0]
    night.send("post", f"people/{once}/merge/", {"into": Person.objects.get(name="A").pk})
    assert listed(night) == afresh()
    columns = ("key", "history", "partners", "opponents", "events", "wins", "draws", "change", "debut")
    stored = list(ClubRating.objects.values_list(*columns))
    ClubRating.objects.all().delete()
    RatedEvent.objects.all().delete()
    Tournament.objects.update(rated_revision=-1)
    listed(night)
    assert list(ClubRating.objects.values_list(*columns)) == stored


def test_an_update_that_is_overtaken_counts_nothing_twice(night, play, monkeypatch):
    play("A & B", "C & D")
    work_out = rating_updates._work_out

    def overtaken(*arguments):
        ratings = work_out(*arguments)
        monkeypatch.undo()
        play("A & C", "B & D")
        rating_updates.bring_up_to_date(night.club)
        return ratings

    monkeypatch.setattr(rating_updates, "_work_out", overtaken)
    assert listed(night) == afresh()


def test_a_job_counts_a_finished_event_and_entering_its_result_does_not(night, play, run_jobs):
    play("A & B", "C & D")
    assert not ClubRating.objects.exists()
    tasks.queue_club_ratings()
    run_jobs()
    assert ClubRating.objects.count() == 4


def test_bots_are_not_listed(night, play):
    play("A & B", "C & D")
    Player.objects.filter(name="D").update(person=None, bot="greedy")
    rows = night.send("get", f"clubs/{night.club}/ratings/")["results"]
    assert [(row["name"], round(row["rating"])) for row in rows] == [("A", 1586), ("B", 1586), ("C", 1414)]


@pytest.mark.usefixtures("steady_site_time")
def test_a_persons_page_and_the_ratings_read_plainly_in_the_same_queries(night, play, client, director):
    client.force_login(director)
    counts = []
    for day in range(11):
        ann, bo, cy, _ = play("Ann & Bo", "Cy & Di", WIN if day else TIE, starts_at=on(day))
        if day in (1, 10):
            listed(night)
            with CaptureQueriesContext(connection) as queries:
                ratings = client.get(f"/clubs/{night.club}/ratings/").text
                page = client.get(f"/people/{ann}/").text
            counts.append(len(queries))
            assert "±" not in ratings and ("Provisional" in ratings) == (day == 1)
    assert counts[1] <= counts[0] + 1  # for the place, which a provisional rating has none of
    assert all(text in page for text in ("10–1–0", "matches in 100", "<polyline", "Page 1 of 2", "Cy & Di"))
    record = night.send("get", f"people/{ann}/")
    assert [(one["person"], one["wins"], one["draws"]) for one in record["partners"]] == [(bo, 10, 1)]
    assert (record["opponents"][0]["person"], record["place"], len(record["history"])) == (cy, 1, 11)
    [event] = night.send("get", f"people/{cy}/results/")["results"][0]["events"]
    assert [(match["outcome"], match["totals"]) for match in event["matches"]] == [("lost", [250, 60])]


@pytest.mark.parametrize(
    ("events", "people"),
    [
        ([("Tom", "Cy"), ("tom*", "Cy")], "ABAB"),
        ([("Jo", "Jo"), ("jo", "Cy")], "ABAC"),
        ([("Tom*", "Tom")], "AB"),
        ([("Former player", "Cy"), ("Former player", "Cy")], "ABCB"),
        ([("bot:greedy", "Cy")], "-A"),
    ],
)
def test_the_names_of_version_1_0_become_people(night, play, make_user, events, people):
    """A star marks an account's player. The same letter is the same person."""
    account, players = make_user("tom7"), []
    for names in events:
        play("X & P", "Y & Q")
        for old, name in zip("XY", names, strict=True):
            players.append(Player.objects.get(name=old).pk)
            bot = name[4:] if name.startswith("bot:") else ""
            Player.objects.filter(name=old).update(
                name=name.strip("*"), bot=bot, user=account if "*" in name else None
            )
    Player.objects.update(person=None)
    Person.objects.all().delete()
    import_module("tournaments.migrations.0006_fill_people").fill(apps, None)
    letters = {None: "-"}
    found = [Player.objects.get(pk=player).person_id for player in players]
    assert "".join(letters.setdefault(person, "-ABCD"[len(letters)]) for person in found) == people


def test_a_persons_results_do_not_name_a_hidden_event(night, play, client):
    ann = play("Ann & Bo", "Cy & Di", name="Rude words")[0]
    night.send("patch", f"clubs/{night.club}/", {"people_are_public": True})
    Tournament.objects.update(is_hidden=True)
    for address in (f"/people/{ann}/", f"/api/v1/people/{ann}/results/"):
        text = client.get(address).text
        assert "Hidden event" in text and "Rude words" not in text
