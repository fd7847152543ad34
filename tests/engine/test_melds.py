"""The rules of melds and of playing to the table, a sentence at a time."""

import pytest

from engine import Discard, Illegal, Lay, LayOff, Open, Swap
from tests.support.positions import meld, position


def lay(text, **rules):
    return position(" ".join([*meld(text).cards, "QD"]), **rules).apply(Lay(meld(text)))[0]


def refused(deal, action, words):
    before = repr(deal)
    with pytest.raises(Illegal, match=words):
        deal.apply(action)
    assert repr(deal) == before


@pytest.mark.parametrize(
    "text",
    [
        "7: 7H 7S 7C",
        "7: 7H 7H 7S",
        "7: 7H 7H 7S 7S 7C 7C 7D 7D JK JK 2C 2D",
        "7: 7H JK 2C",
        "4H: 4H 5H 6H",
        "AH: AH 2H 3H",
        "QH: QH KH AH",
        "AS: AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS",
        "5H: JK 2C 7H",
        "6H: JK 7H 2C",
        "7H: 7H JK 2C",
        "AH: JK 2H JK",
        "4H: 4H 2H 6H",
    ],
)
def test_what_is_a_meld_stays_as_declared(text):
    assert lay(text).melds == (meld(text),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7: 7H 7S", "at least three"),
        ("4H: 4H 5H", "at least three"),
        ("7: 7H 7S 8S", "eight of spades does not belong"),
        ("2: 2H 2S 2C", "no set of twos"),
        ("4H: 4H 5S 6H", "needs the five of hearts"),
        ("4H: 6H 5H 4H", "needs the four of hearts"),
        ("KH: KH AH 2H", "A run cannot turn the corner from king to two"),
        ("AS: AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS JK", "corner"),
        ("7: JK JK 2C", "one natural"),
        ("J: JK JK JK", "one natural"),
        ("AH: JK 2S JK", "one natural"),
        ("3H: 2H JK JK", "one natural"),
    ],
)
def test_what_is_no_meld(text, words):
    with pytest.raises(Illegal, match=words):
        lay(text)


def test_distinct_suit_sets():
    assert lay("7: 7H 7S 7C JK", distinct_suit_sets=True).melds
    for text, words in [("7: 7H 7H 7S", "one suit"), ("7: 7H 7S 7C JK JK", "at most four")]:
        with pytest.raises(Illegal, match=words):
            lay(text, distinct_suit_sets=True)
    deal = position("7H 2C 9S", "7: 7H 7S JK", "8: 8H 8S 8C 8D", distinct_suit_sets=True)
    refused(deal, LayOff("7H", 0), "one suit")
    refused(deal, LayOff("2C", 1), "at most four")
    refused(deal, Swap("7H", 0, 2, LayOff("JK", 1)), "one suit")


def test_all_wild_melds_need_no_natural_but_are_still_no_set_of_twos():
    assert lay("7: JK JK 2C", all_wild_melds=True).melds
    assert lay("5H: JK JK 2C", all_wild_melds=True).melds
    with pytest.raises(Illegal, match="twos"):
        lay("2: 2H 2S 2C", all_wild_melds=True)


@pytest.mark.parametrize(
    ("contract", "melds"),
    [
        (1, ["7: 7H 7S 7C 7D", "8: 8H 8S JK"]),
        (1, ["7: 7H 7S 7C", "7: 7H 7S 7D"]),
        (2, ["4H: 4H 5H 6H 7H 8H", "7: 7H 7S 7C"]),
        (3, ["4H: 4H 5H 6H 7H", "8H: 8H 9H TH JH"]),
        (3, ["4H: 4H 5H 6H 7H", "5H: 5H 6H 7H 8H"]),
        (4, ["7: 7H 7S 7C", "8: 8H 8S JK", "9: 9H 9S 9S"]),
        (5, ["4H: 4H 5H 6H 7H 8H", "TS: TS JS QS KS AS"]),
    ],
)
def test_opening_lays_the_contract_and_opens_only_that_player(contract, melds):
    melds = tuple(map(meld, melds))
    hand = " ".join(card for one in melds for card in one.cards)
    after, _ = position(f"{hand} 3D", opened=False, contract=contract).apply(Open(melds))
    assert (after.melds, after.hands[0], after.opened) == (melds, ("3D",), (True, False, False, False))


@pytest.mark.parametrize(
    ("contract", "melds"),
    [
        (1, []),
        (1, ["7: 7H 7S 7C"]),
        (1, ["7: 7H 7S 7C", "8: 8H 8S JK", "9: 9H 9S 9S"]),
        (2, ["7: 7H 7S 7C", "4H: 4H 5H 6H"]),
        (2, ["7: 7H 7S 7C", "8: 8H 8S 8C 8D"]),
        (5, ["4H: 4H 5H 6H 7H", "9S: 9S TS JS QS KS AS"]),
    ],
)
def test_opening_is_the_whole_contract_at_once(contract, melds):
    melds = tuple(map(meld, melds))
    hand = " ".join(card for one in melds for card in one.cards)
    refused(position(f"{hand} 3D", opened=False, contract=contract), Open(melds), "whole contract")


def test_a_card_serves_once_and_only_if_held():
    melds = (meld("7: 7H 7S 7C"), meld("7: 7H 7S 7D"))
    refused(position("7H 7S 7S 7C 7D 3D", opened=False), Open(melds), "another seven of hearts")
    refused(position("3D"), Discard("4D"), "do not hold the four")
    refused(position("7H 7H 7S 7S 7C 7D 3D"), Open(melds), "opened already")


def test_nothing_else_is_played_before_opening():
    deal = position("7H 8S 8C 8D", "7: 7S 7C JK", "9: 9S 9H 9D", opened=False)
    for play in [Lay(meld("8: 8S 8C 8D")), LayOff("7H", 0), Swap("7H", 0, 2, LayOff("JK", 1))]:
        refused(deal, play, "open first, with two sets of 3")


def test_once_open_a_player_plays_on_in_the_same_turn():
    deal = position("7H 7S 7C 8H 8S 8C 4D 5D 6D 9S KS", "9: 9H 9H 9D", opened=False)
    for play in [
        Open((meld("7: 7H 7S 7C"), meld("8: 8H 8S 8C"))),
        Lay(meld("4D: 4D 5D 6D")),
        LayOff("9S", 0),
    ]:
        deal, _ = deal.apply(play)
    assert (deal.hands[0], deal.melds[0], len(deal.melds)) == (("KS",), meld("9: 9H 9H 9D 9S"), 4)


def test_laying_off_on_a_run():
    deal = position("3H 7H JK 2S AH 9S", "4H: 4H 5H 6H", "QS: QS KS AS", "AC: AC 2C 3C")
    assert deal.apply(LayOff("3H", 0, "low"))[0].melds[0] == meld("3H: 3H 4H 5H 6H")
    assert deal.apply(LayOff("JK", 0, "high"))[0].melds[0] == meld("4H: 4H 5H 6H JK")
    refused(deal, LayOff("3H", 0, "high"), "needs the seven")
    refused(deal, LayOff("7H", 0), "which end")
    refused(deal, LayOff("2S", 1, "high"), "corner")
    refused(deal, LayOff("JK", 2, "low"), "corner")
    refused(deal, LayOff("JK", 3, "low"), "no meld 3")


def test_a_swap_frees_a_wild_for_another_meld():
    deal = position("5H 9S 9H 7D KD", "4H: 4H 2C 6H", "7: 7H JK 7S")
    after, [event] = deal.apply(Swap("5H", 0, 1, LayOff("2C", 1)))
    assert after.melds == (meld("4H: 4H 5H 6H"), meld("7: 7H JK 7S 2C"))
    assert (after.hands[0], event["wild"]) == (("9S", "9H", "7D", "KD"), "2C")
    after, _ = deal.apply(Swap("7D", 1, 1, Lay(meld("9: 9S 9H JK"))))
    assert (after.melds[1:], after.hands[0]) == ((meld("7: 7H 7D 7S"), meld("9: 9S 9H JK")), ("5H", "KD"))


def test_what_is_no_swap():
    deal = position("5H 5S 2D 7D 9S 9H 9C", "4H: 4H 2C 6H", "7: 7H JK 7S")
    refused(deal, Swap("5H", 0, 1, LayOff("2C", 0, "high")), "another meld")
    refused(deal, Swap("5H", 0, 1, LayOff("7D", 1)), "must be played at once")
    refused(deal, Swap("5H", 0, 1, LayOff("2D", 1)), "must be played at once")
    refused(deal, Swap("5H", 0, 1, Lay(meld("9: 9S 9H 9C"))), "must be played at once")
    refused(deal, Swap("5S", 0, 1, LayOff("2C", 1)), "stands for the five of hearts")
    refused(deal, Swap("5H", 0, 0, LayOff("2C", 1)), "no wild")
    refused(deal, Swap("2D", 1, 1, LayOff("JK", 0, "low")), "Only a natural")


@pytest.mark.parametrize("two", ["2H", "2S"])
def test_a_two_in_the_twos_place_cannot_be_swapped(two):
    deal = position("2H 9S", f"2H: {two} 3H 4H", "7: 7H 7C 7S")
    refused(deal, Swap("2H", 0, 0, LayOff(two, 1)), "cannot be swapped")


def test_a_joker_in_the_twos_place_goes_for_the_two_of_that_suit():
    deal = position("2H 2S 9S", "2H: JK 3H 4H", "7: 7H 7C 7S")
    assert deal.apply(Swap("2H", 0, 0, LayOff("JK", 1)))[0].melds[0] == meld("2H: 2H 3H 4H")
    refused(deal, Swap("2S", 0, 0, LayOff("JK", 1)), "stands for the two of hearts")
