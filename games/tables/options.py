"""What some selected cards can do. The page asks, so that it needs no rules of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine import (
    RANKS,
    Action,
    Card,
    Discard,
    Illegal,
    Lay,
    LayOff,
    Meld,
    Open,
    Swap,
    View,
    finder,
    is_wild,
    set_of,
)
from engine.actions import read_cards
from engine.cards import Cards
from engine.melds import HIGH, LADDER, LEAST_MELD, LONGEST_RUN, LOW, check_meld
from engine.plays import still_needed, without
from engine.rules import SET, contract_to_json
from engine.words import card_name, contract_name, joined
from games.tables.staging import Staging

Json = dict[str, Any]


def options_for(view: View, staged: list[Any], selected: object) -> Json:
    """Raises PushError."""
    staging = Staging(view, staged)
    view, hand, cards = staging.view, staging.hand, read_cards(selected)
    without(hand, cards)
    options = (
        list(_open_options(view, cards) if view.is_open else _opening_options(staging, cards))
        if cards
        else []
    )
    why = None if options or not cards else _why_not(staging, cards)
    if len(cards) == 1 and not staging.aside:
        label = _("Discard the %(card)s") % {"card": card_name(cards[0])}
        options.append(_option("discard", label, [Discard(cards[0])], True))
    return {
        "view": {**view.to_json(), "hand": list(hand)},
        "actions": [action.to_json() for action in staging.actions],
        "out": not view.hand,
        "opening": None if view.is_open else _opening(staging),
        "options": options,
        "playable": sorted({card for card in hand if _is_playable(card, view)}) if view.is_open else [],
        "why": why,
    }


def _option(kind: str, label: str, steps: Sequence[Action], commits: bool, **extra: Any) -> Json:
    return {
        "kind": kind,
        "label": label,
        "steps": [step.to_json() for step in steps],
        "commits": commits,
        **extra,
    }


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _sized(meld: Meld) -> str:
    """Openings may differ only in which set takes the spare wilds."""
    if meld.kind != SET or len(meld.cards) == LEAST_MELD:
        return meld.name
    return _("%(meld)s (%(count)d cards)") % {"meld": meld.name, "count": len(meld.cards)}


def _is_playable(card: Card, view: View) -> bool:
    return any(finder.layoffs(card, view.melds, view.rules)) or any(
        finder.swaps(card, view.hand, view.melds, view.rules)
    )


def _opening(staging: Staging) -> Json:
    view = staging.view
    melds = None if staging.aside else finder.find_opening(view.hand, view.contract, view.rules)
    return {
        "melds": [meld.to_json() for meld in staging.aside],
        "needs": contract_to_json(staging.needs),
        "suggestion": [Open(melds).to_json()] if melds else None,
    }


def _opening_options(staging: Staging, cards: Cards) -> Iterator[Json]:
    needs, rules = staging.needs, staging.view.rules
    # With melds set aside, the page stages the rest and then finds `out` set.
    commits = not staging.aside and len(cards) == len(staging.hand)
    for melds in finder.opening_declarations(cards, needs, rules) if len(needs) > 1 else ():
        steps: list[Action] = [*map(Lay, melds)] if staging.aside else [Open(melds)]
        label = _capital(joined(list(map(_sized, melds))))
        yield _option("open", label, steps, commits, melds=[meld.to_json() for meld in melds])
    for meld in finder.declarations(cards, rules):
        if still_needed([meld], needs) is not None:
            yield _option("meld", _capital(meld.name), [Lay(meld)], False, meld=meld.to_json())


def _open_options(view: View, cards: Cards) -> Iterator[Json]:
    goes_out = len(cards) == len(view.hand)
    for meld in finder.declarations(cards, view.rules):
        yield _option("meld", _capital(meld.name), [Lay(meld)], goes_out, meld=meld.to_json())
    for onto, meld in enumerate(view.melds):
        for steps in _layoffs_on(view, onto, cards):
            ends = {step.end for step in steps}
            end = ends.pop() if len(ends) == 1 else None
            labels = {
                LOW: _("Below the %(meld)s"),
                HIGH: _("Above the %(meld)s"),
                None: _("Lay off on the %(meld)s"),
            }
            yield _option("layoff", labels[end] % {"meld": meld.name}, steps, goes_out, onto=onto, end=end)
    for swap in _swaps(view, cards):
        wild, then = view.melds[swap.source].cards[swap.index], swap.then
        if isinstance(then, Lay):
            label = _("Swap, and lay a %(meld)s") % {"meld": then.meld.name}
        else:
            label = _("Swap, and lay the wild off on the %(meld)s") % {"meld": view.melds[then.onto].name}
        extra = {"from": swap.source, "index": swap.index, "wild": wild, "then": then.to_json()}
        yield _option("swap", label, [swap], not view.after(swap).hand, **extra)


def _layoffs_on(view: View, onto: int, cards: Cards) -> Iterator[list[LayOff]]:
    meld = view.melds[onto]
    for steps in (
        [[LayOff(card, onto) for card in cards]] if meld.kind == SET else _extensions(meld, onto, cards)
    ):
        try:
            after = view
            for step in steps:
                after = after.after(step)
        except Illegal:
            continue
        yield steps


def _extensions(run: Meld, onto: int, cards: Cards) -> Iterator[list[LayOff]]:
    """For each way of sharing the cards between the run's ends, the cards in order outward."""
    low, ladder = RANKS.index(run.rank), LADDER[run.suit]
    above = low + len(run.cards)
    for below in range(max(above + len(cards) - LONGEST_RUN, 0), min(low, len(cards)) + 1):
        places = [(ladder[low - 1 - step], LOW) for step in range(below)]
        places += [(ladder[above + step], HIGH) for step in range(len(cards) - below)]
        spare = list(cards)
        fitted = [spare.pop(spare.index(place)) if place in spare else None for place, _end in places]
        if all(map(is_wild, spare)):
            yield [
                LayOff(card or spare.pop(), onto, end)
                for card, (_place, end) in zip(fitted, places, strict=True)
            ]


def _swaps(view: View, cards: Cards) -> Iterator[Swap]:
    for card in dict.fromkeys(cards):
        places = list(finder.swap_places(card, view.melds, view.rules))
        # Like wilds in one set are one choice.
        wanted = {
            (source, view.melds[source].cards[index]): (source, index) for source, index in places
        }.values()
        if len(cards) == 1:
            found = finder.swaps(card, view.hand, view.melds, view.rules)
            yield from (swap for swap in found if (swap.source, swap.index) in wanted)
            continue
        for source, index in wanted:
            chosen = (*without(cards, (card,)), view.melds[source].cards[index])
            yield from (
                Swap(card, source, index, Lay(meld)) for meld in finder.declarations(chosen, view.rules)
            )


def _why_not(staging: Staging, cards: Cards) -> str:
    view, naturals = staging.view, [card for card in cards if not is_wild(card)]
    if not view.is_open and (len(cards) < 3 or len(cards) > 5 or finder.declarations(cards, view.rules)):
        return _("To open you need %(contract)s.") % {"contract": contract_name(staging.needs)}
    if len(cards) < 3:
        return _("That fits no meld on the table, and a new meld needs at least three cards.")
    if len({card[0] for card in naturals}) <= 1:
        try:
            check_meld(set_of(naturals[0][0] if naturals else "A", cards), view.rules)
        except Illegal as error:
            return str(error)
    if len({card[1] for card in naturals}) > 1:
        return _("A set is all of one rank, and a run all of one suit.")
    if {"K", "A"} <= {card[0] for card in naturals} and any(card[0] in "234" for card in cards):
        return _("A run cannot turn the corner from king to two.")
    return _("The cards of a run must follow one another, with a wild for each gap.")
