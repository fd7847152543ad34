"""Cards. A card is its two-letter code, such as "7H" or "JK"."""

from collections.abc import Iterable

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
JOKER = "JK"

PACK: Cards = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER, JOKER) * 2
WILDS = frozenset({JOKER, *("2" + suit for suit in SUITS)})

_RANK_POINTS = {"A": 15, "T": 10, "J": 10, "Q": 10, "K": 10}
POINTS = {card: 20 if card in WILDS else _RANK_POINTS.get(card[0], 5) for card in PACK}


def is_wild(card: Card) -> bool:
    """Whether it is a joker or a two."""
    return card in WILDS


def points(cards: Iterable[Card]) -> int:
    """The penalty for being left with these cards."""
    return sum(map(POINTS.__getitem__, cards))
