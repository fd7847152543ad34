"""What one seat has seen of the other hands in this deal."""

from collections.abc import Iterable

from engine.cards import Card
from engine.deal import SEATS
from engine.events import Event, cards_played
from engine.view import View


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
            match event["type"]:
                case "deal":
                    self._forget()
                case "take":
                    self.known[event["seat"]].append(event["card"])
                    self.taken[event["seat"]].append(event["card"])
                    self.quiet_turns += 1
                case "push":
                    self.known[event["to"]].append(event["card"])
                    self.refused[event["seat"]].append(event["card"])
                    self.quiet_turns = 0
                case "discard":
                    self._note_gone(event["seat"], [event["card"]])
                    self.refused[event["seat"]].append(event["card"])
                case "open" | "meld" | "layoff" | "swap":
                    self._note_gone(event["seat"], cards_played(event))
                    self.quiet_turns = 0

    def _note_gone(self, seat: int, cards: list[Card]) -> None:
        known = self.known[seat]
        for card in cards:
            if card in known:
                known.remove(card)

    def placed(self, view: View) -> list[Card]:
        """Every card whose place this seat knows."""
        others = [card for seat in SEATS if seat != view.seat for card in self.known[seat]]
        table = [card for meld in view.melds for card in meld.cards]
        return [*view.hand, *others, *table, *([view.upcard] if view.upcard else [])]
