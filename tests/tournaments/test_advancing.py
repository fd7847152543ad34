"""A change commits alone, and what follows from it is never seen to be missing."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from core.refusals import Refusal
from games.models import Match, Table
from games.services.scoring import SCORE_MATCH
from tests.support.events import WIN
from tournaments import tasks
from tournaments.formats.swiss import Swiss
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.services import online, progress

ONLINE = {"venue": "online", "rules": {"deals": [1]}}


def score_only(night, match):
    """Runs the scoring job, and leaves the next in its queue."""
    night.send("put", f"matches/{match['id']}/result/", {"deals": WIN})
    assert night.run_jobs(SCORE_MATCH) == 1


def break_draws(monkeypatch):
    def draw(self):
        raise ZeroDivisionError("no pairs")

    monkeypatch.setattr(Swiss, "draw", draw)


def bot_cup(night, size):
    night.open("single_elimination", 0, bot_pace=10, **ONLINE)
    for _ in range(size):
        night.enter("bot:greedy", "bot:greedy")


LAST_ACTS = {
    "score": lambda night, match: night.result(match),
    "forfeit": lambda night, match: night.send(
        "put", f"matches/{match['id']}/forfeit/", {"absent": match["sides"][1]}
    ),
    "withdrawal": lambda night, match: night.withdraw(match["sides"][1][0]),
}


@pytest.mark.parametrize("act", LAST_ACTS)
def test_a_draw_that_fails_undoes_nothing_and_the_director_is_told_why(
    night, client, director, monkeypatch, act
):
    night.open("swiss", 4, auto_advance=True).draw(1)
    first, last = night.matches()
    night.result(first)
    break_draws(monkeypatch)
    LAST_ACTS[act](night, last)
    night.run_jobs()
    assert [(match["status"], match["winner"]) for match in night.matches()] == [("finished", 0)] * 2
    assert not Match.objects.filter(scored_at=None).exists()
    lines = night.do("get", "audit/")["results"]
    assert ["no pairs" in line["text"] for line in lines if line["action"] == "stalled"] == [True]
    refusal = night.draw(2, 409)
    assert refusal["code"] == "draw_failed" and "no pairs" in refusal["detail"]
    address = f"/tournaments/{night.id}/"
    assert "no pairs" not in client.get(address).text
    client.force_login(director)
    assert "no pairs" in client.get(f"{address}desk/").text

    monkeypatch.undo()
    assert "no pairs" not in client.post(f"{address}desk/act/", {"act": "try_again"}, follow=True).text
    assert night.matches(round=2, status="ready")


def test_a_setting_stands_though_the_draw_that_it_leads_to_fails(night, monkeypatch):
    night.open("swiss", 4).draw(1)
    night.finish_round()
    break_draws(monkeypatch)
    assert night.do("patch", "", {"auto_advance": True})["auto_advance"] is True
    assert "no pairs" in Tournament.objects.get().trouble


def test_a_no_show_stands_though_the_next_table_cannot_open(night, make_user, monkeypatch):
    night.open("single_elimination", 0, **ONLINE)
    for player in ("bot:greedy", "bot:greedy", make_user("ann").username):
        night.enter(player, "bot:greedy")
    night.draw(1)

    def refuse(*args, **kwargs):
        raise Refusal("No room.")

    monkeypatch.setattr(online, "create_table", refuse)
    Pairing.objects.exclude(no_show_at=None).update(no_show_at=timezone.now() - timedelta(seconds=1))
    tasks.forfeit_no_shows()
    night.run_jobs()
    assert [(match["status"], match["outcome"]) for match in night.matches()][1:] == [
        ("finished", "forfeit"),
        ("ready", ""),
    ]
    assert Tournament.objects.get().trouble == "No room."
    monkeypatch.undo()
    night.do("patch", "", {"name": "Mended"})
    night.run_jobs()
    assert (Tournament.objects.get().trouble, night.status) == ("", "finished")


def test_the_job_alone_carries_an_event_on(night):
    night.open("swiss", 2, rounds=2, auto_advance=True).draw(1)
    score_only(night, night.matches()[0])
    assert Round.objects.count() == 1
    night.run_jobs("advance_event")
    assert Round.objects.count() == 2


def test_a_large_field_is_drawn_away_from_the_scoring_queue(night, monkeypatch):
    monkeypatch.setattr(tasks, "LARGEST_QUICK_DRAW", 1)
    night.open("swiss", 2, rounds=2, auto_advance=True).draw(1)
    score_only(night, night.matches()[0])
    night.run_jobs("advance_event")
    assert Round.objects.count() == 1
    night.run_jobs("draw_round")
    assert Round.objects.count() == 2


def test_a_script_that_is_quicker_than_the_job_sees_what_follows_a_score(night):
    night.open("swiss", 4, rounds=1, cut=4, auto_advance=True).draw(1)
    for match in night.matches():
        score_only(night, match)
    assert [drawn["number"] for drawn in night.do("get", "rounds/")["results"]] == [1, 2, 3]
    *semis, final = night.matches()[2:]
    for match in semis:
        score_only(night, match)
    assert night.send("get", f"matches/{final['id']}/")["status"] == "ready"
    score_only(night, final)
    assert night.send("get", "tournaments/")["results"][0]["status"] == "finished"
    lines = night.do("get", "audit/")["count"]
    night.run_jobs()
    assert night.do("get", "audit/")["count"] == lines


def test_a_score_that_lands_during_a_read_is_not_shown_without_what_follows(night):
    night.open("single_elimination", 3).draw(1)
    [semi] = night.matches(status="ready")
    night.send("put", f"matches/{semi['id']}/result/", {"deals": WIN})

    def read():
        night.run_jobs(SCORE_MATCH)
        return list(Pairing.objects.values_list("status", flat=True))

    assert progress.read_settled(Tournament.objects.get(), read) == ["bye", "finished", "ready"]


@pytest.mark.parametrize("finisher", ["job", "script"])
def test_tables_open_a_few_at_a_time_and_a_script_finds_them_all(night, monkeypatch, finisher):
    monkeypatch.setattr(progress, "BATCH_SECONDS", 0)
    bot_cup(night, 8)
    night.draw(1)
    assert Table.objects.count() == 1
    if finisher == "job":
        assert night.run_jobs("advance_event") >= 3
    else:
        assert all(match["table"] for match in night.matches(round=1))
    assert Table.objects.count() == 4


@pytest.mark.parametrize("route", ["end/", ""])
def test_every_table_of_a_large_event_closes_when_it_ends_or_is_deleted(night, route):
    bot_cup(night, 32)
    night.draw(1)
    assert len(night.matches(status="playing")) == 16
    night.do("post" if route else "delete", route)
    assert Table.objects.filter(status="playing").count() == 8
    night.run_jobs("close_event_tables")
    assert not Table.objects.filter(status="playing").exists()


def test_a_draw_is_worked_out_without_the_lock_and_again_if_the_field_changes(night, monkeypatch):
    leaver, *others = night.open("swiss", 5).entries
    depths = []
    draw = Swiss.draw

    def overtaken(self):
        depths.append(len(connection.atomic_blocks))
        if len(depths) == 1:
            night.withdraw(leaver)
        return draw(self)

    monkeypatch.setattr(Swiss, "draw", overtaken)
    night.draw(1)
    assert depths == [len(connection.atomic_blocks)] * 2
    assert sorted(side[0] for match in night.matches() for side in match["sides"]) == others


def test_an_import_costs_few_queries_whatever_its_size(night, django_assert_max_num_queries):
    night.open("swiss", 0)
    with django_assert_max_num_queries(50):
        night.do("post", "import/", {"text": "\n".join(f"A{n} & B{n}" for n in range(300))})
    assert Entry.objects.count() == 300
