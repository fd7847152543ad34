"""Cards as bits of one 64-bit number, which training can compile. `engine.finder.grid` is too wide for that.

Each suit has a lane of 16 cells. Cell 0 is the ace, 2 to 12 are three to king, and 13 is the ace again. A card is
the mask of its cell, or of both for an ace. A wild is the mask 0.
"""

from typing import NamedTuple

LANE = 16
HIGH_ACE = 13
WILD = 0
# Multiplying one lane by this copies it into all four.
EACH_SUIT = 0x0001_0001_0001_0001
LADDERS = 0x3FFF * EACH_SUIT
NATURALS = 0x3FFD * EACH_SUIT
EACH_CARD = 0x1FFD * EACH_SUIT
TEN_TO_KING = 0x1E00 * EACH_SUIT


class Hand(NamedTuple):
    """The naturals held at least once, those held twice, and how many wilds."""

    once: int
    twice: int
    wilds: int


EMPTY = Hand(0, 0, 0)
WHOLE_PACK = Hand(NATURALS, NATURALS, 12)


def cards_at(cells: int) -> int:
    """The naturals that belong in these cells."""
    return (cells | (cells & EACH_SUIT) << HIGH_ACE | cells >> HIGH_ACE & EACH_SUIT) & NATURALS


def first(cards: int) -> int:
    """The card in the lowest cell."""
    return cards_at(cards & -cards)


def count(cards: int) -> int:
    """How many different cards."""
    return (cards & EACH_CARD).bit_count()


def copies(hand: Hand, cards: int) -> int:
    """How many of the hand's naturals are among these cards."""
    cards &= EACH_CARD
    return (hand.once & cards).bit_count() + (hand.twice & cards).bit_count()


def size(hand: Hand) -> int:
    """How many cards, wilds included."""
    return copies(hand, NATURALS) + hand.wilds


def penalty(hand: Hand) -> int:
    """The points for being left with the hand."""
    fives = copies(hand, NATURALS) + copies(hand, TEN_TO_KING) + 2 * copies(hand, EACH_SUIT)
    return 5 * fives + 20 * hand.wilds


def plus(hand: Hand, card: int) -> Hand:
    """The hand with one more card."""
    return Hand(hand.once | card, hand.twice | hand.once & card, hand.wilds + (card == WILD))


def minus(hand: Hand, cards: int) -> Hand:
    """The hand less one copy of each of these naturals."""
    return Hand(hand.once & ~cards | hand.twice & cards, hand.twice & ~cards, hand.wilds)


def less(hand: Hand, part: Hand) -> Hand:
    """The hand less all that it has of `part`."""
    rest = minus(minus(hand, part.once), part.twice)
    return Hand(rest.once, rest.twice, max(hand.wilds - part.wilds, 0))


def alone(card: int) -> Hand:
    """A hand of one card."""
    return Hand(card, 0, int(card == WILD))


def same_rank(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    cards |= cards >> 2 * LANE
    return ((cards | cards >> LANE) & 0x3FFF) * EACH_SUIT


def beside(cards: int) -> int:
    """The cards next to these in suit."""
    return cards_at((cards << 1 | cards >> 1) & LADDERS)


def near(cards: int) -> int:
    """The cards that could share a run of three with one of these."""
    return cards_at((cards << 1 | cards >> 1 | cards << 2 | cards >> 2) & LADDERS)


def ranks_held(hand: Hand, distinct: bool) -> tuple[int, int, int, int]:
    """At index n, every card of the ranks of which the hand has n or more for one set."""
    either = (hand.once | hand.once >> 2 * LANE) & 0xFFFF_FFFF
    both = hand.once & hand.once >> 2 * LANE
    one = (either | either >> LANE) & 0x3FFF
    two = (both | both >> LANE | either & either >> LANE) & 0x3FFF
    three = both & either >> LANE | either & both >> LANE
    doubled = same_rank(hand.twice) if hand.twice and not distinct else 0
    two *= EACH_SUIT
    return NATURALS, one * EACH_SUIT, two | doubled, three * EACH_SUIT | two & doubled


def runs_held(cards: int, length: int) -> tuple[int, int, int, int, int, int]:
    """At index n, the lowest cells of the runs of `length` of which n or more are among these cards."""
    lows = (0x3FFF >> length - 1) * EACH_SUIT
    one = two = three = four = five = 0
    for step in range(length):
        held = cards >> step & lows
        five |= four & held
        four |= three & held
        three |= two & held
        two |= one & held
        one |= held
    return lows, one, two, three, four, five


def spans(lows: int, length: int) -> int:
    """The cells of the runs of `length` that start at these."""
    cells = lows
    for step in range(1, length):
        cells |= lows << step
    return cells


def completers(hand: Hand, distinct: bool) -> int:
    """The cards that would make a natural meld with two of the hand."""
    up = hand.once << 1
    down = hand.once >> 1
    in_runs = cards_at((up & down | up & up << 1 | down & down >> 1) & LADDERS)
    return in_runs | ranks_held(hand, distinct)[2] & ~(hand.once if distinct else 0)


def set_from(hand: Hand, rank: int, preferred: int, distinct: bool) -> Hand:
    """Up to three of the hand's cards in `rank`: second copies, then preferred cards, then others."""
    chosen = EMPTY
    room = 3
    for pool in (hand.twice, hand.once & preferred, hand.once & ~preferred):
        cards = pool & rank & ~(chosen.once if distinct else 0)
        while cards and room:
            card = first(cards)
            cards ^= card
            chosen = plus(chosen, card)
            room -= 1
    return chosen
