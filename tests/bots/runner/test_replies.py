import json

import pytest

from bots.runner.faults import BotFault
from bots.runner.replies import checked_actions
from engine import LayOff
from tests.support.positions import position

SEVEN = {"type": "layoff", "card": "7D", "onto": 0}


def discard(card):
    return {"type": "discard", "card": card}


@pytest.mark.parametrize("extra", [discard("7D"), {"type": "discard"}, None])
def test_what_follows_going_out_is_dropped(extra):
    view = position("7D", "7: 7H 7S 7C").view(0)
    assert checked_actions(view, [SEVEN, extra]) == [LayOff("7D", 0)]


@pytest.mark.parametrize(
    ("wrong", "rule"),
    [(discard("7D"), "hold"), ({"type": "take"}, "drawn already"), ({"type": "discard"}, "not a card")],
)
def test_a_fault_shows_the_one_wrong_action_and_the_position_just_before_it(wrong, rule):
    view = position("7D KS", "7: 7H 7S 7C").view(0)
    with pytest.raises(BotFault) as caught:
        checked_actions(view, [SEVEN, wrong])
    told = dict(line.split(": ", 1) for line in str(caught.value).splitlines()[1:])
    assert rule in told["Rule"]
    assert (json.loads(told["Action"]), json.loads(told["Position"])["hand"]) == (wrong, ["KS"])


def test_a_bot_cannot_go_on_into_the_next_seat_s_turn():
    with pytest.raises(BotFault, match="A discard ends the turn"):
        checked_actions(position("7D KS").view(0), [discard("KS"), {"type": "take"}])
