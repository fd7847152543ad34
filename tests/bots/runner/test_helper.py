"""The slips that authors make with `engine.botkit`."""

import pytest

from bots.runner import BuiltIn, play_match
from tests.support.small_bots import ONE_DEAL

SOURCE = """\
import logging, sys
from engine import *
from engine.botkit import Player, run
{top}

class Mine(Player):
    def draw(self, view):
        logging.warning("drawing")
        return {draw}

    def play(self, view):
        return {play}

run({player})
"""
SOUND = {"top": "", "draw": "TAKE", "play": "[Discard(view.hand[0])]", "player": "Mine"}


def play(upload, **changes):
    bot = upload(SOURCE.format(**SOUND | changes))
    return play_match([bot, *[BuiltIn("random")] * 3], rules=ONE_DEAL)


@pytest.mark.parametrize(
    ("top", "logged"),
    [
        ("logging.basicConfig(stream=sys.stdout)", "drawing"),
        ("sys.stdout = sys.stderr", "drawing"),
        ("print('Loading {weights}...', end='')", "Loading {weights}..."),
    ],
)
def test_whatever_is_printed_goes_to_the_log(upload, top, logged):
    played = play(upload, top=top)
    assert played.fault is None
    assert logged in played.logs[0]


@pytest.mark.parametrize(
    ("slip", "kind", "told"),
    [
        ({"player": "Mine()"}, "crash", "run(Mine)"),
        ({"draw": "[TAKE]"}, "crash", "draw() must return TAKE or PUSH"),
        ({"play": "Discard(view.hand[0])"}, "crash", "play() must return a list"),
        ({"play": "[view.hand[0]]"}, "crash", "play() must return a list"),
        ({"play": "[]"}, "crash", "play() must return a list"),
        ({"play": "[LayOff(view.hand[0], 0)]"}, "illegal", "Rule: You must open first"),
    ],
)
def test_a_slip_is_named(upload, slip, kind, told):
    fault = play(upload, **slip).fault
    assert fault.kind == kind
    assert told in fault.report
