"""The twins, in WebAssembly, of the misbehaving Python bots. Each deed is aimed at something that the test made."""

import contextlib
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from bots import sandbox
from bots.runner import BuiltIn, Limits, PlatformFault, play_match, play_series
from bots.runner.faults import BotFault
from core.system.gauges import Gauge, PsutilGauge
from engine import Deal, Rules
from tests.support.server import ROOT, is_alive, wait_for
from tests.support.small_bots import NO_EARLY_RUNS, ONE_DEAL, require_sandbox
from tests.support.uploads import sandboxes_among

RANDOM = BuiltIn("random")
HASTY = Limits(move_seconds=0.05, bank_seconds=0.15)
VIEW = Deal.start(NO_EARLY_RUNS, 3, Rules(), 1, (0, 0))[0].view(0)


def play(bot, limits=Limits(), **options):  # noqa: B008
    return play_match([bot, RANDOM, RANDOM, RANDOM], rules=ONE_DEAL, limits=limits, **options)


def own_sandbox():
    [process] = sandboxes_among(psutil.Process().children())
    return process


@pytest.fixture(params=["with Landlock", "by wasmtime alone"])
def either_sandbox(request, monkeypatch):
    if request.param == "with Landlock":
        require_sandbox()
    else:
        monkeypatch.setattr(sandbox, "status", lambda: sandbox.Status(False, "no Landlock"))


@pytest.mark.parametrize(
    ("deed", "argument", "kind", "told"),
    [
        ("divide", "", "crash", "divide by zero"),
        ("exit", 3, "crash", "exit status 3"),
        ("stray", "", "crash", "out of bounds memory access"),
        ("recurse", "", "crash", "call stack exhausted"),
        ("spin", 20_000, "timeout", "!spin"),
        ("sleep", 20_000, "timeout", "asleep"),
        ("chatter", "", "timeout", "ran out of time"),
        ("stall", "{", "timeout", "newline"),
        ("flood", 1, "garbage", "more than 65,536 bytes"),
        ("print", "hello\n", "garbage", "It sent: hello"),
        ("print", b"\xff\x01\x1b\n", "garbage", "It sent: ???"),
        pytest.param("print", "[" * 30_000 + "\n", "garbage", "It sent: [[[", id="brackets"),
        ("reply", "", "garbage", "at least one action"),
        ("reply", '{"type": "dance"}', "illegal", "dance"),
        ("reply", '{"type": "take"}, {"type": "take"}', "illegal", "one action"),
        ("reply", '{"type": "layoff", "card": "3S", "onto": 0}', "illegal", "Rule: First take"),
        ("grow", 600, "memory", "a bot may have 512 MB"),
        ("abort", "memory allocation of 999999999 bytes failed\n", "memory", "999999999"),
    ],
)
def test_a_fault_is_of_the_same_kind_as_in_python(twin, deed, argument, kind, told):
    bot = twin("act", deed, argument)
    limits = HASTY if kind == "timeout" else Limits()
    with contextlib.closing(bot.program(limits)) as player:
        player.start(0, Rules(), 1)
        with pytest.raises(BotFault) as raised:
            player.act(VIEW, [])
    assert raised.value.kind == kind
    assert told in raised.value.report


def test_a_crash_forfeits_one_match_and_the_record_holds_none_of_its_words(twin, either_sandbox):
    bot = twin("even-act", "abort", "SECRET")
    spoilt, clean = play_series(bot, RANDOM, 2, rules=ONE_DEAL)
    assert (spoilt.fault.kind, spoilt.winner, clean.fault) == ("crash", 1, None)
    assert "SECRET" in spoilt.fault.report and "!do_deed" in spoilt.fault.report
    assert "SECRET" not in json.dumps(spoilt.record)


@pytest.mark.parametrize(
    ("deed", "argument", "kind", "told"),
    [
        ("exit", 0, "crash", "ended without answering"),
        ("sleep", 20_000, "timeout", "to start"),
        pytest.param("print", "ready\n" * 15_000, "garbage", '{"ready": true}', id="flood"),
    ],
)
def test_a_bot_that_does_not_start_forfeits(twin, deed, argument, kind, told):
    played = play(twin("load", deed, argument), Limits(start_seconds=0.5))
    assert (played.fault.kind, played.winner) == (kind, 1)
    assert told in played.fault.report


@pytest.mark.parametrize("gauge", [PsutilGauge, Gauge])
def test_a_bot_that_only_waits_runs_out_of_time_on_other_systems_too(twin, gauge, monkeypatch):
    monkeypatch.setattr("bots.runner.stopwatch.gauge_for", gauge)
    monkeypatch.setattr(psutil.Process, "status", lambda process: psutil.STATUS_RUNNING)  # as Windows says
    monkeypatch.setattr(sandbox, "status", lambda: sandbox.Status(False, "no Landlock"))
    assert play(twin("act", "sleep", 20_000), HASTY).fault.kind == "timeout"


def test_the_bank_runs_down_and_is_full_again_for_the_next_match(twin):
    limits = Limits(move_seconds=0.02, bank_seconds=5)
    for played in play_series(twin("act", "bank", 80), RANDOM, 2, rules=ONE_DEAL, limits=limits):
        first, second = map(int, played.logs[played.sides.index(0)].split())
        assert first == 5020
        assert second <= 5000


def test_moves_that_are_each_within_the_bank_can_use_it_up(twin):
    played = play(twin("act", "spin", 120), HASTY)
    assert played.fault.kind == "timeout"
    assert played.decisions[0] > 1


@pytest.mark.parametrize(("when", "is_counted"), [("load", False), ("second-start", True)])
def test_getting_ready_for_each_match_counts_in_its_time_and_loading_does_not(twin, when, is_counted):
    with contextlib.closing(twin(when, "spin", 200).program(Limits())) as player:
        seconds = 0
        for _ in range(2):
            player.start(0, Rules(), 1)
            seconds += player.seconds
    assert (seconds > 0.15) == is_counted


def test_it_hears_the_end(twin):
    with contextlib.closing(twin("end", "log", "the end").program(Limits())) as player:
        player.start(0, Rules(), 1)
        player.end([1, 2], 0)
        player.let_leave()
    assert player.take_log() == "the end"


def test_time_in_which_the_machine_does_not_run_it_is_not_charged(twin):
    waits = []

    def hold_it_up():
        for child in sandboxes_among(psutil.Process().children()):
            waits.append(child)
            child.send_signal(signal.SIGSTOP if len(waits) < 50 else signal.SIGCONT)

    # 50 ticks average 1 s.
    with contextlib.closing(twin().program(HASTY, hold_it_up)) as player:
        player.start(0, Rules(), 1)
        assert len(waits) >= 50
        assert player._process.seconds < 0.7


def test_a_bot_that_computes_between_its_turns_is_frozen_and_then_forfeits(twin):
    with contextlib.closing(twin("ready", "spin", 20_000).program(HASTY)) as player:
        player.start(0, Rules(), 1)
        process = own_sandbox()
        wait_for(lambda: player.watch() or process.status() == psutil.STATUS_STOPPED, "it to be frozen")
        with pytest.raises(BotFault, match=r"(?s)ran out of time.*!spin"):
            player.act(VIEW, [])


def test_a_flooded_log_keeps_its_beginning_and_end(twin):
    log = play(twin("act", "flood", 2), Limits(log_bytes=4096)).logs[0]
    assert len(log) < 4500
    assert "first" in log[:100] and "unreachable" in log[-100:] and "bytes left out" in log


def test_a_bot_killed_from_outside_is_our_fault(twin):
    with contextlib.closing(twin().program(Limits())) as player:
        player.start(0, Rules(), 1)
        own_sandbox().kill()
        with pytest.raises(PlatformFault, match="killed from outside"):
            player.act(VIEW, [])


@pytest.mark.parametrize("way", ["absolute", "dots", "link", "own"])
def test_files_are_out_of_reach(twin, either_sandbox, tmp_path, way):
    """A file outside stands for an opponent's, the site's, or another process's under /proc."""
    canary = tmp_path / "canary"
    canary.write_text("yellow")
    path = {"absolute": str(canary), "dots": f"../{tmp_path.name}/canary", "link": "link", "own": "weights"}[
        way
    ]
    bot = twin("load", "files", path)
    (bot.folder / "link").symlink_to(canary)
    (bot.folder / "weights").write_text("heavy")
    assert (bot.folder / path).exists()
    before = canary.stat()
    lines = play(bot).logs[0].splitlines()
    assert len(lines) == 12
    assert [line for line in lines if "refused" not in line] == (["read DONE"] if way == "own" else [])
    assert (canary.read_text(), canary.stat().st_mtime) == ("yellow", before.st_mtime)
    assert (bot.folder / "weights").read_text() == "heavy"
    assert sorted(os.listdir(bot.folder)) == ["bot.wasm", "deed", "link", "weights"]


def test_it_has_no_environment_socket_or_signal_and_only_its_pipes_and_folder(
    twin, either_sandbox, monkeypatch
):
    monkeypatch.setenv("LD_LIBRARY_PATH", os.environ.get("LD_LIBRARY_PATH") or "/nowhere")
    played = play(twin("load", "look"))
    assert played.logs[0].splitlines() == ["0", "0", "1", "2", "3", "signal refused", "list DONE"]


def test_wasmtime_itself_is_confined_where_the_system_allows(twin):
    require_sandbox()
    with contextlib.closing(twin().program(Limits())) as player:
        player.start(0, Rules(), 1)
        process = own_sandbox()
        for thread in process.threads():
            with open(f"/proc/{process.pid}/task/{thread.id}/status") as status:
                assert "Seccomp:\t2\n" in status


WORKER = """
import pathlib, sys
from bots import sandbox
from bots.runner import Limits, Sandboxed
from engine import Rules
if sys.argv[2] == "False":
    sandbox.status = lambda: sandbox.Status(False)
player = Sandboxed("twin", pathlib.Path(sys.argv[1]), "bot.wasm").program(Limits())
player.start(0, Rules(), 1)
print(flush=True)
input()
"""


def test_it_ends_with_its_worker(twin, either_sandbox):
    command = [
        sys.executable,
        "-c",
        WORKER,
        twin("ready", "sleep", 60_000).folder,
        str(sandbox.status().holds),
    ]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdout.readline()
        [bot] = sandboxes_among(psutil.Process(worker.pid).children())
        worker.kill()
    wait_for(lambda: not is_alive(bot), "the bot to end", timeout=20)
