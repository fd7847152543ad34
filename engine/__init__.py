"""Push itself. It needs only the standard library, and has no database, network or clock."""

from engine.actions import PUSH, TAKE, Action, Discard, Lay, LayOff, Open, Push, Swap, Take, read_action
from engine.cards import JOKER, PACK, RANKS, SUITS, Card, is_wild, points
from engine.deal import Deal
from engine.errors import Illegal, Malformed, PushError
from engine.events import (
    DealEndEvent,
    DealEvent,
    DiscardEvent,
    Event,
    LayOffEvent,
    MeldEvent,
    OpenEvent,
    PushEvent,
    ScoredEvent,
    StoppedEvent,
    SwapEvent,
    TakeEvent,
    seen_by,
)
from engine.match import Match, shuffled
from engine.melds import Meld, run_of, set_of
from engine.rules import CONTRACTS, Contract, Rules
from engine.view import View

__all__ = [
    "CONTRACTS",
    "JOKER",
    "PACK",
    "PUSH",
    "RANKS",
    "SUITS",
    "TAKE",
    "Action",
    "Card",
    "Contract",
    "Deal",
    "DealEndEvent",
    "DealEvent",
    "Discard",
    "DiscardEvent",
    "Event",
    "Illegal",
    "Lay",
    "LayOff",
    "LayOffEvent",
    "Malformed",
    "Match",
    "Meld",
    "MeldEvent",
    "Open",
    "OpenEvent",
    "Push",
    "PushError",
    "PushEvent",
    "Rules",
    "ScoredEvent",
    "StoppedEvent",
    "Swap",
    "SwapEvent",
    "Take",
    "TakeEvent",
    "View",
    "is_wild",
    "points",
    "read_action",
    "run_of",
    "seen_by",
    "set_of",
    "shuffled",
]
