"""One deal: a position, and the one that each action leads to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from engine.actions import Action, Discard, Push, Swap, TablePlay, Take
from engine.cards import PACK, WILDS, Card, Cards, points
from engine.errors import Illegal, Malformed
from engine.events import (
    PRIVATE,
    DealEndEvent,
    DealEvent,
    DiscardEvent,
    Ending,
    Event,
    PushedCards,
    PushEvent,
    TakeEvent,
)
from engine.plays import Melds, play_to_table, without
from engine.rules import CONTRACTS, HAND_SIZES, STALL_TURNS, STANDARD, Contract, Rules, contract_to_json
from engine.view import DRAW, PLAY, SPECTATOR, View
from engine.words import gettext as _

SEATS = range(4)
OUT: Final = "out"
STOCK: Final = "stock"
STALLED: Final = "stalled"
_SORTED_PACK = sorted(PACK)
_DRAWS = (Take, Push)
# Every action needs a view and a position, and these make them in half the time of their classes.
_new_tuple = tuple.__new__
_new_object = object.__new__


@dataclass(slots=True)
class Deal:
    """A whole position, hidden cards included. It is never changed: `apply` gives a new one."""

    rules: Rules
    number: int
    contract: Contract
    dealer: int
    totals: tuple[int, int]  # before this deal
    hands: tuple[Cards, ...]
    stock: Cards  # top first
    upcard: Card | None
    turn: int
    phase: str = DRAW
    melds: Melds = ()
    opened: tuple[bool, ...] = (False,) * 4
    # Turns in a row, this one so far included, that had a take and no play to the table.
    quiet_turns: int = 0
    end: Ending | None = None

    @classmethod
    def start(
        cls,
        deck: Sequence[Card],
        dealer: int,
        rules: Rules = STANDARD,
        number: int = 1,
        totals: tuple[int, int] = (0, 0),
    ) -> tuple["Deal", list[Event]]:
        """Deal `deck`, top first, as the match's deal `number`."""
        if sorted(deck) != _SORTED_PACK:
            raise Malformed(_("A deck must be two packs and four jokers: 108 cards."))
        contract = rules.contract_of(number)
        dealt = 4 * HAND_SIZES[contract]
        first = (dealer + 1) % 4
        hands = tuple(tuple(deck[(seat - first) % 4 : dealt : 4]) for seat in SEATS)
        turned = dealt
        while deck[turned] in WILDS:
            turned += 1
        stock = (*deck[turned + 1 :], *deck[dealt:turned])
        deal = cls(rules, number, CONTRACTS[contract], dealer, totals, hands, stock, deck[turned], first)
        event: DealEvent = {
            "type": "deal",
            "deal": number,
            "contract": contract_to_json(deal.contract),
            "dealer": dealer,
            "upcard": deck[turned],
            PRIVATE: {seat: {"hand": list(hands[seat])} for seat in SEATS},
        }
        return deal, [event]

    def view(self, seat: int | None) -> View:
        """What `seat` may know, or a spectator if it is None."""
        hands = self.hands
        fields = (
            SPECTATOR if seat is None else seat,
            None if self.end else self.turn,
            self.phase,
            self.number,
            self.dealer,
            self.contract,
            () if seat is None else hands[seat],
            self.upcard,
            len(self.stock),
            (len(hands[0]), len(hands[1]), len(hands[2]), len(hands[3])),
            self.opened,
            self.melds,
            self.totals_after if self.end else self.totals,
            self.rules,
        )
        return _new_tuple(View, fields)

    @property
    def points(self) -> tuple[int, int]:
        """What each team scores, once the deal has ended."""
        hands = self.hands
        held = [points(hands[0] + hands[2]), points(hands[1] + hands[3])]
        if self.end == OUT:
            held[self.turn % 2] = 0
        return held[0], held[1]

    @property
    def totals_after(self) -> tuple[int, int]:
        """The match's totals with this deal's points, once it has ended."""
        scored = self.points
        return self.totals[0] + scored[0], self.totals[1] + scored[1]

    def apply(self, action: Action) -> tuple["Deal", list[Event]]:
        """The next position and its events, for the seat whose turn it is. Raises Illegal."""
        if self.end:
            raise Illegal(_("The deal is over."))
        after = self._copy()
        event: Event
        if self.phase == DRAW:
            if isinstance(action, Push):
                event = after._push()
            elif isinstance(action, Take):
                event = after._take()
            else:
                raise Illegal(_("First take the upcard, or push."))
        elif isinstance(action, Discard):
            event = after._discard(action.card)
        elif isinstance(action, _DRAWS):
            raise Illegal(_("You have drawn already. Play to the table, or discard."))
        else:
            event = after._play(action)
        return after, [event, after._ending(after.end)] if after.end else [event]

    def _copy(self) -> "Deal":
        # dataclasses.replace would take longer than all the rest of an action, and even Deal(...) is slow.
        copy = _new_object(Deal)
        copy.rules = self.rules
        copy.number = self.number
        copy.contract = self.contract
        copy.dealer = self.dealer
        copy.totals = self.totals
        copy.hands = self.hands
        copy.stock = self.stock
        copy.upcard = self.upcard
        copy.turn = self.turn
        copy.phase = self.phase
        copy.melds = self.melds
        copy.opened = self.opened
        copy.quiet_turns = self.quiet_turns
        copy.end = None
        return copy

    # The rest change the copy that `apply` is about to return.

    def _hold(self, seat: int, hand: Cards) -> None:
        hands = list(self.hands)
        hands[seat] = hand
        self.hands = tuple(hands)
        if not hand:
            self.end = OUT

    def _lift_upcard(self) -> Card:
        card = self.upcard
        assert card
        self.upcard = None
        self.phase = PLAY
        return card

    def _take(self) -> TakeEvent:
        seat = self.turn
        card = self._lift_upcard()
        self._hold(seat, (*self.hands[seat], card))
        self.quiet_turns += 1
        return {"type": "take", "seat": seat, "card": card}

    def _push(self) -> PushEvent:
        seat = self.turn
        card = self._lift_upcard()
        stock = self.stock
        left = (seat + 1) % 4
        hands = list(self.hands)
        hands[left] = (*hands[left], card, stock[0])
        private: dict[int, PushedCards] = {left: {"hidden": stock[0]}}
        if len(stock) > 1:
            hands[seat] = (*hands[seat], stock[1])
            private[seat] = {"drawn": stock[1]}
        else:
            self.end = STOCK
        self.hands = tuple(hands)
        self.stock = stock[2:]
        self.quiet_turns = 0
        return {"type": "push", "seat": seat, "to": left, "card": card, PRIVATE: private}

    def _play(self, play: TablePlay) -> Event:
        seat = self.turn
        before = self.melds
        opened = self.opened
        hand, self.melds = play_to_table(
            play, self.hands[seat], before, opened[seat], self.contract, self.rules
        )
        self._hold(seat, hand)
        self.quiet_turns = 0
        if not opened[seat]:
            self.opened = (*opened[:seat], True, *opened[seat + 1 :])
        # The action's own dict grows into its event, which saves a copy but is beyond a type checker.
        event: Any = play.to_json()
        event["seat"] = seat
        if isinstance(play, Swap):
            event["wild"] = before[play.source].cards[play.index]
        return event

    def _discard(self, card: Card) -> DiscardEvent:
        seat = self.turn
        hands = list(self.hands)
        hands[seat] = without(hands[seat], (card,))
        self.hands = tuple(hands)
        self.upcard = card
        if self.quiet_turns >= STALL_TURNS:
            self.end = STALLED
        elif not hands[seat]:
            self.end = OUT
        else:
            self.turn = (seat + 1) % 4
            self.phase = DRAW
        return {"type": "discard", "seat": seat, "card": card}

    def _ending(self, end: Ending) -> DealEndEvent:
        # The hands are turned face up to be counted.
        scored = self.points
        return {
            "type": "deal_end",
            "deal": self.number,
            "end": end,
            "seat": self.turn if end == OUT else None,
            "hands": list(map(list, self.hands)),
            "points": list(scored),
            "totals": [self.totals[0] + scored[0], self.totals[1] + scored[1]],
        }
