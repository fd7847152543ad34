"""Whole positions, drawn at random from those that one seat cannot tell apart."""

import random
from collections import Counter
from collections.abc import Iterable

from engine.cards import PACK, WILDS, Card
from engine.deal import OUT, SEATS, Deal
from engine.errors import Malformed
from engine.events import Ending, Event, cards_played
from engine.view import SPECTATOR, View
from engine.words import gettext as _

_COPIES = dict(Counter(PACK))


class Knowledge:
    """All that a seat, or a spectator, knows of a deal. Make it once to draw many samples.

    `held` has, by seat, the cards that are certainly in that hand. `unseen` has every card of unknown place.
    """

    _end: Ending | None
    _laid: int  # cards that the events have put on the table

    def __init__(self, view: View, events: Iterable[Event]) -> None:
        self.view = view
        self._forget()
        for event in events:
            self._note(event)
        if self._number not in (None, view.deal) or (view.turn is None and not self._end):
            raise _mismatch()
        on_table = [card for meld in view.melds for card in meld.cards]
        if view.seat != SPECTATOR:
            self.held[view.seat] = list(view.hand)
        # A view from `view.after` is ahead of the events, by plays that the seat has only planned.
        if self._number and len(on_table) > self._laid:
            self._quiet_turns = 0
        if not self._end and 0 in view.hand_sizes:
            self._end = OUT
        self.unseen = self._all_but(on_table)
        self._lacking = [size - len(cards) for size, cards in zip(view.hand_sizes, self.held, strict=True)]
        if min(self._lacking) < 0 or len(self.unseen) != sum(self._lacking) + view.stock:
            raise _mismatch()
        self._buried_odds = self._odds_of_buried_wilds()

    def sample(self, chance: random.Random) -> Deal:
        """One position that agrees with it all. It assumes nothing of how the others choose their moves."""
        view = self.view
        cards = self.unseen.copy()
        chance.shuffle(cards)
        buried = chance.choices(range(len(self._buried_odds)), self._buried_odds)[0]
        if buried:
            _bury(cards, buried, chance)
        hands = []
        dealt = 0
        for known, lacking in zip(self.held, self._lacking, strict=True):
            hands.append((*known, *cards[dealt : dealt + lacking]))
            dealt += lacking
        return Deal(
            rules=view.rules,
            number=view.deal,
            contract=view.contract,
            dealer=view.dealer,
            totals=(view.totals[0] - self._scored[0], view.totals[1] - self._scored[1]),
            hands=tuple(hands),
            stock=tuple(cards[dealt:]),
            upcard=view.upcard,
            turn=self._last_to_act if view.turn is None else view.turn,
            phase=view.phase,
            melds=view.melds,
            opened=view.opened,
            quiet_turns=self._quiet_turns,
            end=self._end,
        )

    def _forget(self) -> None:
        self.held: list[list[Card]] = [[] for _seat in SEATS]
        self._number: int | None = None
        self._quiet_turns = 0
        self._laid = 0
        self._last_to_act = 0
        self._end = None
        self._scored = [0, 0]

    def _note(self, event: Event) -> None:
        match event["type"]:
            case "discard":
                self._note_gone(event["seat"], [event["card"]])
            case "push":
                self.held[event["to"]].append(event["card"])
                self._quiet_turns = 0
                self._last_to_act = event["seat"]
            case "take":
                self.held[event["seat"]].append(event["card"])
                self._quiet_turns += 1
            case "open" | "meld" | "layoff" | "swap":
                cards = cards_played(event)
                self._note_gone(event["seat"], cards)
                self._laid += len(cards)
                self._quiet_turns = 0
            case "deal":
                self._forget()
                self._number = event["deal"]
            case "deal_end":
                self.held = [list(hand) for hand in event["hands"]]
                self._end = event["end"]
                self._scored = event["points"]

    def _note_gone(self, seat: int, cards: list[Card]) -> None:
        self._last_to_act = seat
        known = self.held[seat]
        for card in cards:
            if card in known:
                known.remove(card)

    def _all_but(self, on_table: list[Card]) -> list[Card]:
        left = _COPIES.copy()
        for cards in (on_table, *self.held):
            for card in cards:
                left[card] -= 1
        if self.view.upcard:
            left[self.view.upcard] -= 1
        if min(left.values()) < 0:
            raise _mismatch()
        return [card for card, copies in left.items() for _copy in range(copies)]

    def _odds_of_buried_wilds(self) -> list[float]:
        """Wilds that would have been the first upcard went under the stock, unseen: the odds of 0, 1, 2…"""
        wilds = sum(map(WILDS.__contains__, self.unseen))
        odds = [1.0]
        for buried in range(min(wilds, self.view.stock)):
            odds.append(odds[-1] * (wilds - buried) / (len(self.unseen) - buried))
        return odds


def sample_deal(view: View, events: Iterable[Event], chance: random.Random) -> Deal:
    """A whole position that agrees with the view, and with the events that its seat has seen of this deal."""
    return Knowledge(view, events).sample(chance)


def _bury(cards: list[Card], count: int, chance: random.Random) -> None:
    """Move some wilds to the end. They are picked at random, so that the rest stay evenly shuffled."""
    places = chance.sample([place for place, card in enumerate(cards) if card in WILDS], count)
    wilds = [cards[place] for place in places]
    for place in sorted(places, reverse=True):
        del cards[place]
    cards += wilds


def _mismatch() -> Malformed:
    return Malformed(_("The events do not lead to this view. Give all that the seat has seen of this deal."))
