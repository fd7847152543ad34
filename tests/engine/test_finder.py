"""The move finder against brute force, in which the rules alone say what is legal."""

import random
from itertools import combinations, permutations, product

import pytest

from engine import (
    CONTRACTS,
    PACK,
    RANKS,
    SUITS,
    Illegal,
    Lay,
    LayOff,
    Open,
    Rules,
    Swap,
    is_wild,
    run_of,
    set_of,
)
from engine.finder import (
    declarations,
    find_meld,
    find_opening,
    find_play,
    layoffs,
    opening_declarations,
    shortfall,
    swap_places,
)
from engine.finder.grid import BIT
from engine.finder.table import wants
from engine.melds import check_meld, laid_off, swapped
from engine.players import Greedy, play_match
from engine.plays import without
from tests.support.positions import meld, position

ALL_RULES = [Rules(distinct, wild) for distinct in (False, True) for wild in (False, True)]


def legal(check, *arguments):
    try:
        check(*arguments)
    except Illegal:
        return False
    return True


def brute_melds(cards, rules):
    naturals = {card for card in cards if not is_wild(card)}
    ranks = {card[0] for card in naturals} or RANKS
    found = {("set", rank, "") for rank in ranks if legal(check_meld, set_of(rank, cards), rules)}
    for suit, low in product({card[1] for card in naturals} or SUITS, RANKS):
        if naturals <= set(run_of(suit, low, cards).places) and any(
            legal(check_meld, run_of(suit, low, order), rules) for order in set(permutations(cards))
        ):
            found.add(("run", low, suit))
    return found


def brute_opens(hand, contract, rules, known):
    if not contract:
        return True
    (kind, size), rest = contract[0], contract[1:]
    for cards in set(combinations(hand, size)):
        if cards not in known:
            naturals = [card for card in cards if not is_wild(card)]
            hopeless = len({card[0] for card in naturals}) > 1 and len({card[1] for card in naturals}) > 1
            known[cards] = set() if hopeless else {found[0] for found in brute_melds(cards, rules)}
        if kind in known[cards] and brute_opens(without(hand, cards), rest, rules, known):
            return True
    return False


def crowded_hand(chance, size):
    """From a corner of the pack, so that near misses and shared cards are common."""
    start = chance.randrange(13)
    ranks, suits = (
        (RANKS * 2)[start : start + chance.choice([2, 5, 8])],
        chance.sample(SUITS, chance.choice([1, 2, 4])),
    )
    pool = [card for card in PACK if card[0] in ranks and card[1] in suits and not is_wild(card)]
    wilds = chance.sample([card for card in PACK if is_wild(card)], min(chance.choice([0, 1, 2, 3, 9]), size))
    return tuple(sorted(wilds + chance.sample(pool, min(size - len(wilds), len(pool)))))


@pytest.mark.parametrize("number", CONTRACTS)
def test_opening_agrees_with_brute_force(number):
    chance, contract, outcomes = random.Random(number), CONTRACTS[number], set()
    for rules in ALL_RULES:
        known = {}
        for _ in range(10 if number == 5 else 30):
            hand = crowded_hand(chance, sum(size for _, size in contract) + chance.randrange(2))
            melds = find_opening(hand, contract, rules)
            assert bool(melds) == brute_opens(hand, contract, rules, known), (hand, rules)
            outcomes.add(bool(melds))
            if melds:
                deal = position(" ".join(hand), opened=False, contract=number)
                deal.rules = rules
                deal.apply(Open(melds))
                assert shortfall(hand, contract, rules) <= 0
                laid = [card for one in melds for card in one.cards]
                readings = opening_declarations(laid, contract, rules)
                assert readings, (laid, rules)
                assert all(
                    sorted(deal.apply(Open(one))[0].hands[0]) == sorted(without(hand, laid))
                    for one in readings
                )
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("hand", "number", "opens"),
    [
        ("7H JK JK JK JK 2C 2S", 2, True),
        ("2H 2H JK JK JK JK 2C 2S", 3, True),
        ("2H 2H JK JK JK JK", 1, False),
        ("AH 3H 4H JH QH KH JK 2C", 3, True),
        ("AH 3H 4H JH QH KH JK 9C", 3, False),
        ("7H 7S 7C 4H 5H 6H 9C", 2, False),
    ],
)
def test_corner_cases_of_opening(hand, number, opens):
    assert bool(find_opening(hand.split(), CONTRACTS[number])) == opens


@pytest.mark.parametrize("rules", ALL_RULES)
def test_declarations_and_new_melds_agree_with_brute_force(rules):
    chance = random.Random(0)
    for _ in range(150):
        cards = crowded_hand(chance, chance.choice([3, 3, 4]))
        found = declarations(cards, rules)
        assert {one[:3] for one in found} == brute_melds(cards, rules)
        assert all(sorted(one.cards) == list(cards) for one in found)
        some = find_meld(cards, rules, wilds=3)
        assert bool(some) == any(brute_melds(three, rules) for three in combinations(cards, 3)), cards
        if some:
            check_meld(some, rules)
            without(cards, some.cards)


def test_an_ambiguous_meld_has_four_readings():
    assert [one[:2] for one in declarations(["7H", "JK", "2C"])] == [
        ("set", "7"),
        *(("run", low) for low in "567"),
    ]


@pytest.mark.parametrize("rules", ALL_RULES)
def test_layoffs_and_swaps_agree_with_brute_force(rules):
    played = [play_match([Greedy()] * 4, random.Random(seed), rules).deal.melds for seed in range(8)]
    melds = [*(one for table in played for one in table), meld("2H: JK 3H 4H"), meld("AS: AS 2C 3S")]
    for one in melds:
        takes, frees = wants(one, rules.distinct_suit_sets)
        for card in set(PACK):
            ends = [
                end
                for end in ([None] if one.kind == "set" else ["low", "high"])
                if legal(laid_off, one, card, end, rules)
            ]
            places = [index for index in range(len(one.cards)) if legal(swapped, one, card, index, rules)]
            assert [play.end for play in layoffs(card, [one], rules)] == ends
            assert [index for _, index in swap_places(card, [one], rules)] == places
            assert is_wild(card) or (bool(BIT[card] & takes), bool(BIT[card] & frees)) == (
                bool(ends),
                bool(places),
            )


def test_find_play_finds_each_kind_and_stops():
    table = ["4H: 4H JK 6H", "9: 9S 9H 9H"]
    for hand, kind in [("KS KD KH", Lay), ("7H QD", LayOff), ("5H QD", Swap), ("QD 3S", type(None))]:
        assert isinstance(find_play(position(hand, *table).view(0)), kind)
