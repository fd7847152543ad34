"""Bots that crash, stall or talk nonsense. Every loop and flood here ends by itself."""

import contextlib
import json
import os
import signal

import psutil
import pytest

from bots.runner import BuiltIn, Limits, PlatformFault, play_match, play_series
from bots.runner.referee import Referee
from tests.support.small_bots import ONE_DEAL

RANDOM = BuiltIn("random")
HASTY = Limits(move_seconds=0.05, bank_seconds=0.15)
SPIN = "end = time.process_time() + {}\nwhile time.process_time() < end: pass"


def play(bot, limits=Limits(), **options):  # noqa: B008
    return play_match([RANDOM, bot, RANDOM, RANDOM], rules=ONE_DEAL, limits=limits, **options)


@pytest.mark.parametrize(
    ("deed", "kind", "told"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("sys.exit(3)", "crash", "exit status 3"),
        ("import ctypes; ctypes.string_at(0)", "crash", "Segmentation fault"),
        (SPIN.format(20), "timeout", "in on_act"),
        ("time.sleep(20)", "timeout", "time.sleep(20)"),
        ("for _ in range(2000): log('chatter'); time.sleep(0.01)", "timeout", "ran out of time"),
        ("os.write(1, b'{'); time.sleep(20)", "timeout", "newline"),
        ("for _ in range(1000): os.write(1, b'x' * 10_000)", "garbage", "more than 65,536 bytes"),
        ("print('hello')", "garbage", "It sent: hello"),
        ("os.write(1, b'\\xff\\x00\\x1b\\n')", "garbage", "It sent: ???"),
        ("print('[' * 30_000)", "garbage", "It sent: [[["),
        ("print('{\"actions\": []}')", "garbage", "at least one action"),
        ("return [{'type': 'dance'}]", "illegal", "dance"),
        ("return [{'type': 'take'}, {'type': 'discard', 'card': view['hand'][0]}]", "illegal", "one action"),
    ],
)
def test_a_fault_forfeits_and_the_series_goes_on(upload, deed, kind, told):
    # It misbehaves on one side only, so the second match shows that the runner is none the worse.
    bot = upload(on_start="global seat; seat = message['seat']", on_act=f"if seat % 2: return\n{deed}")
    first, second = play_series(
        bot, RANDOM, 2, rules=ONE_DEAL, limits=HASTY if kind == "timeout" else Limits()
    )
    spoilt, clean = (first, second) if first.sides[0] == 0 else (second, first)
    assert (spoilt.fault.kind, spoilt.fault.seat % 2, spoilt.winner) == (kind, 0, 1)
    assert told in spoilt.fault.report
    assert spoilt.record["stopped"] == {
        "reason": "forfeit",
        "seat": spoilt.fault.seat,
        "detail": spoilt.fault.summary,
    }
    assert clean.fault is None


def test_an_illegal_action_is_reported_with_the_position_and_the_rule(upload):
    cheat = """
        if view["phase"] == "play":
            log(json.dumps(view["hand"]))
            return [{"type": "layoff", "card": view["hand"][0], "onto": 0, "end": "low"}]
    """
    played = play(upload(on_act=cheat))
    assert played.fault.kind == "illegal"
    assert '"type": "layoff"' in played.fault.report
    assert played.logs[1].strip() in played.fault.report
    assert "open" in played.fault.report.partition("Rule:")[2].splitlines()[0]


@pytest.mark.parametrize(
    "deed", ["raise ValueError('SECRET')", "print('SECRET')", "return [{'type': 'SECRET'}]"]
)
def test_the_public_record_holds_none_of_the_bot_s_words(upload, deed):
    played = play(upload(on_act=deed))
    assert "SECRET" in played.fault.report
    assert "SECRET" not in json.dumps(played.record)


@pytest.mark.parametrize(
    ("source", "kind", "told"),
    [
        ("def broken(:", "crash", "SyntaxError"),
        ("pass", "crash", "must call run(YourPlayer)"),
        ("import scipy", "crash", "can import the standard library, NumPy, engine and its own files"),
        ("open('weights.json')", "crash", "Upload the whole folder"),
        ("open('debug.log', 'w')", "crash", "cannot write a file"),
        ("import threading; threading.Thread(target=int).start()", "crash", "has one thread"),
        ("import time; time.sleep(20)", "timeout", "to start"),
        ("for _ in range(100_000): print('ready')", "garbage", '{"ready": true}'),
    ],
)
def test_a_bot_that_does_not_start_forfeits(upload, source, kind, told):
    played = play(upload(source), Limits(start_seconds=1))
    assert (played.fault.kind, played.winner) == (kind, 0)
    assert told in played.fault.report


def test_the_bank_runs_down_and_is_full_again_for_the_next_match(upload):
    bot = upload(
        on_act=f"if asked < 3: log(message['time_left_ms'])\nif asked > 1: return\n{SPIN.format(0.1)}"
    )
    limits = Limits(move_seconds=0.05, bank_seconds=5)
    for played in play_series(bot, bot, 2, rules=ONE_DEAL, limits=limits):
        first, second = map(int, played.logs[0].split())
        assert first == 5050
        assert second <= 5000
        assert played.seconds[0] >= 0.1


def test_getting_ready_for_each_match_counts_in_its_time_and_loading_does_not(upload):
    bot = upload(on_load=SPIN.format(0.3), on_start=SPIN.format(0.2))
    first, second = play_series(bot, RANDOM, 2, rules=ONE_DEAL)
    assert first.seconds[0] < 0.2 <= second.seconds[1]


def test_a_seat_hears_the_end_only_of_a_match_that_it_started(upload):
    quitter = upload(on_start="if matches == 2: print('x' * 70_000)")
    steady = upload(on_start="log('start')", on_end="log('end')")
    with Referee([quitter, steady, RANDOM, RANDOM], Limits()) as referee:
        played = [referee.play(ONE_DEAL) for _ in range(3)]
    assert [bool(one.fault) for one in played] == [False, True, False]
    assert "".join(one.logs[1] for one in played).split()[:3] == ["start", "end", "start"]


def test_moves_that_are_each_within_the_bank_can_use_it_up(upload):
    bot = upload(on_act=SPIN.format(0.12))
    played = play_match([bot] * 4, rules=ONE_DEAL, limits=HASTY)
    assert played.fault.kind == "timeout"
    assert played.decisions[played.fault.seat] > 1


def test_time_in_which_the_machine_does_not_run_it_is_not_charged(upload):
    bot = upload(on_load="log(os.getpid())")
    before = set(psutil.Process().children())
    waits = []

    def hold_it_up():
        [child] = set(psutil.Process().children()) - before
        waits.append(child)
        child.send_signal(signal.SIGSTOP if len(waits) < 80 else signal.SIGCONT)

    # 80 ticks average 1.6 s, and it has 1 s to start.
    assert play(bot, Limits(start_seconds=1), pulse=hold_it_up).fault is None
    assert len(waits) > 80


def test_a_flooded_log_keeps_its_beginning_and_end(upload):
    flood = "log('first')\nfor _ in range(500): log('x' * 10_000)\nraise ValueError('last')"
    played = play(upload(on_act=flood), Limits(log_bytes=4096))
    log = played.logs[1]
    assert len(log) <= 4096
    assert log.startswith("first") and log.endswith("ValueError: last\n") and "bytes left out" in log


def test_a_bot_killed_from_outside_is_our_fault(upload):
    bot = upload(on_load="log(os.getpid())")
    with contextlib.closing(play_series(bot, RANDOM, 2, rules=ONE_DEAL)) as series:
        first = next(series)
        os.kill(int(first.logs[first.sides.index(0)]), signal.SIGKILL)
        with pytest.raises(PlatformFault, match="killed from outside"):
            next(series)
