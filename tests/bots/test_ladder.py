"""From an upload to a rank, with the jobs run in this process."""

import os
import tempfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from bots import limits, sandbox, starter
from bots.ladder import history, matchmaker, opponents, playing, standings
from bots.models import LadderSeason, LadderStanding, Series, SeriesMatch, Version
from bots.models.bot import Bot, key_of
from bots.runner import PlatformFault
from bots.services.availability import try_sandbox
from bots.services.running import clear_abandoned_folders
from bots.services.versions import find_version
from core.jobs import Run
from core.jobs.worker import attempt, claim, fail_attempt, run_job
from core.models import Job
from engine.players import BUILT_IN
from games.models import Match
from games.players import find_bot
from tests.support.events import Night
from tests.support.ladder_simulation import Today, study
from tests.support.small_bots import require_sandbox, small_bot
from tests.support.uploads import zip_of

STARTER = Path(starter.__file__).read_text()


@pytest.fixture
def author(api, make_user, monkeypatch, settings):
    require_sandbox()
    settings.LADDER = True
    monkeypatch.setattr(opponents, "MOST_MATCHES", 6)
    monkeypatch.setattr(opponents, "SERIES_MATCHES", 6)
    monkeypatch.setattr(opponents, "LANDMARK_MATCHES", 0)
    monkeypatch.setattr(opponents, "MATCHES_A_TRY", 0)
    return api(make_user("author"))


def send(client, source=STARTER, name="mine", filename="bot.py", status=201):
    file = SimpleUploadedFile(filename, source if isinstance(source, bytes) else source.encode())
    answer = client.post("/api/v1/bots/", {"name": name, "source": file}, format="multipart")
    assert answer.status_code == status, answer.json()
    return f"/api/v1/bots/{answer.json().get('id')}/"


def test_an_upload_is_checked_rated_once_and_then_left_in_peace(author, api, run_jobs):
    bot = send(
        author,
        zip_of({"my bot/bot.py": "\ufeff" + STARTER.replace("\n", "\r\n"), "__MACOSX/._x": ""}),
        filename="b.zip",
    )
    assert author.get(bot).json()["status"] == "checking"
    run_jobs()
    rated = author.get(bot).json()
    assert (rated["status"], rated["provisional"]) == ("active", True) and rated["low"] < rated[
        "rating"
    ] < rated["high"]
    assert rated["matches"] == Match.objects.count() >= 6
    rows = api().get("/api/v1/ladder/").json()["results"]
    assert {row["name"] for row in rows} == {"mine", "random", "greedy", "expert", "master"}
    ratings = [row["rating"] for row in rows if row["rank"]]
    assert ratings == sorted(ratings, reverse=True)
    assert min(len(match.packed_record) for match in Match.objects.all()) < 3000

    Job.objects.update(status=Job.Status.QUEUED)
    matchmaker.matchmake()
    run_jobs()
    call_command("rerate")
    assert author.get(bot).json() == rated

    Match.objects.update(finished_at=timezone.now() - timedelta(days=31))
    history.prune_ladder()
    standings.recount(LadderSeason.current())
    assert Match.objects.first().record is None and author.get(bot).json() == rated
    standings.start_season("Spring")
    assert author.get(bot).json()["matches"] == 0
    archived = [{**row, "url": f"{row['url']}&season=1"} for row in rows]
    assert api().get("/api/v1/ladder/?season=1").json()["results"] == archived


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ("raise ValueError('secret')", ["Traceback", "secret"]),
        ("return [{'type': 'discard', 'card': 'JK'}]", ["Rule: First take", "Action:", "Position:"]),
    ],
)
def test_a_rejection_says_what_happened_but_only_to_the_author(
    author, api, make_user, client, run_jobs, deed, words
):
    bot = send(author, small_bot(on_act=deed))
    stranger = make_user("stranger")
    run_jobs()
    own = author.get(bot).json()
    public = api(stranger).get(bot).json()
    assert own["status"] == "rejected" and all(
        word in own["reason"] and word not in public["reason"] for word in words
    )
    client.force_login(stranger)
    page = bot.removeprefix("/api/v1")
    assert words[0] not in client.get(page).text
    assert [client.get(page + part).status_code for part in ("logs/", "versions/1.zip")] == [403, 403]
    other = api(stranger)
    assert {
        other.get(f"{bot}logs/").status_code,
        other.patch(bot, {}).status_code,
        other.delete(bot).status_code,
    } == {403}
    send(other, status=400)


def test_versions_are_rated_apart_and_can_be_rolled_back_and_challenged(author, run_jobs):
    bot = send(author)
    run_jobs()
    assert send(author, STARTER + "# again") == bot
    run_jobs()
    send(author, "1 / 0")
    run_jobs()
    assert [author.get(bot).json()[key] for key in ("status", "version", "playing")] == ["rejected", 3, 2]
    assert [version["matches"] > 0 for version in author.get(f"{bot}versions/").json()["results"]] == [
        False,
        True,
        True,
    ]
    counted = LadderSeason.current().counted
    series = author.post(f"{bot}challenges/", {"opponent": "mine@1", "matches": 2}).json()["id"]
    run_jobs()
    summary = author.get(f"/api/v1/series/{series}/").json()
    assert (summary["status"], summary["matches"], LadderSeason.current().counted) == ("finished", 2, counted)
    assert author.patch(bot, {"version": 3}).status_code == 409
    assert author.patch(bot, {"version": 1, "paused": True}).json()["status"] == "paused"
    assert "mine" not in author.get("/api/v1/ladder/").text


def test_a_crash_is_a_whole_loss_and_repeated_ones_pause_the_bot(author, run_jobs):
    bot = send(author, small_bot(on_act="assert matches == 1"))
    run_jobs()
    paused = author.get(bot).json()
    assert (paused["status"], paused["forfeits"] >= 3, paused["losses"] >= paused["forfeits"]) == (
        "paused",
        True,
        True,
    )
    assert "forfeited" in paused["reason"] and "AssertionError" in author.get(f"{bot}logs/").text


def test_a_fault_of_the_platform_is_retried_and_never_rated(author, run_jobs, monkeypatch):
    send(author)
    run_jobs("check_version")
    real = playing.play_series

    def failing(*arguments, **options):
        yield next(real(*arguments, **options))
        raise PlatformFault("The machine is on fire.")

    with monkeypatch.context() as broken:
        broken.setattr(playing, "play_series", failing)
        run_job(Job.objects.get(kind="play_series").pk)
    run_jobs()
    first = Series.objects.order_by("pk").first()
    assert first.played == first.length == first.matches.count()
    assert not LadderStanding.objects.filter(forfeits__gt=0).exists()
    assert LadderSeason.current().counted == SeriesMatch.objects.count()


def test_where_the_sandbox_does_not_hold_the_site_says_why_and_the_rest_works(
    author, client, monkeypatch, run_jobs
):
    monkeypatch.setattr(sandbox, "status", lambda: sandbox.Status(False, "this kernel has no Landlock"))
    monkeypatch.setattr(sandbox, "wasm_status", lambda: sandbox.Status(False, "no wasmtime"))
    monkeypatch.setattr(opponents, "LANDMARK_MATCHES", 1)
    try_sandbox()
    send(author, status=409)
    assert "no Landlock" in client.get("/bots/new/").text
    matchmaker.matchmake()
    run_jobs()
    assert LadderStanding.objects.count() == Version.objects.count() == len(BUILT_IN)


def test_uploaded_bots_play_in_a_cup_where_a_fault_forfeits(author, run_jobs, settings):
    settings.LADDER = False
    send(author)
    picky = send(author, small_bot(on_start="assert not message['rules']"), name="picky")
    run_jobs()
    night = Night(author, run_jobs).open("single_elimination", 0, venue="online", rules={"deals": [5]})
    for name in ("mine", "greedy", "picky"):
        night.enter(f"bot:{name}", f"bot:{name}")
    night.draw(1)
    run_jobs()
    assert (night.status, [match["outcome"] for match in night.matches()]) == (
        "finished",
        ["bye", "forfeit", "played"],
    )
    [log] = author.get(f"{picky}logs/").json()["results"]
    assert "AssertionError" in log["fault"]


def test_a_name_used_again_after_a_deletion_means_the_new_bot(author, run_jobs, settings):
    settings.LADDER = False
    author.delete(send(author))
    bot = send(author)
    run_jobs()
    assert find_version(find_bot("mine").ref).bot_id == author.get(bot).json()["id"]


def test_an_older_bot_with_an_invisible_character_in_its_name_takes_new_versions(author):
    bot = send(author)
    old_name = "mi\u2060ne"
    Bot.objects.update(name=old_name, key=key_of(old_name))
    assert send(author, name=old_name) == bot
    assert author.get(bot).json()["version"] == 2


def test_a_version_that_passes_plays_though_a_later_one_is_rejected(author, run_jobs, settings):
    settings.LADDER = False
    bot = send(author)
    send(author, "1 / 0")
    run_jobs()
    assert [author.get(bot).json()[key] for key in ("status", "version", "playing")] == ["rejected", 2, 1]


def test_chatter_does_not_push_a_fault_out_of_the_logs(author, run_jobs, monkeypatch):
    monkeypatch.setattr(limits, "LOGS_PER_BOT", 2)
    send(author, "1 / 0")
    run_jobs()
    bot = send(author, small_bot(on_start="log('hello')"))
    run_jobs()
    logs = author.get(f"{bot}logs/").json()["results"]
    assert ["ZeroDivisionError" in log["fault"] for log in logs] == [False, False, True]


def test_past_its_share_of_time_a_rated_series_ends_and_a_challenge_goes_on_later(
    author, run_jobs, monkeypatch
):
    monkeypatch.setattr(playing, "BATCH_SECONDS", 0)
    monkeypatch.setattr(playing, "SHARE_SECONDS", 0)
    bot = send(author)
    run_jobs()
    author.post(f"{bot}challenges/", {"opponent": "random", "matches": 3})
    assert run_jobs("play_series") == 3
    assert set(Series.objects.values_list("rated", "status", "played", "length")) == {
        (True, "finished", 1, 1),
        (False, "finished", 3, 3),
    }


def test_a_rated_series_gives_way_only_if_others_wait_and_loses_no_match(author, run_jobs, monkeypatch):
    monkeypatch.setattr(playing, "BATCH_SECONDS", 0)
    monkeypatch.setattr(playing, "SHARE_SECONDS", 1000)
    monkeypatch.setattr(Run, "turn_is_over", lambda run: True)
    send(author)
    run_jobs("check_version")
    series = Series.objects.get()
    job = Job.objects.get(kind="play_series")
    send(author, "1 / 0", name="another")
    run_job(job.pk)
    assert series.matches.count() == 1

    run_jobs("check_version")
    run_job(job.pk)
    series.refresh_from_db()
    assert (series.status, series.length, series.matches.count()) == ("finished", 6, 6)
    assert set(Job.objects.filter(queue="scoring").values_list("kind", "account")) == {
        ("score_series", "ladder")
    }


def test_a_worker_that_wakes_after_its_lease_does_not_strand_the_series(author, run_jobs, monkeypatch):
    monkeypatch.setattr(playing, "BATCH_SECONDS", 0)
    monkeypatch.setattr(playing, "SHARE_SECONDS", 1000)
    send(author)
    run_jobs("check_version")
    series = Series.objects.get()
    job = Job.objects.get(kind="play_series")
    asleep = claim(job.pk)
    fail_attempt(asleep, "It went silent.", wait=timedelta())
    real = playing.play_series

    def once_the_sleeper_has_played_a_match(*arguments, **options):
        monkeypatch.setattr(playing, "play_series", real)
        with monkeypatch.context() as hurried:
            hurried.setattr(Run, "pulse", lambda run: None)
            hurried.setattr(Run, "turn_is_over", lambda run: True)
            hurried.setattr(Run, "others_wait", lambda run: True)
            attempt(asleep)
        return real(*arguments, **options)

    monkeypatch.setattr(playing, "play_series", once_the_sleeper_has_played_a_match)
    run_job(job.pk)
    series.refresh_from_db()
    assert (series.status, series.played, series.matches.count()) == ("finished", 6, 6)


def test_a_crowded_season_is_fitted_away_from_live_tables(author, run_jobs, monkeypatch):
    monkeypatch.setattr(standings, "QUICK_FIT_VERSIONS", -1)
    bot = send(author)
    run_jobs()
    assert {job.queue for job in Job.objects.filter(kind__startswith="fit_")} == {"matches"}
    assert author.get(bot).json()["matches"] == Match.objects.count()


def test_folders_that_a_killed_worker_left_are_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("pushtable-bot-old", "pushtable-bot-new", "other"):
        (tmp_path / name / "data").mkdir(parents=True)
    for name in ("pushtable-bot-old", "other"):
        os.utime(tmp_path / name, (0, 0))
    clear_abandoned_folders()
    assert sorted(os.listdir(tmp_path)) == ["other", "pushtable-bot-new"]


def test_in_simulation_the_order_is_right_and_the_intervals_cover():
    found = study(Today, ladders=12, uploads=8, seed="test")
    assert found["ordered"] > 0.97 and 0.9 < found["covered"] <= 1 and found["twins"] > 0.9


def contender(number, owner, rating=1500, matches=0, cost=0.01, landmark_matches=0):
    return opponents.Contender(
        number, owner, rating, 100 if matches else 900, matches, cost, landmark_matches
    )


def test_most_of_an_uploads_matches_are_against_built_in_bots_even_if_it_seems_far_above_them():
    def opponent(rating, landmark_matches):
        bot = contender(3, 7, rating, 90, landmark_matches=landmark_matches)
        field = [contender(1, None, matches=500), contender(2, 8, rating, 600), bot]
        return opponents.next_series(field, [], {}, lambda bot: {1: landmark_matches}).opponent

    assert [opponent(1700, 59), opponent(1700, 61), opponent(2200, 17), opponent(2200, 19)] == [1, 2, 1, 2]


def test_matchmaking_takes_new_versions_first_near_ratings_and_caps_each_share():
    field = [
        contender(1, None, matches=500),
        contender(2, None, 900, 500),
        contender(3, 7, matches=50),
        contender(4, 8),
    ]
    pairing = opponents.next_series(field, [], {}, lambda bot: {})
    assert pairing.bot == 4 and pairing.opponent != 2
    assert opponents.next_series(field, [(4, 1)] * 3, {}, lambda bot: {}).bot == 3
    slow = [*field[:2], contender(5, 9, matches=5, cost=20)]
    assert opponents.next_series(slow, [], {}, lambda bot: {}).matches == 1
    assert opponents.next_series(slow, [(5, 1)], {}, lambda bot: {}) is None
