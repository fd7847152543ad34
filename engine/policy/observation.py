"""What a seat knows, as numbers from 0 to 1. A trained policy depends on their order: never change it."""

from array import array
from collections.abc import Iterable
from itertools import accumulate

from engine.actions import MOST_MELDS
from engine.cards import PACK, RANKS, SUITS, WILDS, Card
from engine.finder.grid import BIT
from engine.finder.table import table_wants
from engine.melds import LONGEST_RUN, Meld
from engine.players.memory import Memory
from engine.policy.draft import Draft
from engine.policy.steps import CARDS
from engine.rules import CONTRACTS, MOST_DEALS, SET, STALL_TURNS
from engine.view import PLAY

_CARD_AT = {card: at for at, card in enumerate(CARDS)}
_ONE_COPY = {card: 1 / PACK.count(card) for card in CARDS}
_WILD_AT = {card: at for at, card in enumerate(sorted(WILDS))}
_CONTRACT_AT = {contract: at for at, contract in enumerate(CONTRACTS.values())}
# Larger hands and totals look the same as these.
_BIGGEST_HAND = 40
_BIGGEST_TOTAL = 2000

# Of one meld: set or run; its rank or lowest; a run's suit or a set's naturals by suit; its length; which of a
# run's places are wild; and how many it has of each kind of wild.
_RANK, _SUIT, _LENGTH, _WILD_PLACES, _WILD_KINDS, _MELD = accumulate(
    (2, len(RANKS), len(SUITS), 1, LONGEST_RUN, len(WILDS))
)
# Seats are counted to the left from the observer's own: its opponent, its partner, its other opponent.
_SIZES = {
    "hand": len(CARDS),
    "upcard": len(CARDS),
    "held": 3 * len(CARDS),
    "refused": 3 * len(CARDS),
    "on_table": len(CARDS),
    "lays_off": len(CARDS),
    "frees_wild": len(CARDS),
    "hand_sizes": 4,
    "opened": 4,
    "turn": 4,
    "dealer": 4,
    "contract": len(CONTRACTS),
    "has_drawn": 1,
    "stock": 1,
    "quiet_turns": 1,
    "deals_left": 1,
    "totals": 2,
    "house_rules": 2,
    "draft_card": len(CARDS),
    "draft_source": MOST_MELDS,
    "draft_wild": len(WILDS),
    "draft_melds": 3 * _MELD,
    "melds": MOST_MELDS * _MELD,
}
_START = dict(zip(_SIZES, accumulate(_SIZES.values(), initial=0), strict=False))
OBSERVATION_PARTS = {name: slice(_START[name], _START[name] + size) for name, size in _SIZES.items()}
OBSERVATION_SIZE = sum(_SIZES.values())


def observe(draft: Draft, memory: Memory) -> "array[float]":
    """The draft's view, the draft itself, and what `memory` has seen played face up."""
    view = draft.view
    rules = view.rules
    seats = [(view.seat + step) % 4 for step in range(4)]
    numbers = array("f", bytes(4 * OBSERVATION_SIZE))

    def put(name: str, values: Iterable[float]) -> None:
        for at, value in enumerate(values, _START[name]):
            numbers[at] = min(value, 1)

    def count(name: str, cards: Iterable[Card | None], row: int = 0) -> None:
        for card in filter(None, cards):
            at = _START[name] + row * len(CARDS) + _CARD_AT[card]
            numbers[at] = min(numbers[at] + _ONE_COPY[card], 1)

    count("hand", draft.hand)
    count("upcard", [view.upcard])
    for row, seat in enumerate(seats[1:]):
        count("held", memory.known[seat], row)
        count("refused", memory.refused[seat], row)
    count("on_table", (card for meld in view.melds for card in meld.cards))
    if view.melds:
        takes, frees = table_wants(view.melds, rules.distinct_suit_sets)
        put("lays_off", [bool(BIT[card] & takes) for card in CARDS])
        put("frees_wild", [bool(BIT[card] & frees) for card in CARDS])
    put("hand_sizes", [view.hand_sizes[seat] / _BIGGEST_HAND for seat in seats])
    put("opened", [view.opened[seat] for seat in seats])
    put("turn", [seat == view.turn for seat in seats])
    put("dealer", [seat == view.dealer for seat in seats])
    numbers[_START["contract"] + _CONTRACT_AT[view.contract]] = 1
    put("has_drawn", [view.phase == PLAY])
    put("stock", [view.stock / len(PACK)])
    put("quiet_turns", [memory.quiet_turns / STALL_TURNS])
    put("deals_left", [max(len(rules.deals) - view.deal, 0) / MOST_DEALS])
    put("totals", [view.totals[seat % 2] / _BIGGEST_TOTAL for seat in seats[:2]])
    put("house_rules", [rules.distinct_suit_sets, rules.all_wild_melds])
    count("draft_card", [draft.card])
    if draft.source is not None:
        numbers[_START["draft_source"] + draft.source] = 1
    if draft.wild:
        numbers[_START["draft_wild"] + _WILD_AT[draft.wild]] = 1
    for name, melds in (("draft_melds", (draft.meld, *draft.finished)), ("melds", view.melds)):
        for row, meld in enumerate(melds):
            if meld:
                _put_meld(numbers, _START[name] + row * _MELD, meld)
    return numbers


def _put_meld(numbers: "array[float]", start: int, meld: Meld) -> None:
    is_set = meld.kind == SET
    low = RANKS.index(meld.rank)
    numbers[start + (not is_set)] = 1
    numbers[start + _RANK + low] = 1
    numbers[start + _LENGTH] = min(len(meld.cards) / LONGEST_RUN, 1)
    if not is_set:
        numbers[start + _SUIT + SUITS.index(meld.suit)] = 1
    for place, card in enumerate(meld.cards, low):
        if card in WILDS:
            numbers[start + _WILD_KINDS + _WILD_AT[card]] += _ONE_COPY[card]
            if not is_set:
                numbers[start + _WILD_PLACES + place] = 1
        elif is_set:
            numbers[start + _SUIT + SUITS.index(card[1])] += _ONE_COPY[card]
