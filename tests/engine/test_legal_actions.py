"""`legal_actions` against brute force, in which the rules alone say what is legal."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from engine import (
    CONTRACTS,
    PACK,
    PUSH,
    TAKE,
    Deal,
    Discard,
    Lay,
    LayOff,
    Open,
    Swap,
    is_wild,
    run_of,
    set_of,
    shuffled,
)
from engine.cards import RANKS, SUITS
from engine.melds import check_meld, swapped
from engine.plays import without
from engine.search import MOST_LISTED, legal_actions
from tests.engine.test_finder import ALL_RULES, crowded_hand, legal
from tests.support.positions import position


def plain(action):
    """The same for actions that differ only in the order of a set's cards, or of an opening's melds."""
    match action:
        case Open(melds):
            return Open(tuple(sorted(plain(Lay(meld)).meld for meld in melds)))
        case Lay(meld) if meld.kind == "set":
            return Lay(set_of(meld.rank, sorted(meld.cards)))
        case Swap():
            return replace(action, then=plain(action.then))
    return action


def brute_melds(hand, kind, size, rules):
    found = set()
    for cards in set(permutations(hand, size)):
        naturals = [card for card in cards if not is_wild(card)]
        suits = {card[1] for card in naturals} or SUITS
        if kind == "set":
            found.update(set_of(rank, sorted(cards)) for rank in (naturals[0][0] if naturals else RANKS))
        elif naturals and len(suits) == 1:
            low = (RANKS.index(naturals[0][0]) - cards.index(naturals[0])) % 13
            found.add(run_of(naturals[0][1], RANKS[low], cards))
        elif not naturals:
            found.update(run_of(suit, low, cards) for suit in SUITS for low in RANKS)
    return [meld for meld in found if legal(check_meld, meld, rules)]


def brute_openings(hand, contract, rules):
    melds = {part: brute_melds(hand, *part, rules) for part in set(contract)}
    found = [((), hand)]
    for part in contract:
        found = [
            ((*laid, meld), without(left, meld.cards))
            for laid, left in found
            for meld in melds[part]
            if all(meld.cards.count(card) <= left.count(card) for card in meld.cards)
        ]
    return {plain(Open(laid)) for laid, _ in found}


def brute_placings(hand, deal):
    for kind in ("set", "run"):
        yield from map(Lay, brute_melds(hand, kind, 3, deal.rules))
    for onto, meld in enumerate(deal.melds):
        for end in [None] if meld.kind == "set" else ["low", "high"]:
            yield from (LayOff(card, onto, end) for card in hand)


def brute_plays(deal):
    hand = deal.hands[0]
    tried = {*map(Discard, hand), *brute_placings(hand, deal)}
    for source, meld in enumerate(deal.melds):
        for index, wild in enumerate(meld.cards):
            for card in set(hand):
                if legal(swapped, meld, card, index, deal.rules):
                    tried.update(
                        Swap(card, source, index, then) for then in brute_placings((*hand, wild), deal)
                    )
    return {plain(action) for action in tried if legal(deal.apply, action)}


def listed(deal):
    actions = legal_actions(deal.view(0))
    for action in actions:
        deal.apply(action)
    assert len(set(map(plain, actions))) == len(actions)
    return set(map(plain, actions))


@pytest.mark.parametrize("rules", ALL_RULES)
def test_plays_agree_with_brute_force(rules):
    chance = random.Random(3)
    table = ["AH: AH JK 3H 2C", "9: 9S JK 2D", "JS: JS 2S KS AS", "5: 5C 5D 5H JK", "2D: 2H 3D 4D"]
    kinds = Counter()
    for _ in range(14):
        hand = [*crowded_hand(chance, 3), chance.choice(["2H", "4H", "9S", "9C", "QS", "5S", "2D"])]
        if all(map(is_wild, hand[:3])):
            hand = [*hand[:2], "2H"]  # four wilds of any suits have more runs than are listed
        deal = replace(position(" ".join(hand), *table), rules=rules)
        actions = listed(deal)
        assert actions == brute_plays(deal), hand
        kinds.update((type(action), type(getattr(action, "then", None))) for action in actions)
    assert len(kinds) == 5


@pytest.mark.parametrize(
    ("hand", "number"),
    [
        ("7H 7H 7S 7C 9C JK 2C", 1),
        ("7H 7H JK JK 2C 2S", 1),
        ("7H 7S 7C 5H 6H 8H JK 2H", 2),
        ("7H JK JK JK 2H 2H JK", 2),
        ("AH AH 3H 3H 4H 4H 2H JK", 3),
        ("AH 3H 4H JH QH KH JK 9C", 3),
        ("7H 7H 7S 7C 9C 9D KD JK JK 2C", 4),
    ],
)
def test_openings_agree_with_brute_force(hand, number):
    for rules in ALL_RULES:
        deal = replace(position(hand, opened=False, contract=number), rules=rules)
        cards = deal.hands[0]
        assert listed(deal) == brute_openings(cards, CONTRACTS[number], rules) | set(map(Discard, cards))


@pytest.mark.parametrize("number", CONTRACTS)
def test_a_huge_hand_has_a_bounded_list_that_starts_with_no_wilds(number):
    deal = position(" ".join(PACK[:100]), opened=False, contract=number)
    actions = legal_actions(deal.view(0))
    assert Counter(map(type, actions)) == {Open: MOST_LISTED, Discard: 53}
    assert all(card != "JK" for meld in actions[0].melds for card in meld.cards)
    for action in actions[::20]:
        deal.apply(action)


def test_a_huge_open_hand_keeps_every_place_to_swap():
    hand = without(PACK, "9S JK 2D 4H 2C JK".split())
    deal = position(" ".join(hand), "9: 9S JK 2D", "4H: 4H 2C JK")
    actions = legal_actions(deal.view(0))
    into_melds = [action for action in actions if isinstance(action, Swap) and isinstance(action.then, Lay)]
    assert len(into_melds) == MOST_LISTED
    assert len({(swap.card, swap.source, swap.index) for swap in into_melds}) == 4 * 2 + 2
    assert sum(isinstance(action, Lay) for action in actions) == 2 * MOST_LISTED


def test_only_the_seat_to_play_has_actions():
    deal, _ = Deal.start(shuffled(random.Random(1)), dealer=3)
    assert [legal_actions(deal.view(seat)) for seat in (0, 1, None)] == [[TAKE, PUSH], [], []]
    ended, _ = position("7H").apply(Discard("7H"))
    assert legal_actions(ended.view(0)) == []
