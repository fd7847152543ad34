"""Steps reach every play, and never lead to a dead end."""

import random
from dataclasses import replace

import pytest

from engine import PACK, Illegal, Lay, Open, Swap, set_of
from engine.policy import STEPS, Draft, steps_for
from engine.search import legal_actions
from tests.engine.test_finder import ALL_RULES, crowded_hand
from tests.support.positions import meld, position

TABLE = ["AH: AH JK 3H 2C", "9: 9S JK 2D", "JS: JS 2S KS AS", "5: 5C 5D 5H JK", "2D: 2H 3D 4D"]


def outcome(view):
    """A position, but for the order of cards that means nothing."""
    melds = [set_of(one.rank, sorted(one.cards)) if one.kind == "set" else one for one in view.melds]
    return tuple(sorted(view.hand)), tuple(sorted(melds))


def actions_from(draft):
    if not isinstance(draft, Draft):
        return [draft]
    assert draft.steps, draft
    return [action for step in draft.steps for action in actions_from(draft.then(step))]


def assert_reaches_just_what_is_legal(deal):
    view = deal.view(0)
    reached, legal = (
        {outcome(deal.apply(action)[0].view(0)) for action in actions}
        for actions in (actions_from(Draft(view)), legal_actions(view))
    )
    assert reached == legal, view.hand


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_path_of_an_open_hand(rules):
    for hand in ["2H 4H 9S", "9C 9C 9H QS", "5S 2D 6S", "JK 2S 2D", "KD"]:
        assert_reaches_just_what_is_legal(replace(position(hand, *TABLE), rules=rules))


@pytest.mark.parametrize(
    ("hand", "number"),
    [
        ("7H 7H 7S 7C 9C JK 2C", 1),
        ("7H 7H JK JK JK 2S", 1),
        ("7H 7S 7C 5H 6H 8H JK 2H", 2),
        ("AH AH 3H 3H 4H 4H 2H JK", 3),
        ("AH 3H 4H JH QH KH JK 9C", 3),
        ("7H 7H 7S 9C 9D KD KS JK JK", 4),
        ("3H 4H 5H 6H 7H 8H 9H TH JK 2H", 5),
    ],
)
def test_every_path_of_an_opening(hand, number):
    for rules in (ALL_RULES[0], ALL_RULES[-1]):
        assert_reaches_just_what_is_legal(replace(position(hand, opened=False, contract=number), rules=rules))


def test_no_dead_end_in_hands_full_of_wilds():
    chance = random.Random(0)
    openings = 0
    for trial in range(60):
        hand = PACK if trial < 5 else crowded_hand(chance, 11)
        deal = position(" ".join(hand), opened=False, contract=trial % 5 + 1)
        deal.rules = ALL_RULES[trial % 4]
        draft = Draft(deal.view(0))
        while isinstance(draft, Draft):
            draft = draft.then(
                chance.choice([one for one in draft.steps if STEPS[one][0] != "discard"] or draft.steps)
            )
        deal.apply(draft)
        openings += isinstance(draft, Open)
    assert openings > 20


def played_by_steps(deal, steps):
    draft = Draft(deal.view(0))
    for step in steps:
        draft = draft.then(step)
        if not isinstance(draft, Draft):
            deal, _ = deal.apply(draft)
            draft = Draft(deal.view(0))
    return deal


@pytest.mark.parametrize(
    ("hand", "number", "action"),
    [
        (
            "7H 7S 7C 7D JK 2C 2S 2D 9H TH QD",
            2,
            Open((meld("6H: 2C 2S 2D 9H TH"), meld("7: JK 7S 7H 7C 7D"))),
        ),
        ("JK 2C 2S 2D KC AC", None, Lay(meld("9C: JK 2C 2S 2D KC AC"))),
        ("9C KD KD KH KS", None, Swap("9C", 1, 2, Lay(meld("K: KD KD KH KS 2D")))),
        ("9C 5C 2S 2H 2S", None, Swap("9C", 1, 1, Lay(meld("5C: 5C 2S 2H 2S JK")))),
    ],
)
def test_long_melds_are_spelt_as_short_ones_and_layoffs(hand, number, action):
    deal = position(hand, *TABLE, opened=number is None, contract=number or 1)
    reached = played_by_steps(deal, steps_for(deal.view(0), [action]))
    assert outcome(reached.view(0)) == outcome(deal.apply(action)[0].view(0))


def test_a_step_that_is_not_offered_is_refused():
    with pytest.raises(Illegal, match="Step 0 is not"):
        Draft(position("7H 8H").view(0)).then(0)
