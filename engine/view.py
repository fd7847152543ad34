"""What one seat may know of a deal."""

from typing import Any, NamedTuple

from engine.actions import Open, TablePlay, read_meld
from engine.cards import Card, Cards
from engine.plays import Melds, play_to_table
from engine.rules import STANDARD, Contract, Rules, contract_to_json

DRAW = "draw"
PLAY = "play"
SPECTATOR = -1


class View(NamedTuple):
    """A spectator's `seat` is SPECTATOR, with no cards. `turn` is None once the deal is over."""

    seat: int
    turn: int | None
    phase: str
    deal: int
    dealer: int
    contract: Contract
    hand: Cards
    upcard: Card | None
    stock: int
    hand_sizes: tuple[int, ...]
    opened: tuple[bool, ...]
    melds: Melds
    totals: tuple[int, int]
    rules: Rules

    @property
    def is_open(self) -> bool:
        """Whether this seat has laid its contract."""
        return self.opened[self.seat]

    def after(self, play: TablePlay) -> "View":
        """The view once this seat has made a play to the table. Raises Illegal."""
        seat = self.seat
        opened = list(self.opened)
        sizes = list(self.hand_sizes)
        hand, melds = play_to_table(play, self.hand, self.melds, opened[seat], self.contract, self.rules)
        sizes[seat] = len(hand)
        opened[seat] |= isinstance(play, Open)
        return self._replace(hand=hand, melds=melds, hand_sizes=tuple(sizes), opened=tuple(opened))

    def to_json(self) -> dict[str, Any]:
        """The view as the API and the bot protocol send it, without the rules."""
        seated = self.seat != SPECTATOR
        return {
            "seat": self.seat if seated else None,
            "turn": self.turn,
            "phase": self.phase,
            "deal": self.deal,
            "dealer": self.dealer,
            "contract": contract_to_json(self.contract),
            "hand": list(self.hand) if seated else None,
            "upcard": self.upcard,
            "stock": self.stock,
            "hand_sizes": list(self.hand_sizes),
            "opened": list(self.opened),
            "melds": [meld.to_json() for meld in self.melds],
            "totals": list(self.totals),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], rules: Rules = STANDARD) -> "View":
        """The view that `to_json` wrote. It trusts its input."""
        return cls(
            SPECTATOR if data["seat"] is None else data["seat"],
            data["turn"],
            data["phase"],
            data["deal"],
            data["dealer"],
            tuple((part["kind"], part["size"]) for part in data["contract"]),
            tuple(data["hand"] or ()),
            data["upcard"],
            data["stock"],
            tuple(data["hand_sizes"]),
            tuple(data["opened"]),
            tuple(map(read_meld, data["melds"])),
            (data["totals"][0], data["totals"][1]),
            rules,
        )
