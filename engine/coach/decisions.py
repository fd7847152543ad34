"""A deal's play, cut into the decisions that a review weighs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.actions import Action, Discard, Push, TablePlay, Take
from engine.deal import Deal
from engine.events import Event, seen_by
from engine.view import PLAY, View

# A position, the action that led to it (None for the deal), and its events.
Frame = tuple[Deal, Action | None, list[Event]]


class Decision(NamedTuple):
    """A draw, or all the rest of a turn, with what its player knew. `place` counts the deal's actions before it."""

    view: View
    seen: list[Event]
    played: list[Action]
    place: int


def decisions_in(frames: Sequence[Frame], seats: Sequence[int]) -> Iterator[Decision]:
    """Each decision that these seats made in one deal."""
    for place, played in moves_in(frames):
        deal = frames[place][0]
        if deal.turn in seats:
            seen = seen_by(deal.turn, [event for frame in frames[: place + 1] for event in frame[2]])
            yield Decision(deal.view(deal.turn), seen, played, place)


def moves_in(frames: Sequence[Frame]) -> Iterator[tuple[int, list[Action]]]:
    """Each draw, and each whole turn after its draw, with the frame at which it began."""
    start = 0
    actions = []
    for index, (deal, action, _) in enumerate(frames[1:], 1):
        assert action
        actions.append(action)
        if deal.end or isinstance(action, Take | Push | Discard):
            yield start, actions
            start = index
            actions = []


def after_plays(view: View, actions: Sequence[Action]) -> View:
    """The view once the plays to the table among these actions are made."""
    for action in actions:
        if isinstance(action, TablePlay):
            view = view.after(action)
    return view


def goes_out(view: View, actions: Sequence[Action]) -> bool:
    """Whether these actions empty the hand. A draw never does."""
    return view.phase == PLAY and len(after_plays(view, actions).hand) <= 1


def discard_of(actions: Sequence[Action]) -> str | None:
    """The card that ends these actions, if they end with a discard."""
    return actions[-1].card if isinstance(actions[-1], Discard) else None
