"""Positions written as text."""

from collections import Counter

from engine import CONTRACTS, PACK, Deal, Rules, run_of, set_of
from engine.rules import HAND_SIZES


def meld(text):
    """ "7: 7H 7S JK" is a set of sevens, and "4H: 4H 2C 6H" a run of hearts from the four."""
    name, cards = text.split(":")
    return set_of(name, cards.split()) if len(name) == 1 else run_of(name[1], name[0], cards.split())


def position(
    hand, *melds, opened=True, contract=1, phase="play", upcard=None, stock=None, others=None, **rules
):
    """Seat 0 to play."""
    hands = [hand, *(others or ["9C 9D", "8C 8D", "KC KD"])]
    return Deal(
        rules=Rules(**rules),
        number=contract,
        contract=CONTRACTS[contract],
        dealer=3,
        totals=(0, 0),
        hands=tuple(tuple(cards.split()) for cards in hands),
        stock=tuple((stock or "3C 4C 5C 6C 7C").split()),
        upcard=upcard,
        turn=0,
        phase=phase,
        melds=tuple(map(meld, melds)),
        opened=(opened, False, False, False),
    )


def stacked(hands, then="", dealer=3, contract=1):
    """A deck that deals these cards to each seat, filled up from the pack, and turns up `then`."""
    size, wanted, then = HAND_SIZES[contract], [hand.split() for hand in hands], then.split()
    rest = list((Counter(PACK) - Counter(then + [card for hand in wanted for card in hand])).elements())
    rest = rest[::3] + rest[1::3] + rest[2::3]
    wanted = [hand + [rest.pop() for _ in range(size - len(hand))] for hand in wanted]
    dealt = [wanted[(dealer + 1 + place) % 4][place // 4] for place in range(4 * size)]
    return dealt + then + rest
