"""A pairing as a series: its score, its job, and what may interrupt it."""

import csv
import io

import pytest

from accounts.services.account import delete_account
from bots.models import BotLog
from core.jobs import Run
from core.jobs.worker import run_job
from core.models import Job
from games.models import Match
from tests.support.competition import Contest
from tests.support.small_bots import require_sandbox, small_bot
from tournaments.models import Pairing, PairingMatch, Tournament
from tournaments.ranking.scores import Result, Scores
from tournaments.ranking.series import SideResult, score_of, seating_of, series_winner
from tournaments.ranking.table import rank
from tournaments.services import hiding, series

WON = SideResult(0, (10, 50))
LOST = SideResult(1, (30, 0))


@pytest.mark.parametrize(
    ("results", "in_rounds", "in_a_knockout"),
    [
        ([WON, WON, SideResult(1, (900, 0))], (0, "matches"), (0, "matches")),
        ([WON, LOST], (None, ""), (0, "points")),
        ([WON, SideResult(1, (0, 0), forfeited_by=0)], (None, ""), (1, "points")),
        ([WON, SideResult(1, (50, 10)), SideResult(None, (5, 5))], (None, ""), (1, "seed")),
    ],
)
def test_who_wins_a_series(results, in_rounds, in_a_knockout):
    score = score_of(results, len(results))
    assert series_winner(score) == in_rounds
    assert series_winner(score, higher_seed=1) == in_a_knockout


def test_an_odd_series_has_one_set_of_decks_that_is_played_once():
    assert [seating_of(number, 3) for number in range(3)] == [(0, False), (1, False), (0, True)]
    assert seating_of(0, 1) == (0, False)


def test_tie_breaks_count_matches_and_not_series():
    def beat(winner, loser, lost):
        score = score_of([WON] * (5 - lost) + [LOST] * lost, 5)
        return Result(1, [[winner], [loser]], 0, score["points"], (), score)

    scores = Scores([1, 2, 3], [beat(1, 2, 2), beat(2, 3, 0), beat(3, 1, 1)], 1, 0, True)
    rows = rank(scores, ["matches_won", "average_margin"])
    assert [(row.entry, row.card.points, row.values["matches_won"].number) for row in rows] == [
        (2, 1, 70),
        (1, 1, 40),
        (3, 1, 40),
    ]
    assert rows[0].values["average_margin"].number == (5 * 40 + 2 * 30 - 3 * 40) / 10


@pytest.mark.parametrize(
    ("format", "settings"),
    [
        ("swiss", {"cut": 2}),
        ("round_robin", {"groups": 2, "cut": 2, "plate": True}),
        ("league", {}),
        ("single_elimination", {"third_place": True}),
        ("double_elimination", {}),
    ],
)
def test_every_format_plays_to_its_end_by_itself(contest, client, director, format, settings):
    contest.begin(format, **settings)
    for name in ("ann", "bob", "cy"):
        contest.submit(name)
    contest.enter("bot:random")
    contest.submit("dee", verdict="rejected")
    contest.start()
    contest.run_jobs("play_pairing", "advance_event")
    assert contest.status == "finished"
    played = contest.matches(outcome="played")
    assert all(
        one["series"]["played"] == 2 and (one["winner"] is not None or not one["slot"]) for one in played
    )
    assert {row["name"] for row in contest.standings} == {"ann", "bob", "cy", "random"}
    client.force_login(director)
    own = {"league": "fixtures/"}.get(format, "bracket/")
    for page in (
        "",
        f"?entry={played[0]['sides'][0][0]}",
        "desk/",
        "standings/",
        "entries/",
        own,
        f"matches/{played[0]['id']}/",
    ):
        assert client.get(f"/tournaments/{contest.id}/{page}").status_code == 200


@pytest.fixture
def duel(contest):
    contest.begin(series_matches=4)
    contest.submit("ann")
    contest.submit("bob", "random")
    contest.start()
    return contest


@pytest.fixture
def take_turn(duel, monkeypatch):
    """Plays one match, after which the job gives way."""

    def take():
        before = PairingMatch.objects.count()
        with monkeypatch.context() as patch:
            patch.setattr(series, "STORE_SECONDS", -1)
            patch.setattr(Run, "turn_is_over", lambda run: PairingMatch.objects.count() > before)
            patch.setattr(Run, "others_wait", lambda run: True)
            run_job(Job.objects.filter(kind="play_pairing", status="queued").earliest("pk").pk)

    return take


def test_a_series_gives_way_shows_its_progress_and_goes_on_over_the_same_decks(duel, take_turn, client):
    for played in (1, 2, 3):
        take_turn()
        assert duel.matches()[0]["series"]["played"] == played
    assert "3 of 4 played" in client.get(f"/tournaments/{duel.id}/").text
    duel.run_jobs("play_pairing", "advance_event")
    [pairing] = duel.matches()
    rows = duel.series(pairing)
    records = [Match.objects.get(pk=row["replay"]).record for row in rows]
    decks = [(record["deals"][0]["deck"], record["deals"][0]["dealer"]) for record in records]
    assert decks[:2] == decks[2:] and decks[0] != decks[1]
    assert records[0]["players"][0] == records[2]["players"][1] != records[2]["players"][0]
    assert rows[2]["totals"] == records[2]["totals"][::-1]
    assert pairing["totals"] == [sum(row["totals"][side] for row in rows) for side in (0, 1)]
    assert pairing["series"]["wins"] == [sum(row["winner"] == side for row in rows) for side in (0, 1)]
    Job.objects.filter(kind="play_pairing").update(status="queued")
    duel.run_jobs("play_pairing")
    assert Match.objects.count() == 4


def test_results_export_and_count_for_no_persons_rating_or_season(duel, client):
    duel.do("patch", f"entries/{duel.entry('ann')['id']}/", {"name": "=1+1"})
    duel.run_jobs("play_pairing", "advance_event")

    def sheet(name):
        text = client.get(f"/tournaments/{duel.id}/export/{name}.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    [row] = sheet("results")
    assert int(row["Won by A"]) + int(row["Won by B"]) + int(row["Drawn"]) == 4
    assert "'=1+1" in (row["Side A"], row["Side B"])
    assert [one["Decks"] for one in sheet("matches")] == ["1", "2", "1", "2"]
    assert sum(int(one["Points A"]) for one in sheet("matches")) == int(row["Points A"])
    assert sum(float(one["Match win rate"]) for one in sheet("standings")) == 100
    assert client.get(f"/tournaments/{duel.id}/export/all.xlsx").status_code == 200
    assert duel.send("get", f"clubs/{duel.club}/ratings/")["results"] == []
    dates = {"name": "All", "start": "2000-01-01", "end": "2199-01-01"}
    for venue, people in (("", 0), ("bots", 2)):
        season = duel.send(
            "post", f"clubs/{duel.club}/seasons/", {**dates, "name": f"S{venue}", "venue": venue}
        )
        assert len(duel.send("get", f"seasons/{season['id']}/standings/")["results"]) == people


@pytest.mark.parametrize("fate", ["withdrawn", "disqualified", "suspended", "account deleted"])
def test_an_entrant_who_goes_in_mid_series_forfeits_it(duel, take_turn, fate):
    take_turn()
    ann = duel.user("ann")
    entry = duel.entry("ann")["id"]
    if fate == "suspended":
        ann.is_active = False
        ann.save()
    elif fate == "account deleted":
        delete_account(ann)
        assert sorted(set(Match.objects.get().players)) == sorted({"bob", duel.standings[-1]["name"]})
        assert "ann" not in Match.objects.get().players
    else:
        duel.do("patch", f"entries/{entry}/", {"status": fate})
    duel.run_jobs("play_pairing", "advance_event")
    [pairing] = duel.matches()
    assert (pairing["outcome"], pairing["absent"], pairing["series"]) == ("forfeit", [entry], None)
    assert Match.objects.count() == 1
    assert duel.standings[0]["name"] == "bob"


def test_a_series_is_played_again_from_nothing_and_takes_no_card(duel, take_turn):
    take_turn()
    [pairing] = duel.matches()
    old = Match.objects.get()
    assert (
        duel.send("put", f"matches/{pairing['id']}/result/", {"totals": [0, 50]}, 409)["code"]
        == "is_a_series"
    )
    duel.send("delete", f"matches/{pairing['id']}/result/")
    duel.run_jobs("play_pairing", "advance_event")
    series.delete_set_aside()
    assert Match.objects.count() == len(duel.series(pairing)) == 4
    assert not Match.objects.filter(origin=old.origin).exists()
    duel.do("delete", "")
    series.delete_set_aside()
    assert not Match.objects.exists()


def test_a_series_that_the_workers_gave_up_goes_on_when_asked(duel, take_turn, client, director):
    take_turn()
    first = Match.objects.get()
    Job.objects.filter(kind="play_pairing").update(status="failed")
    series.give_up({"origin": Pairing.objects.get().origin})
    client.force_login(director)
    assert "could not play a series" in client.get(f"/tournaments/{duel.id}/desk/").text
    client.post(f"/tournaments/{duel.id}/desk/act/", {"act": "try_again"})
    duel.run_jobs("play_pairing", "advance_event")
    assert (duel.status, Tournament.objects.get().trouble) == ("finished", "")
    assert duel.series(duel.matches()[0])[0]["replay"] == first.pk


def test_hiding_the_event_closes_its_replays_to_all_but_their_authors(
    duel, take_turn, client, django_capture_on_commit_callbacks
):
    take_turn()
    address = Match.objects.get().get_absolute_url()
    for is_hidden, status in ((True, 404), (False, 200)):
        Tournament.objects.update(is_hidden=is_hidden)
        with django_capture_on_commit_callbacks(execute=True):
            hiding.follow(Tournament.objects.get())
        assert client.get(address).status_code == status
        for name, is_let_in in (("ann", True), ("outsider", not is_hidden)):
            answer = duel.api(duel.user(name)).get(f"/api/v1{address}record/")
            assert (answer.status_code == 200) == is_let_in


def test_no_process_sees_both_halves_and_a_crash_costs_one_match(api, make_user, director, run_jobs, client):
    require_sandbox()
    contest = Contest(api, make_user, director, run_jobs).begin(series_matches=4)
    contest.submit("ann", small_bot(on_act="log('my match', matches); assert matches < 2"))
    contest.enter("bot:greedy")
    contest.start()
    run_jobs("play_pairing", "advance_event")
    [pairing] = contest.matches()
    side = pairing["sides"].index([contest.entry("ann")["id"]])
    assert [row["forfeited_by"] for row in contest.series(pairing)] == [None, side, None, side]
    assert "my match 1" in BotLog.objects.get(match=contest.series(pairing)[2]["replay"]).text
    page = f"/tournaments/{contest.id}/matches/{pairing['id']}/"
    assert "Replay and log" not in client.get(page).text
    client.force_login(contest.user("ann"))
    assert "Replay and log" in client.get(page).text
