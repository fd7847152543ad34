"""What happened, and how much of it each seat may know. An event is a plain dict, ready to send as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, Literal, NotRequired, TypedDict

from engine.cards import Card
from engine.melds import MeldJson
from engine.rules import ContractPartJson

# Face-down cards travel only under this key, by the seat that sees them.
PRIVATE: Final = "private"

# Why a deal ended: someone went out, the stock ran out, or play stalled.
Ending = Literal["out", "stock", "stalled"]


class DealtCards(TypedDict):
    """What only one seat sees of the dealing."""

    hand: list[Card]


class PushedCards(TypedDict):
    """What only one seat sees of a push: the receiver the `hidden` card, the pusher the one `drawn`."""

    hidden: NotRequired[Card]
    drawn: NotRequired[Card]


class DealEvent(TypedDict):
    """The cards were dealt. `seen_by` replaces `private` with the seat's own `hand`."""

    type: Literal["deal"]
    deal: int
    contract: list[ContractPartJson]
    dealer: int
    upcard: Card
    private: NotRequired[dict[int, DealtCards]]
    hand: NotRequired[list[Card]]


class TakeEvent(TypedDict):
    """A seat took the upcard."""

    type: Literal["take"]
    seat: int
    card: Card


class PushEvent(PushedCards):
    """A seat pushed the upcard `to` another. `seen_by` replaces `private` with `hidden` or `drawn`."""

    type: Literal["push"]
    seat: int
    to: int
    card: Card
    private: NotRequired[dict[int, PushedCards]]


class OpenEvent(TypedDict):
    """A seat laid its contract."""

    type: Literal["open"]
    melds: list[MeldJson]
    seat: int


class LayJson(TypedDict):
    """The action of laying a new meld."""

    type: Literal["meld"]
    meld: MeldJson


class MeldEvent(LayJson):
    """A seat laid a new meld."""

    seat: int


class LayOffJson(TypedDict):
    """The action of adding a card to the meld numbered `onto`. A run needs an `end`."""

    type: Literal["layoff"]
    card: Card
    onto: int
    end: NotRequired[Literal["low", "high"]]


class LayOffEvent(LayOffJson):
    """A seat added a card to a meld."""

    seat: int


# "from" is a keyword, so a class statement cannot declare it.
_SwapSource = TypedDict("_SwapSource", {"from": int})


class SwapEvent(_SwapSource):
    """A seat put `card` at `index` of the meld `from`, and played the freed `wild` by `then`."""

    type: Literal["swap"]
    card: Card
    index: int
    then: LayJson | LayOffJson
    seat: int
    wild: Card


class DiscardEvent(TypedDict):
    """A seat discarded, which ended its turn."""

    type: Literal["discard"]
    seat: int
    card: Card


class DealEndEvent(TypedDict):
    """The deal ended, and the hands were shown. `seat` went out, if anyone did."""

    type: Literal["deal_end"]
    deal: int
    end: Ending
    seat: int | None
    hands: list[list[Card]]
    points: list[int]
    totals: list[int]


class StoppedEvent(TypedDict):
    """Only at a live table: the match was cut short. `seat` is at fault, if any is."""

    type: Literal["stopped"]
    reason: Literal["forfeit", "abandoned"]
    seat: int | None
    awarded: NotRequired[bool]  # a director gave the match to the other team, and nobody need be at fault


class ScoredEvent(TypedDict):
    """Only at a live table: the finished match has been scored."""

    type: Literal["scored"]


# A type checker tells them apart by `event["type"]`.
Event = (
    DealEvent
    | TakeEvent
    | PushEvent
    | OpenEvent
    | MeldEvent
    | LayOffEvent
    | SwapEvent
    | DiscardEvent
    | DealEndEvent
    | StoppedEvent
    | ScoredEvent
)


def seen_by(seat: int | None, events: Iterable[Mapping[str, Any]]) -> list[Event]:
    """The events as one seat saw them, or a spectator if `seat` is None."""
    seen: list[Any] = []
    for event in events:
        if PRIVATE in event:
            private = event[PRIVATE]
            event = {**event, **private.get(seat, {})}
            del event[PRIVATE]
        seen.append(event)
    return seen


def cards_played(play: OpenEvent | LayJson | LayOffJson | SwapEvent) -> list[Card]:
    """The cards that a play to the table takes from the hand."""
    if play["type"] == "layoff":
        return [play["card"]]
    if play["type"] == "meld":
        return list(play["meld"]["cards"])
    if play["type"] == "open":
        return [card for meld in play["melds"] for card in meld["cards"]]
    cards = [play["card"], *cards_played(play["then"])]
    cards.remove(play["wild"])
    return cards
