"""A match: its deals in order, and the record that they make."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine import scoring
from engine.actions import Action
from engine.cards import PACK, Card
from engine.deal import Deal
from engine.errors import Illegal
from engine.events import Event
from engine.rules import STANDARD, Rules
from engine.words import gettext as _

FORMAT = "push-record/1"
FORFEIT = "forfeit"
ABANDONED = "abandoned"

Json = dict[str, Any]
# From the bottom of the deck up: each place, and the bits needed to pick it or one above it.
_PLACES = [(place, (place + 1).bit_length()) for place in range(len(PACK) - 1, 0, -1)]


def shuffled(chance: random.Random) -> list[Card]:
    """A whole deck, in an order that `chance` picks."""
    deck = list(PACK)
    if type(chance) is not random.Random:
        chance.shuffle(deck)
        return deck
    # The order that `shuffle` gives, in less than half its time.
    draw_bits = chance.getrandbits
    for place, bits in _PLACES:
        other = draw_bits(bits)
        while other > place:
            other = draw_bits(bits)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def dealer_of(deal: int, first_dealer: int = 0) -> int:
    """The seat that deals a deal, counted from 1. The deal passes to the left."""
    return (first_dealer + deal - 1) % 4


@dataclass
class _Dealt:
    deck: Sequence[Card]
    fairness: Json | None
    position: Deal
    actions: list[Action] = field(default_factory=list)

    def to_json(self) -> Json:
        deal = self.position
        data = {
            "contract": deal.rules.contract_of(deal.number),
            "dealer": deal.dealer,
            "deck": list(self.deck),
            "actions": [action.to_json() for action in self.actions],
            "end": deal.end,
            "points": list(deal.points) if deal.end else None,
        }
        return {**data, "fairness": self.fairness} if self.fairness else data


class Match:
    """Keeps the score and the record. With `tie_break`, it deals on until the totals differ."""

    def __init__(self, rules: Rules = STANDARD, first_dealer: int = 0, tie_break: bool = False) -> None:
        self.rules = rules
        self.tie_break = tie_break
        self.stopped: Json | None = None
        self._first_dealer = first_dealer
        self._dealt: list[_Dealt] = []
        self._sheet: list[tuple[int, int]] = []

    @property
    def deal(self) -> Deal:
        """The position in the latest deal."""
        return self._dealt[-1].position

    @property
    def sheet(self) -> list[tuple[int, int]]:
        """Both teams' points in each finished deal."""
        return list(self._sheet)

    @property
    def totals(self) -> tuple[int, int]:
        """Each team's points from the finished deals."""
        return scoring.totals_of(self._sheet)

    @property
    def action_count(self) -> int:
        """How many actions have been played, in all deals."""
        return sum(len(dealt.actions) for dealt in self._dealt)

    @property
    def is_over(self) -> bool:
        """Whether it was played to its end, or stopped."""
        return bool(self.stopped) or not scoring.needs_deal(self._sheet, self.rules, self.tie_break)

    @property
    def winner(self) -> int | None:
        """The winning team, or None if it is drawn, abandoned or not over."""
        if self.stopped:
            return 1 - self.stopped["seat"] % 2 if self.stopped["reason"] == FORFEIT else None
        return scoring.winner_of(self.totals) if self.is_over else None

    @property
    def next_dealer(self) -> int:
        """The seat that deals the next deal."""
        return dealer_of(len(self._dealt) + 1, self._first_dealer)

    def start_deal(self, deck: Sequence[Card], fairness: Json | None = None) -> list[Event]:
        """Deal `deck`, top first, and give the events. Raises Illegal if no deal is due."""
        if self.is_over:
            raise Illegal(_("The match is over."))
        if self._dealt and not self.deal.end:
            raise Illegal(_("The deal before has not ended."))
        deal, events = Deal.start(deck, self.next_dealer, self.rules, len(self._dealt) + 1, self.totals)
        self._dealt.append(_Dealt(deck, fairness, deal))
        return events

    def apply(self, action: Action) -> list[Event]:
        """Play an action for the seat whose turn it is, and give its events. Raises Illegal."""
        if self.stopped or not self._dealt:
            raise Illegal(_("No deal is in play."))
        dealt = self._dealt[-1]
        deal, events = dealt.position.apply(action)
        dealt.position = deal
        dealt.actions.append(action)
        if deal.end:
            self._sheet.append(deal.points)
        return events

    def stop(self, reason: str, seat: int | None = None, detail: str = "") -> None:
        """Cut the match short: FORFEIT by `seat`, or ABANDONED."""
        self.stopped = {"reason": reason, "seat": seat, "detail": detail}

    def record(self, players: Sequence[str]) -> Json:
        """A deal still in play is left out, since its deck is a secret, unless the match was stopped in it."""
        record = {
            "format": FORMAT,
            "rules": self.rules.to_json(),
            "players": list(players),
            "deals": [dealt.to_json() for dealt in self._dealt if dealt.position.end or self.stopped],
            "totals": list(self.totals),
            "winner": self.winner,
        }
        if self.stopped:
            record["stopped"] = self.stopped
        elif not self.is_over:
            record["in_progress"] = True
        return record
