"""A bot at a table with people, where its turns are far apart."""

import time

import psutil
import pytest

from bots.runner import Limits
from bots.runner.faults import BotFault
from engine import Deal, Rules
from tests.support.server import wait_for
from tests.support.small_bots import NO_EARLY_RUNS
from tests.support.uploads import sandboxes_among

SHORT = Limits(move_seconds=0.2, bank_seconds=0.1)
VIEW = Deal.start(NO_EARLY_RUNS, 3, Rules(), 1, (0, 0))[0].view(0)
SPINS_ONCE_READY = "input()\nprint('{\"ready\": true}')\nwhile True: pass"


@pytest.fixture
def started(upload):
    players = []

    def start(source=None):
        players.append(upload(source).program(SHORT))
        players[-1].start(0, Rules(), 1)
        return players[-1]

    yield start
    for player in players:
        player.close()


def test_waiting_for_its_turn_costs_a_bot_nothing(started):
    player = started()
    time.sleep(0.5)
    player.watch()
    assert player.act(VIEW, [])
    assert player.bank == SHORT.bank_seconds


def test_a_bot_that_computes_its_time_away_is_frozen_and_then_forfeits(started):
    player = started(SPINS_ONCE_READY)
    [process] = sandboxes_among(psutil.Process().children())
    wait_for(lambda: player.watch() or process.status() == psutil.STATUS_STOPPED, "it to be frozen")
    with pytest.raises(BotFault, match=r"(?s)ran out of time.*line 3"):
        player.act(VIEW, [])
