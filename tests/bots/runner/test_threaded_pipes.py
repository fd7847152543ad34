"""The pipes that Windows gets, run here by hiding `poll`."""

import threading

import pytest

from bots.runner import BuiltIn, Limits, play_match
from bots.runner.entrants import Script
from tests.support.server import wait_for
from tests.support.small_bots import NO_EARLY_RUNS, ONE_DEAL, small_bot


@pytest.mark.parametrize(
    ("deed", "kind", "words"),
    [
        ("log('x' * 20_000)", None, ""),
        ("log('x' * 200_000); 1 / 0", "crash", "ZeroDivisionError"),
        ("time.sleep(60)", "timeout", "ran out of time"),
        ("while True: print('x' * 1000, end='')", "garbage", "more than 65,536 bytes"),
    ],
)
def test_a_bot_is_judged_as_elsewhere_and_no_thread_is_left(deed, kind, words, tmp_path, monkeypatch):
    monkeypatch.setattr("core.system.pipes.select", None)
    monkeypatch.setattr("bots.runner.referee.shuffled", lambda chance: NO_EARLY_RUNS)
    (tmp_path / "bot.py").write_text(small_bot(on_act=deed))
    before = set(threading.enumerate())
    limits = Limits(move_seconds=0.2, bank_seconds=0.1 if kind == "timeout" else 30)
    played = play_match([Script("mine", tmp_path / "bot.py"), *[BuiltIn("random")] * 3], ONE_DEAL, limits)
    assert (played.fault and played.fault.kind) == kind
    assert words in played.fault.report if kind else "xxx" in played.logs[0]
    wait_for(lambda: set(threading.enumerate()) <= before, "its threads to end", timeout=10)
