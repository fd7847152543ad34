"""Sets and runs: what makes one, and how one grows."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypedDict

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card, Cards
from engine.errors import Illegal
from engine.rules import RUN, SET, Rules
from engine.words import card_name, rank_name, ranks_name, suit_name
from engine.words import gettext as _

LOW = "low"
HIGH = "high"
LEAST_MELD = 3
LONGEST_RUN = 14
# The places of each suit's longest run, ace to ace.
LADDER = {suit: tuple(rank + suit for rank in RANKS + "A") for suit in SUITS}
_new_tuple = tuple.__new__  # makes a Meld in half the time of Meld(...)


class SetJson(TypedDict):
    """A set, as views, actions and events give it."""

    kind: Literal["set"]
    rank: str
    cards: list[Card]


class RunJson(TypedDict):
    """A run, as views, actions and events give it. Its cards go upward from the rank `low`."""

    kind: Literal["run"]
    suit: str
    low: str
    cards: list[Card]


MeldJson = SetJson | RunJson


class Meld(NamedTuple):
    """`rank` is a set's rank or a run's lowest. Only a run has a `suit`, and it lists its cards upward."""

    kind: str
    rank: str
    suit: str
    cards: Cards

    @property
    def places(self) -> Cards:
        """The cards that a run was declared to be. Shorter than `cards` if it would turn the corner."""
        low = RANKS.index(self.rank)
        return LADDER[self.suit][low : low + len(self.cards)]

    @property
    def name(self) -> str:
        """What a player calls it, such as "set of nines"."""
        if self.kind == SET:
            return _("set of %(ranks)s") % {"ranks": ranks_name(self.rank)}
        ends = {"low": rank_name(self.rank), "high": rank_name(self.places[-1][0])}
        return _("run of %(suit)s from %(low)s to %(high)s") % {"suit": suit_name(self.suit), **ends}

    def to_json(self) -> MeldJson:
        """Its JSON form, which `read_meld` reads."""
        if self.kind == SET:
            return {"kind": SET, "rank": self.rank, "cards": list(self.cards)}
        return {"kind": RUN, "suit": self.suit, "low": self.rank, "cards": list(self.cards)}


def set_of(rank: str, cards: Iterable[Card]) -> Meld:
    """These cards, declared as a set of `rank`."""
    return _new_tuple(Meld, (SET, rank, "", tuple(cards)))


def run_of(suit: str, low: str, cards: Iterable[Card]) -> Meld:
    """These cards, declared as a run of `suit` upward from the rank `low`."""
    return _new_tuple(Meld, (RUN, low, suit, tuple(cards)))


def check_meld(meld: Meld, rules: Rules) -> None:
    """Raises Illegal unless the cards make the meld that they are declared to be."""
    if len(meld.cards) < LEAST_MELD:
        raise Illegal(_("A meld needs at least three cards."))
    naturals = _naturals_in_set(meld, rules) if meld.kind == SET else _naturals_in_run(meld)
    if not naturals and not rules.all_wild_melds:
        raise Illegal(_("A meld needs at least one natural card."))


def _naturals_in_set(meld: Meld, rules: Rules) -> int:
    rank = meld.rank
    if rank == "2":
        raise Illegal(_("There is no set of twos."))
    naturals = [card for card in meld.cards if card not in WILDS]
    for card in naturals:
        if card[0] != rank:
            names = {"card": card_name(card), "meld": meld.name}
            raise Illegal(_("The %(card)s does not belong in a %(meld)s.") % names)
    if rules.distinct_suit_sets:
        if len(meld.cards) > len(SUITS):
            raise Illegal(_("At this table a set has at most four cards."))
        if len(set(naturals)) < len(naturals):
            raise Illegal(_("At this table a set may not hold two cards of one suit."))
    return len(naturals)


def _naturals_in_run(meld: Meld) -> int:
    places = meld.places
    if len(places) < len(meld.cards):
        raise _corner()
    naturals = 0
    for index, card in enumerate(meld.cards):
        if card == places[index]:
            naturals += 1
        elif card not in WILDS:
            raise _misplaced(card, places[index])
    return naturals


def _corner() -> Illegal:
    return Illegal(_("A run cannot turn the corner from king to two."))


def _misplaced(card: Card, place: Card) -> Illegal:
    names = {"card": card_name(card), "place": card_name(place)}
    return Illegal(_("The run needs the %(place)s there, not the %(card)s.") % names)


def laid_off(meld: Meld, card: Card, end: str | None, rules: Rules) -> Meld:
    """The meld with `card` added, at `end` if it is a run. Raises Illegal."""
    kind, rank, suit, cards = meld
    if kind == SET:
        longer = _new_tuple(Meld, (SET, rank, suit, (*cards, card)))
        if rules.distinct_suit_sets or not (card[0] == rank or card in WILDS):
            _naturals_in_set(longer, rules)
        return longer
    if end is None:
        raise Illegal(_("Say which end of the run the card goes on: low or high."))
    low = RANKS.index(rank)
    step = low - 1 if end == LOW else low + len(cards)
    if not 0 <= step < LONGEST_RUN:
        raise _corner()
    place = LADDER[suit][step]
    if card != place and card not in WILDS:
        raise _misplaced(card, place)
    return run_of(suit, place[0], (card, *cards)) if end == LOW else run_of(suit, rank, (*cards, card))


def swapped(meld: Meld, card: Card, index: int, rules: Rules) -> Meld:
    """The meld with `card` in place of the wild at `index`."""
    kind, rank, suit, cards = meld
    if not 0 <= index < len(cards) or cards[index] not in WILDS:
        raise Illegal(_("There is no wild in that place of the meld."))
    changed = Meld(kind, rank, suit, (*cards[:index], card, *cards[index + 1 :]))
    if kind == SET:
        if card in WILDS:
            raise Illegal(_("Only a natural card can take a wild's place."))
        _naturals_in_set(changed, rules)
        return changed
    place = meld.places[index]
    if place in WILDS and cards[index] != JOKER:
        raise Illegal(_("A two in the two's place of a run cannot be swapped."))
    if card != place:
        names = {"card": card_name(card), "place": card_name(place)}
        raise Illegal(_("That wild stands for the %(place)s, not the %(card)s.") % names)
    return changed
