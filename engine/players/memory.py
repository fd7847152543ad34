"""What one seat has seen of the other hands in this deal."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any

from engine.cards import PACK, Card
from engine.deal import SEATS, Deal
from engine.events import Event
from engine.view import PLAY, View


def cards_played(play: dict[str, Any]) -> list[Card]:
    """The cards that an action or its event takes from the hand."""
    if play["type"] == "swap":
        cards = [play["card"], *cards_played(play["then"])]
        cards.remove(play["wild"])
        return cards
    melds = play.get("melds") or ([play["meld"]] if "meld" in play else None)
    return [card for meld in melds for card in meld["cards"]] if melds else [play["card"]]


class Memory:
    """By seat: the cards seen going into its hand and not out again, and those that it has turned down."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self.known: list[list[Card]] = [[] for _ in SEATS]
        self.refused: list[list[Card]] = [[] for _ in SEATS]
        self.taken: list[list[Card]] = [[] for _ in SEATS]
        self.quiet_turns = 0

    def see(self, events: Iterable[Event]) -> None:
        """Take note of events. A new deal clears the memory."""
        for event in events:
            kind = event["type"]
            if kind == "deal":
                self._forget()
            elif kind == "take":
                self.known[event["seat"]].append(event["card"])
                self.taken[event["seat"]].append(event["card"])
                self.quiet_turns += 1
            elif kind == "push":
                self.known[event["to"]].append(event["card"])
                self.refused[event["seat"]].append(event["card"])
                self.quiet_turns = 0
            elif kind in ("open", "meld", "layoff", "swap", "discard"):
                known = self.known[event["seat"]]
                for card in cards_played(event):
                    if card in known:
                        known.remove(card)
                if kind == "discard":
                    self.refused[event["seat"]].append(event["card"])
                else:
                    self.quiet_turns = 0

    def placed(self, view: View) -> list[Card]:
        """Every card whose place this seat knows."""
        others = [card for seat in SEATS if seat != view.seat for card in self.known[seat]]
        table = [card for meld in view.melds for card in meld.cards]
        return [*view.hand, *others, *table, *([view.upcard] if view.upcard else [])]

    def imagine(self, view: View, chance: random.Random) -> Deal:
        """A whole position that this seat could not tell from the real one."""
        unseen = list((Counter(PACK) - Counter(self.placed(view))).elements())
        chance.shuffle(unseen)
        hands = []
        for seat in SEATS:
            known = view.hand if seat == view.seat else self.known[seat]
            hands.append((*known, *(unseen.pop() for _ in range(view.hand_sizes[seat] - len(known)))))
        return Deal(
            rules=view.rules,
            number=view.deal,
            contract=view.contract,
            dealer=view.dealer,
            totals=view.totals,
            hands=tuple(hands),
            stock=tuple(unseen),
            upcard=None if view.phase == PLAY else view.upcard,
            turn=view.seat,
            phase=view.phase,
            melds=view.melds,
            opened=view.opened,
            quiet_turns=self.quiet_turns,
        )
