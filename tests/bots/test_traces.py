"""An author's log beside the replay, and rerunning one decision."""

import json
import subprocess
import sys
import zlib
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from bots.ladder.history import prune_ladder
from bots.models import BotLog, MatchTrace, Series, SeriesMatch
from bots.remote.site import Site, SiteError
from bots.runner import BuiltIn, play_match
from bots.runner.log import Log
from bots.workbench import debugger
from tests.support.small_bots import ONE_DEAL, small_bot
from tests.support.traced import play, store, version_of

# Its choices hang on its seed and on all that it has seen, and it fails late in the second deal.
REMEMBERING = """\
from engine.botkit import run
from engine.players import Greedy
from engine import PUSH, TAKE

class Mine(Greedy):
    seen = 0

    def see(self, events):
        self.seen += len(events)

    def draw(self, view):
        luck = self.chance.random()
        print(f"<b>é {luck} after {self.seen}")
        if view.deal == 2 and view.stock < 74:
            raise ValueError("my secret fault")
        return TAKE if (luck + self.seen / 7) % 1 < 0.3 else PUSH

run(Mine)
"""
# It answers with one action at a time, and logs a digest of each message.
ECHOING = small_bot(
    on_load="import zlib; sys.digest = lambda one: zlib.crc32(json.dumps(one, sort_keys=True).encode())",
    on_start="log('their secret', message['seed'])",
    on_act="""
        log(sys.digest(message))
        from engine import View
        from engine.players import Greedy
        view = View.from_json(message["view"])
        return [(Greedy().draw(view) if view.phase == "draw" else Greedy().play(view)[0]).to_json()]
    """,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bots")


@pytest.fixture(scope="module")
def played(folder):
    return play(folder, REMEMBERING, ECHOING)


@pytest.fixture
def versions(make_user):
    return [version_of(make_user("ann"), "mine"), version_of(make_user("bob"), "theirs")]


@pytest.fixture
def match(played, versions):
    return store(played, versions)


@pytest.fixture
def side_of(api, match):
    def get(version, match=match):
        return api(version.bot.owner).get(f"/api/v1/replays/{match.pk}/decisions/").json()

    return get


def test_each_message_is_made_again_exactly_with_its_own_log(side_of, versions, played):
    side = side_of(versions[1])
    assert [seat["log"] for seat in side["seats"]] == [
        f"their secret {one['seed']}\n" for one in side["seats"]
    ]
    assert len(side["decisions"]) == played.decisions[1] + played.decisions[3]
    assert {"take", "push", "open", "discard"} <= {one["actions"][0]["type"] for one in side["decisions"]}
    for one in side["decisions"]:
        message = {"type": "act", **{key: one[key] for key in ("view", "events", "time_left_ms")}}
        assert one["log"] == f"{zlib.crc32(json.dumps(message, sort_keys=True).encode())}\n"


def test_only_its_author_sees_a_log_or_a_seed(api, client, make_user, match, versions, side_of):
    assert {seat["seat"] for seat in side_of(versions[0])["seats"]} == {0, 2}
    assert side_of(versions[1])["fault"] == ""
    stranger = make_user("admin", is_staff=True, is_superuser=True)
    for user, secrets in [
        (None, []),
        (stranger, []),
        (versions[0].bot.owner, ["my"]),
        (versions[1].bot.owner, ["their"]),
    ]:
        if user:
            client.force_login(user)
        page = client.get(match.get_absolute_url()).content.decode()
        assert [word for word in ("my", "their") if f"{word} secret" in page] == secrets
        assert "<b>é" not in page
        assert api(user).get(f"/api/v1/replays/{match.pk}/decisions/").status_code == (
            200 if secrets else 404
        )


def test_a_fault_stands_at_its_move(client, match, versions, side_of, played):
    last = side_of(versions[0])["decisions"][-1]
    assert (last["at"], last["actions"]) == (f"2.{len(played.record['deals'][1]['actions'])}", [])
    client.force_login(versions[0].bot.owner)
    page = client.get(match.get_absolute_url()).content.decode()
    assert "my secret fault" in page.partition(f'data-at="{last["at"]}"')[2]
    assert f'href="{versions[0].bot.get_absolute_url()}?version=1&amp;lost=1#matches"' in page


def test_a_log_with_no_trace_is_shown_whole_and_a_trace_outlasts_its_log(client, match, versions, side_of):
    client.force_login(versions[0].bot.owner)
    BotLog.objects.filter(version=versions[1]).delete()
    assert {one["log"] for one in side_of(versions[1])["decisions"]} == {None}
    MatchTrace.objects.update(created_at=timezone.now() - timedelta(days=31))
    prune_ladder()
    page = client.get(match.get_absolute_url()).content.decode()
    assert "Seat 2:" in page and "my secret fault" in page and "trace-command" not in page


def test_the_bots_page_lists_its_losses(client, match, versions, run_jobs):
    series = Series.objects.create(first=versions[0], second=versions[1], rated=False, length=1)
    SeriesMatch.objects.create(match=match, series=series, team0=versions[0], team1=versions[1])
    run_jobs()
    pages = [client.get(one.bot.get_absolute_url(), {"lost": 1}).content.decode() for one in versions]
    assert [match.get_absolute_url() in page for page in pages] == [True, False]


def test_a_log_over_its_limit_keeps_its_first_and_last_parts_in_their_places():
    log = Log(64 + 20)
    for text in (b"aaaa", b"", b"bbbbbbbb", b"cccc", b"dddddd", b"eeeeee"):
        log.write(text)
        log.cut()
    assert log.take_parts() == ["aaaa", "", "bbbbbb\n[8 bytes left out]\n", None, "dddd", "eeeeee", ""]


@pytest.fixture
def rerun(api, versions, match, folder, monkeypatch, capfd):
    def run(file, at, *flags, side=0, typed="", match=match):
        def request(site, method, route):
            answer = api(versions[side].bot.owner).get(f"/api/v1/{route}")
            if answer.status_code != 200:
                raise SiteError(answer.json()["detail"])
            return answer.json()

        def typing(*arguments, **options):
            return popen(*arguments, stdin=keys, **options)

        popen = subprocess.Popen
        (folder / "keys").write_text(typed)
        with monkeypatch.context() as patch, (folder / "keys").open() as keys:
            patch.setattr(Site, "request", request)
            if typed:
                patch.setattr(debugger.subprocess, "Popen", typing)
            call_command("rerun", str(folder / file), str(match.pk), at, "--token", "x", *flags)
        return "".join(capfd.readouterr())

    return run


@pytest.fixture
def draws(side_of, versions):
    return [one for one in side_of(versions[0])["decisions"] if one["view"]["phase"] == "draw"]


def test_a_rerun_has_the_same_memory_and_seed(rerun, draws):
    told = rerun("mine.py", draws[-2]["at"])
    assert "It chose as it did on the site." in told and "differed" not in told
    assert draws[-2]["log"].strip() in told and told.count("<b>") == 1


def test_a_rerun_repeats_a_fault_and_shows_when_it_is_mended(rerun, draws, folder):
    told = rerun("mine.py", draws[-1]["at"])
    assert "ValueError: my secret fault" in told and "It fails here too." in told
    (folder / "mended.py").write_text(REMEMBERING.replace("== 2", "== 9").replace("< 0.3", "> 0.3"), "utf-8")
    told = rerun("mended.py", draws[-1]["at"])
    assert "It did not choose as it did" in told and "Earlier answers that differed" in told


def test_the_debugger_stops_in_the_authors_own_code(rerun, draws):
    seen = draws[-2]["log"].split()[-1]
    told = rerun("mine.py", draws[-2]["at"], "--debug", typed="p 'seen', self.seen\ncontinue\n")
    assert "-> luck = self.chance.random()" in told and f"('seen', {seen})" in told
    assert "It chose as it did on the site." in told and told.count("<b>") == 1

    told = rerun("mine.py", draws[-1]["at"], "--debug", typed="continue\np 'deal', view.deal\ncontinue\n")
    assert "('deal', 2)" in told and "It fails here too." in told


def test_a_bot_without_the_helper_stops_as_it_reads_and_its_input_can_be_saved(
    rerun, side_of, versions, folder
):
    wanted = side_of(versions[1])["decisions"][5]
    with pytest.raises(CommandError, match="You left the debugger"):
        rerun("theirs.py", wanted["at"], "--debug", side=1, typed="quit\n")
    saved = folder / "saved"
    told = rerun("theirs.py", wanted["at"], "--debug", "--save", str(saved), side=1, typed="continue\n")
    assert "-> message = json.loads(line)" in told and "It chose as it did" in told
    alone = subprocess.run(
        [sys.executable, "-m", "engine.botkit", "greedy"], input=saved.read_bytes(), capture_output=True
    )
    assert json.loads(alone.stdout.splitlines()[-1])["actions"][0] == wanted["actions"][0]


def test_what_cannot_be_rerun_says_why(rerun, folder):
    with pytest.raises(CommandError, match=r"no decision at 1\.999\. It made some at: 1\."):
        rerun("mine.py", "1.999")
    with pytest.raises(CommandError, match="There is no file"):
        rerun("absent.py", "1.0")
    MatchTrace.objects.all().delete()
    with pytest.raises(CommandError, match="No decisions of a bot of yours are kept"):
        rerun("mine.py", "1.0")


def test_a_webassembly_bot_has_its_log_at_its_move_and_is_rerun(twin, rerun, side_of, versions):
    entrant = twin("act", "log", "from C")
    match = store(play_match([entrant, BuiltIn("greedy")] * 2, ONE_DEAL), versions[:1], "series:2.0")
    first = side_of(versions[0], match)["decisions"][0]
    assert first["log"] == "from C"
    told = rerun(entrant.folder / "bot.wasm", first["at"], match=match)
    assert "from C" in told and "It chose as it did on the site." in told
    with pytest.raises(CommandError, match="--save FILE"):
        rerun(entrant.folder / "bot.wasm", first["at"], "--debug", match=match)
