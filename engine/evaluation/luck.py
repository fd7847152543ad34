"""Luck: at each fall of the cards, the value of what came, less the mean value of all that could have.

Each term averages zero whoever plays and however poor the evaluation is, as in MIVAT (White and Bowling).
It needs no random numbers, so a record has one luck. What was face up when a player chose is never luck.
"""

import functools
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import fmean

from engine.actions import Action, Push
from engine.cards import JOKER, POINTS, WILDS, Card, Cards
from engine.deal import Deal
from engine.evaluation.describing import OpenHands
from engine.evaluation.forecast import expected_margin, movers_margin
from engine.events import Event
from engine.match import Json
from engine.records import replay
from engine.view import DRAW

IDLE_GROUPS = 3


def luck_by_deal(record: Json) -> list[float]:
    """For each deal of a record, the points by which the cards favoured team 0. Raises BadRecord."""
    counter = _LuckCounter(record)
    replay(record, counter.watch)
    # Adding zero turns -0.0 into 0.0.
    return [round(luck, 1) + 0.0 for luck in counter.deals]


def with_luck(record: Json) -> Json:
    """A copy of the record in which each deal has its `luck`."""
    deals = zip(record["deals"], luck_by_deal(record), strict=True)
    return {**record, "deals": [{**deal, "luck": luck} for deal, luck in deals]}


def luck_of_dealing(deal: Deal) -> float:
    """The same four hands were as likely to fall to the seats in any other order."""
    seatings = (replace(deal, hands=hands) for hands in permutations(deal.hands))
    return expected_margin(deal) - fmean(map(expected_margin, seatings))


def before_last_card(deal: Deal, seat: int) -> Deal:
    """The position with the last card that came to `seat` back on top of the stock."""
    hands = list(deal.hands)
    hands[seat] = hands[seat][:-1]
    return replace(deal, hands=tuple(hands), stock=(deal.hands[seat][-1], *deal.stock))


def _buried_wilds(deck: list[Card], deal: Deal) -> int:
    """How many wilds went under the stock before an upcard was found. Their place is no longer chance."""
    undealt = deck[sum(map(len, deal.hands)) :]
    return next(place for place, card in enumerate(undealt) if card not in WILDS)


class _LuckCounter:
    """Follows a replay. A push deals two cards: the pusher's counts at once, and the face-down one later.

    Only its receiver sees the face-down card, so nothing can depend on it before that seat's turn. By then the
    discard and the table are known, and its worth is clearer.
    """

    def __init__(self, record: Json) -> None:
        self.deals: list[float] = []
        self._record = record
        self._buried = 0
        self._receiver: int | None = None

    def watch(self, deal: Deal, action: Action | None, events: list[Event]) -> None:
        if action is None:
            self.deals.append(luck_of_dealing(deal))
            self._buried = _buried_wilds(self._record["deals"][deal.number - 1]["deck"], deal)
            self._receiver = None
        elif isinstance(action, Push) and not deal.end:
            self._receiver = (deal.turn + 1) % 4
            self.deals[-1] += self._of_drawn_card(deal, self._receiver)
        elif self._receiver is not None and (deal.end or deal.phase == DRAW):
            self.deals[-1] += self._of_pushed_card(deal, self._receiver)
            self._receiver = None

    def _of_drawn_card(self, deal: Deal, receiver: int) -> float:
        before = before_last_card(before_last_card(deal, deal.turn), receiver)
        cards = self._shuffled(before.stock)
        if len(cards) < 2:
            return 0.0
        # The pusher's card is the second, and could as well have been the first.
        return _luck_of_mover(before, (*cards[1:], cards[0]), owed=True)

    def _of_pushed_card(self, deal: Deal, receiver: int) -> float:
        before = before_last_card(deal, receiver)
        cards = self._shuffled(before.stock)
        if not cards:
            return 0.0
        if not deal.end:
            return _luck_of_mover(before, cards, owed=False)
        # The pusher went out, so the card only counts against its receiver.
        saved = fmean(POINTS[card] for card in cards) - POINTS[cards[0]]
        return -saved if receiver % 2 else saved

    def _shuffled(self, stock: Cards) -> Cards:
        return stock[: max(len(stock) - self._buried, 0)]


def _luck_of_mover(deal: Deal, cards: Sequence[Card], owed: bool) -> float:
    """Team 0's luck in the mover getting the first of these shuffled cards, rather than another."""
    hands = OpenHands(deal, owed)
    # The evaluation tells no wild from another.
    kinds = [JOKER if card in WILDS else card for card in cards]
    luck = surprise(kinds, hands.needs(), lambda card: movers_margin(hands.numbers(card)))
    return -luck if deal.turn % 2 else luck


def surprise(cards: Sequence[Card], needed: Container[Card], worth: Callable[[Card], float]) -> float:
    """The worth of the first card less that of an average one. Over all orders of `cards`, it sums to zero.

    Every needed card is weighed. The idle ones differ little, so they are split into groups, and one group
    stands for all: that of the topmost idle card. The shuffle thus picks each group in proportion to its size.
    """
    worth = functools.cache(worth)
    total = sum(worth(card) for card in cards if card in needed)
    idle = [card for card in cards if card not in needed]
    if idle:
        # In order of rank, so that each group has its share of high cards and of low.
        kinds = sorted(set(idle))
        group = kinds[kinds.index(idle[0]) % IDLE_GROUPS :: IDLE_GROUPS]
        total += len(idle) * fmean(worth(card) for card in idle if card in group)
    return worth(cards[0]) - total / len(cards)
