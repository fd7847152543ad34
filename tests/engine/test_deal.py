"""The rules of dealing, of a turn and of scoring, a sentence at a time."""

import random
from collections import Counter

import pytest

from engine import (
    PACK,
    PUSH,
    TAKE,
    Deal,
    Discard,
    Illegal,
    Lay,
    LayOff,
    Malformed,
    Match,
    Rules,
    points,
    seen_by,
)
from engine.match import shuffled
from engine.scoring import check_card
from tests.support.positions import meld, position, stacked


def stall(match, deck=None):
    match.start_deal(deck or shuffled(random.Random(1)))
    while not match.deal.end:
        card = match.deal.upcard
        match.apply(TAKE)
        match.apply(Discard(card))


def test_the_pack():
    counts = Counter(PACK)
    assert (len(PACK), counts.pop("JK"), len(counts), set(counts.values())) == (108, 4, 52, {2})
    assert [points([card]) for card in "JK 2H AS KS QS JS TS 9S 3S".split()] == [
        20,
        20,
        15,
        10,
        10,
        10,
        10,
        5,
        5,
    ]


def test_five_deals_each_with_its_cards_and_contract_and_the_deal_passing_left():
    match, seen = Match(first_dealer=2), []
    while not match.is_over:
        stall(match)
        seen.append((match.deal.dealer, len(match.deal.hands[0]), match.deal.contract))
    assert seen == [
        (2, 6, (("set", 3), ("set", 3))),
        (3, 7, (("set", 3), ("run", 4))),
        (0, 8, (("run", 4), ("run", 4))),
        (1, 9, (("set", 3), ("set", 3), ("set", 3))),
        (2, 10, (("run", 5), ("run", 5))),
    ]
    assert match.totals[match.winner] < match.totals[1 - match.winner]
    with pytest.raises(Illegal, match="match is over"):
        match.start_deal(PACK)


def test_cards_go_out_one_at_a_time_from_the_dealers_left_who_starts():
    deal, _ = Deal.start(PACK, dealer=1)
    assert (deal.hands[2], deal.hands[1]) == (PACK[0:24:4], PACK[3:24:4])
    assert (deal.turn, deal.upcard, deal.stock) == (2, PACK[24], PACK[25:])


def test_a_wild_first_upcard_goes_unseen_to_the_bottom():
    deal, events = Deal.start(stacked([""] * 4, "JK 2S 9H"), dealer=3)
    assert (deal.upcard, deal.stock[-2:], len(deal.stock)) == ("9H", ("JK", "2S"), 83)
    assert "JK" not in str(seen_by(None, events))


def test_a_deck_is_the_whole_pack():
    with pytest.raises(Malformed):
        Deal.start((*PACK[:-1], "7H"), dealer=0)


def test_taking_and_discarding_the_same_card_or_a_wild():
    taken, _ = position("JK 4S", phase="draw", upcard="7H").apply(TAKE)
    assert (taken.hands[0], taken.upcard, len(taken.stock)) == (("JK", "4S", "7H"), None, 5)
    for card in ("7H", "JK"):
        after, _ = taken.apply(Discard(card))
        assert (after.upcard, after.turn, after.phase) == (card, 1, "draw")


def test_a_push_gives_two_cards_to_the_left_and_only_the_receiver_sees_the_hidden_one():
    after, events = position("4S", phase="draw", upcard="7H", stock="QS QH QD").apply(PUSH)
    assert (after.hands[:2], after.upcard, after.stock) == (
        (("4S", "QH"), ("9C", "9D", "7H", "QS")),
        None,
        ("QD",),
    )
    public = {"type": "push", "seat": 0, "to": 1, "card": "7H"}
    assert [seen_by(seat, events)[0] for seat in (0, 1, 2, 3, None)] == [
        {**public, "drawn": "QH"},
        {**public, "hidden": "QS"},
        *[public] * 3,
    ]


def test_a_turn_has_one_draw_and_it_comes_first():
    with pytest.raises(Illegal, match="First take"):
        position("4S", phase="draw", upcard="7H").apply(Discard("4S"))
    for draw in (TAKE, PUSH):
        with pytest.raises(Illegal, match="drawn already"):
            position("4S").apply(draw)


@pytest.mark.parametrize(
    ("hand", "action"),
    [("7D", Discard("7D")), ("7D", LayOff("7D", 0)), ("4S 5S 6S", Lay(meld("4S: 4S 5S 6S")))],
)
def test_going_out_scores_only_against_the_other_team(hand, action):
    after, events = position(hand, "7: 7H 7S 7C").apply(action)
    assert (after.end, after.points, events[-1]["seat"]) == ("out", (0, 30), 0)
    with pytest.raises(Illegal, match="over"):
        after.apply(TAKE)


def test_a_push_with_one_card_left_ends_the_deal_and_both_cards_count_on_the_left():
    deal = position("4S", phase="draw", upcard="AH", stock="JK")
    after, _ = deal.apply(PUSH)
    assert (after.end, after.hands[0], after.points) == ("stock", ("4S",), (15, 65))
    assert deal.apply(TAKE)[0].end is None


def test_twenty_turns_of_take_and_discard_stall_the_deal_and_both_teams_score():
    match = Match()
    stall(match)
    assert len(match.record("abcd")["deals"][0]["actions"]) == 40
    assert match.deal.end == "stalled" and all(match.deal.points)


@pytest.mark.parametrize("turn", [[PUSH, Discard("4S")], [TAKE, LayOff("7D", 0), Discard("4S")]])
def test_a_push_or_a_play_starts_the_count_again(turn):
    deal = position("4S 7D KS", "7: 7H 7S 7C", phase="draw", upcard="AH")
    deal.quiet_turns = 19
    for action in turn:
        deal, _ = deal.apply(action)
    assert (deal.end, deal.quiet_turns) == (None, 0)


EVEN = stacked(["3C 4C 5C 6C 7C 8C", "3D 4D 5D 6D 7D 8D", "3H 4H 5H 6H 7H 8H", "3S 4S 5S 6S 7S 8S"], "KS")


def test_equal_totals_draw_unless_a_winner_is_needed():
    drawn, knockout = Match(Rules(deals=(1,)), 3), Match(Rules(deals=(1,)), 3, tie_break=True)
    for match in (drawn, knockout):
        stall(match, EVEN)
    assert (drawn.is_over, drawn.winner, knockout.is_over) == (True, None, False)
    stall(knockout)
    assert (knockout.is_over, knockout.deal.dealer) == (True, 0)
    assert [deal["contract"] for deal in knockout.record("abcd")["deals"]] == [1, 1]


def test_a_shorter_match_keeps_each_contracts_hand_size():
    match = Match(Rules.from_json({"deals": [3, 5]}))
    stall(match)
    assert len(match.deal.hands[0]) == 8
    stall(match)
    assert (len(match.deal.hands[0]), match.is_over) == (10, True)


@pytest.mark.parametrize(
    "rules",
    [
        [],
        {"jokers": 2},
        {"deals": []},
        {"deals": [6]},
        {"deals": [True]},
        {"deals": [[]]},
        {"all_wild_melds": 1},
    ],
)
def test_wrong_house_rules_are_refused(rules):
    with pytest.raises(Malformed):
        Rules.from_json(rules)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ([[0, -10]], "negative"),
        ([[0, 42]], "multiple of 5"),
        ([[0, 0]], "both cannot score 0"),
        ([[0, 5]], "5 is too few"),
        ([[500, 465]], "960"),
        ([[0, True]], "whole numbers"),
        ([], "the card has 0"),
        ([[20, 20]], "another deal"),
        ([[0, 20], [30, 0]], "decided after deal 1"),
    ],
)
def test_impossible_score_cards(card, words):
    with pytest.raises((Illegal, Malformed), match=words):
        check_card(card, Rules(deals=(1,)), tie_break=True)
