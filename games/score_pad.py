"""What a score pad needs to know of the game, all of it from the engine. Nothing is stored."""

from functools import cache
from typing import Any

from django.utils.text import capfirst

from core.refusals import Refusal
from engine import CONTRACTS, JOKER, PushError, scoring
from engine.cards import POINTS, RANKS, SUITS
from engine.match import dealer_of
from engine.rules import HAND_SIZES, STANDARD
from engine.words import card_name, contract_name, rank_name

MOST_DEALS = len(STANDARD.deals) + scoring.MOST_EXTRA_DEALS


def _deal(number: int) -> dict[str, Any]:
    contract = STANDARD.contract_of(number)
    return {
        "number": number,
        "contract": capfirst(contract_name(CONTRACTS[contract])),
        "hand_size": HAND_SIZES[contract],
        "dealer": dealer_of(number),
    }


@cache
def _possible_scores() -> list[int]:
    """What a side that did not go out can be left with."""
    possible = []
    for points in range(scoring.PACK_POINTS + 1):
        try:
            scoring.check_scores([[0, points]])
        except PushError:
            continue
        possible.append(points)
    return possible


def facts() -> dict[str, Any]:
    """Each card's value and each deal's contract, so that the pad goes on working with no connection."""
    cards = [{"rank": rank, "name": rank_name(rank), "points": POINTS[rank + SUITS[0]]} for rank in RANKS]
    return {
        "cards": [*cards, {"rank": JOKER, "name": card_name(JOKER), "points": POINTS[JOKER]}],
        "planned": len(STANDARD.deals),
        "deals": [_deal(number) for number in range(1, MOST_DEALS + 1)],
        "scores": _possible_scores(),
    }


def add_up(deals: list[list[int]], tie_break: bool) -> dict[str, Any]:
    """The totals so far, and the next deal or else the winner."""
    try:
        scoring.check_scores(deals)
        goes_on = len(deals) < MOST_DEALS and scoring.needs_deal(deals, STANDARD, tie_break)
        if not goes_on:
            scoring.check_card(deals, STANDARD, tie_break)
    except PushError as error:
        raise Refusal(str(error), code="impossible_score") from None
    totals = scoring.totals_of(deals)
    return {
        "totals": totals,
        "next": _deal(len(deals) + 1) if goes_on else None,
        "winner": None if goes_on else scoring.winner_of(totals),
    }
