"""The actions that a seat may take."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from engine.actions import PUSH, TAKE, Action, Discard, Lay, Open, Swap
from engine.cards import Card
from engine.finder import find_opening, layoffs, swap_places
from engine.melds import LEAST_MELD
from engine.plays import Melds, without
from engine.rules import RUN, SET, Contract, Rules
from engine.search.shapes import fillings, shapes_for
from engine.view import DRAW, View

# Of each of these kinds: openings, new sets, new runs, and swaps that end in a new meld.
MOST_LISTED = 1000
_SMALLEST: tuple[Contract, ...] = (((SET, LEAST_MELD),), ((RUN, LEAST_MELD),))

Choice = TypeVar("Choice")


def legal_actions(view: View) -> list[Action]:
    """Both draws; or every lay-off, swap and discard, with the smallest melds and openings. None out of turn.

    A longer meld is a smallest one and then lay-offs. Past MOST_LISTED of a kind, those with fewer wilds are kept.
    """
    if view.turn != view.seat or not view.hand:
        return []
    if view.phase == DRAW:
        return [TAKE, PUSH]
    hand = view.hand
    rules = view.rules
    cards = list(dict.fromkeys(hand))
    actions: list[Action] = []
    if view.is_open:
        for parts in _SMALLEST:
            actions += [Lay(meld) for (meld,) in _smallest(hand, parts, rules)]
        for card in cards:
            actions += layoffs(card, view.melds, rules)
        actions += _swaps(view, cards)
    elif find_opening(hand, view.contract, rules):
        actions += map(Open, _smallest(hand, view.contract, rules))
    actions += map(Discard, cards)
    return actions


def _smallest(hand: Sequence[Card], parts: Contract, rules: Rules) -> list[Melds]:
    shapes = islice(shapes_for(hand, parts, rules), MOST_LISTED)
    return _in_turns(fillings(one, hand) for one in shapes)


def _swaps(view: View, cards: list[Card]) -> list[Swap]:
    swaps = []
    into_new_melds = []
    for card in cards:
        for source, index in swap_places(card, view.melds, view.rules):
            places = layoffs(view.melds[source].cards[index], view.melds, view.rules)
            swaps += [Swap(card, source, index, then) for then in places if then.onto != source]
            into_new_melds += [_swaps_into(parts, view, card, source, index) for parts in _SMALLEST]
    return swaps + _in_turns(into_new_melds)


def _swaps_into(parts: Contract, view: View, card: Card, source: int, index: int) -> Iterator[Swap]:
    wild = view.melds[source].cards[index]
    hand = (*without(view.hand, (card,)), wild)
    for shapes in shapes_for(hand, parts, view.rules):
        for (meld,) in fillings(shapes, hand):
            if wild in meld.cards:
                yield Swap(card, source, index, Lay(meld))


def _in_turns(sources: Iterable[Iterator[Choice]]) -> list[Choice]:
    """Up to MOST_LISTED, one from each source in turn, so that a list which is cut short still has some of each."""
    waiting = deque(sources)
    taken: list[Choice] = []
    while waiting and len(taken) < MOST_LISTED:
        source = waiting.popleft()
        for choice in islice(source, 1):
            taken.append(choice)
            waiting.append(source)
    return taken
