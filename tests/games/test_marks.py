"""What a mark says: a cause that is true of its match, in words."""

from dataclasses import replace

import pytest

from engine import PUSH, TAKE, Discard, Lay, LayOff, Open
from engine.coach import Cause, Mistake
from engine.coach.causes import cause_of
from engine.coach.decisions import decisions_in
from games import marks
from tests.support.positions import meld, position

NAMES = ["Ann", "Bo", "Cy", "Di"]
SEVENS, NINES = meld("7: 7H 7S 7C"), meld("9: 9C 9D 9H")
BO_OPENS = Open((NINES, meld("8: 8C 8D 8H")))
BO_LACKS_A_NINE = ["9C 9D 8C 8D 8H 3S 4H", "JC JD", "KC KD"]


def shut(hand, upcard=None, **more):
    return position(hand, opened=False, phase="draw" if upcard else "play", upcard=upcard, **more)


def opened(hand, upcard=None, bo="9C 9D", **more):
    phase = "draw" if upcard else "play"
    deal = position(hand, "7: 7H 7S 7C", phase=phase, upcard=upcard, others=[bo, "8C 8D", "KC KD"], **more)
    return replace(deal, opened=(True, True, False, False))


def told(deal, actions, better):
    """The mark on the first decision, when these actions are played from this position."""
    frames = [(deal, None, [])]
    for action in actions:
        deal, events = deal.apply(action)
        frames.append((deal, action, events))
    decision = next(decisions_in(frames, [0]))
    mistake = Mistake(0, decision.view, decision.played, better, 20, 5, *cause_of(frames, decision, better))
    mark = marks.in_words(mistake.to_json(), NAMES)
    return f"{mark['why']} {mark['advice']}"


D = Discard
CASES = [
    (
        shut("9H 4S 5D", others=BO_LACKS_A_NINE),
        [D("9H"), TAKE, BO_OPENS, D("3S")],
        [D("4S")],
        "This discard let Bo open. Better: discard the four of spades.",
    ),
    (
        shut("9H 4S 5D", others=["9C 9D 9S 8C 8D 8H 3S 4H", "JC JD", "KC KD"]),
        [D("9H"), TAKE, BO_OPENS, D("3S")],
        [D("4S")],
        "Bo took that card and played it at once.",  # who could have opened without it
    ),
    (shut("9H 4S 5D"), [D("9H"), PUSH], [D("4S")], "That card was more useful than the four of spades."),
    (opened("9H 4S 5D"), [D("9H"), TAKE, Lay(NINES)], [D("4S")], "This discard let Bo go out."),
    (shut("JK 4S 5D"), [D("JK"), TAKE], [D("4S")], "This discard gave Bo a wild card."),
    (shut("JK 4S 5D"), [D("JK"), PUSH], [D("4S")], "That card is wild, so it fits anywhere."),
    (shut("4H 4S 5D 5C KD"), [D("4H")], [D("KD")], "That card was needed for two sets of 3."),
    (
        shut("7H 7S 7C 9C 9D 9H 4S 5D"),
        [D("4S")],
        [Open((SEVENS, NINES)), D("4S")],
        "The hand already held two sets of 3. Better: open, and discard the four of spades.",
    ),
    (
        opened("7D 4S"),
        [D("4S")],
        [LayOff("7D", 0), D("4S")],
        "There was a way to play the whole hand. Better: go out.",
    ),
    (
        opened("7D 4S", bo="7D"),
        [D("4S"), TAKE, LayOff("7D", 0), D("4S")],
        [LayOff("7D", 0), D("4S")],
        "The whole hand could be played. Bo went out instead.",
    ),
    (opened("7D 4S 5D"), [D("7D")], [LayOff("7D", 0), D("4S")], "That card fitted a meld on the table."),
    (
        opened("7D 4S 5D"),
        [D("4S")],
        [LayOff("7D", 0), D("4S")],
        "1 more card could have gone on the table. Better: play 1 card, and discard the four of spades.",
    ),
    (
        opened("JK 4S 5D", bo="7D"),
        [D("4S"), TAKE, LayOff("7D", 0), D("4S")],
        [LayOff("JK", 0), D("4S")],
        "Cards that could be played stayed in hand, and it ended with 25 points.",
    ),
    (
        opened("JK 4S 5D"),
        [LayOff("JK", 0), D("4S")],
        [D("4S")],
        "This spent a wild card that was worth keeping. Better: play nothing yet, and discard the four of spades.",
    ),
    (
        opened("AS 4S 5D", bo="7D"),
        [D("4S"), TAKE, LayOff("7D", 0), D("4S")],
        [D("AS")],
        "The ace of spades stayed in hand, and cost 15 points at the end.",
    ),
    (opened("4S", "7D"), [PUSH], [TAKE], "With that card there was a way to go out. Better: take it."),
    (opened("4S 9H", "7D"), [PUSH], [TAKE], "That card fitted a meld on the table."),
    (shut("4H 4S 4D 5C 5D KD QH", "5H"), [PUSH], [TAKE], "That card would have made two sets of 3"),
    (shut("4H 4S 5C 6D KD", "4D"), [PUSH], [TAKE], "That card was a step toward two sets of 3."),
    (shut("4H 5C", "2D"), [PUSH], [TAKE], "This push gave Bo a wild card."),
    (
        shut("4H 5C", "9H", others=BO_LACKS_A_NINE),
        [PUSH, D("4H"), TAKE, BO_OPENS, D("3S")],
        [TAKE],
        "This push let Bo open.",
    ),
    (shut("4H 5C", "KH"), [TAKE, D("KH")], [PUSH], "That card was thrown straight back."),
    (
        opened("4H 5C", "KH", bo="7D"),
        [TAKE, D("4H"), TAKE, LayOff("7D", 0), D("4H")],
        [PUSH],
        "Bo went out next. A push would have added two cards to that hand. Better: push it.",
    ),
]


@pytest.mark.parametrize("deal, actions, better, words", CASES, ids=[case[-1][:40] for case in CASES])
def test_a_mark_tells_what_was_true_of_its_match(deal, actions, better, words):
    assert told(deal, actions, better).startswith(words)


def test_each_cause_has_its_sentence():
    assert set(marks.WHY) == set(Cause)
