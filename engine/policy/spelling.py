"""Any action as steps, so that a policy can learn from other players."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from engine.actions import Action, Discard, Lay, LayOff, Open, Swap, TablePlay
from engine.cards import RANKS, Card
from engine.melds import HIGH, LEAST_MELD, LOW, Meld, run_of, set_of
from engine.plays import without
from engine.policy.draft import Draft, has_natural, set_order
from engine.policy.steps import NUMBER_OF, Step
from engine.rules import RUN, SET
from engine.view import View


def steps_for(view: View, actions: Iterable[Action]) -> list[int]:
    """The steps that do what these actions do: a draw, or plays from the rest of a turn. Raises Illegal.

    They lead to the same position, but for the order of a set's cards, and which of a run's two aces is the wild.
    """
    numbers = []
    for action in actions:
        if not isinstance(action, TablePlay):
            numbers += _choices_in(view, action)
            continue
        after = view.after(action)
        for play in _smallest_plays(view, action):
            numbers += _choices_in(view, play)
            view = view.after(play)
        view = after  # a later swap counts places in a set as the player laid it
    return numbers


def _choices_in(view: View, action: Action) -> list[int]:
    """The action's steps, without those that a draft takes by itself."""
    numbers: list[int] = []
    draft = Draft(view)
    for step in _spelt(view, action):
        number = NUMBER_OF[step]
        if not numbers or draft.steps != [number]:
            numbers.append(number)
        after = draft.advance(number)
        if isinstance(after, Draft):
            draft = after
    return numbers


def _spelt(view: View, action: Action) -> Iterator[Step]:
    match action:
        case Discard(card):
            yield ("discard", card)
        case Open(melds):
            for meld in melds:
                yield from _spelt(view, Lay(meld))
        case Lay(meld) if meld.kind == SET:
            yield (SET, meld.rank)
            yield from (("card", card) for card in sorted(meld.cards, key=set_order))
        case Lay(meld):
            yield (RUN, meld.suit, meld.rank)
            yield from (("card", card) for card in meld.cards)
        case LayOff(card, onto, end):
            yield ("card", card)
            yield ("onto", onto, end if view.melds[onto].kind == RUN else HIGH)
        case Swap(card, source, index, then):
            yield from (("card", card), ("swap", source))
            if isinstance(then, Lay):  # a lay-off names the wild itself
                yield ("card", view.melds[source].cards[index])
            yield from _spelt(view, then)
        case _:
            yield (action.to_json()["type"],)


def _smallest_plays(view: View, play: TablePlay) -> list[TablePlay]:
    """The play with each meld as small as it may be, and lay-offs that make up the rest."""
    first = len(view.melds)
    match play:
        case Lay(meld):
            core, rest = _cut(meld, LEAST_MELD, first)
            return [Lay(core), *rest]
        case Open(melds):
            sizes = dict(view.contract)
            cuts = [_cut(meld, sizes[meld.kind], number) for number, meld in enumerate(melds, first)]
            return [Open(tuple(core for core, _rest in cuts)), *(one for _core, rest in cuts for one in rest)]
        case Swap(_, source, index, Lay(meld)):
            wild = view.melds[source].cards[index]
            core, rest = _cut(meld, LEAST_MELD, first, wild)
            parts: list[Lay | LayOff] = [Lay(core), *rest]
            # The swap comes when its wild is first wanted.
            place = 0 if wild in core.cards else 1 + [layoff.card for layoff in rest].index(wild)
            return [*parts[:place], replace(play, then=parts[place]), *parts[place + 1 :]]
    return [play]


def _cut(meld: Meld, size: int, number: int, wild: Card | None = None) -> tuple[Meld, list[LayOff]]:
    """A part of the meld that is a meld of `size`, with `wild` if it can be, and the lay-offs of the rest."""
    cards = meld.cards
    if meld.kind == SET:
        cores = [set_of(meld.rank, some) for some in combinations(cards, size)]
    else:
        low = RANKS.index(meld.rank)
        cores = [
            run_of(meld.suit, RANKS[low + at], cards[at : at + size]) for at in range(len(cards) - size + 1)
        ]
    core = max(cores, key=lambda one: (has_natural(one), wild in one.cards))
    if meld.kind == SET:
        return core, [LayOff(card, number) for card in without(cards, core.cards)]
    at = cores.index(core)
    below = [LayOff(card, number, LOW) for card in reversed(cards[:at])]
    return core, below + [LayOff(card, number, HIGH) for card in cards[at + size :]]
