"""Finds the decisions of a deal that cost most."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

from engine.actions import Action, read_action
from engine.coach.causes import Cause, Details, cause_of
from engine.coach.costs import Loss, losses_among
from engine.coach.decisions import Decision, Frame, decisions_in
from engine.coach.hints import describe_all, reason_for
from engine.events import Event
from engine.rules import STANDARD, Rules
from engine.view import View

__all__ = ["Frame", "Mark", "Mistake", "judge", "mistakes_in", "review_deal"]


class Mistake(NamedTuple):
    """A costly decision, in no language. `action` counts the deal's actions before it, and `view` is its player's.

    `cost` is in points of margin, ± `error` (95%).
    """

    action: int
    view: View
    played: list[Action]
    better: list[Action]
    cost: int
    error: int
    cause: Cause
    details: Details

    def to_json(self) -> dict[str, Any]:
        """What is stored of it."""
        return {
            "deal": self.view.deal,
            "action": self.action,
            "seat": self.view.seat,
            "cost": self.cost,
            "error": self.error,
            "view": self.view.to_json(),
            "played_actions": [action.to_json() for action in self.played],
            "better_actions": [action.to_json() for action in self.better],
            "cause": self.cause.value,
            "details": self.details,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], rules: Rules = STANDARD) -> "Mistake":
        """The mistake that `to_json` wrote. It trusts its input."""
        return cls(
            data["action"],
            View.from_json(data["view"], rules),
            [read_action(action) for action in data["played_actions"]],
            [read_action(action) for action in data["better_actions"]],
            data["cost"],
            data["error"],
            Cause(data["cause"]),
            data["details"],
        )


class Mark(NamedTuple):
    """A mistake in words. `reason` is the hint that its player could have had."""

    deal: int
    action: int
    seat: int
    cost: int
    error: int
    played: str
    better: str
    reason: str


def mistakes_in(
    frames: Sequence[Frame], seats: Sequence[int], skip: Container[int] = ()
) -> Iterator[Mistake]:
    """The costly decisions that these seats made in one deal, but for those whose `action` is in `skip`."""
    for decision, better, cost, error in _losses_in(frames, seats, skip):
        cause, details = cause_of(frames, decision, better)
        yield Mistake(decision.place, decision.view, decision.played, better, cost, error, cause, details)


def review_deal(frames: Sequence[Frame], seats: Sequence[int]) -> Iterator[Mark]:
    """As `mistakes_in`, in words."""
    return map(_mark_of, _losses_in(frames, seats, ()))


def judge(view: View, seen: list[Event], played: list[Action], place: int) -> Mark | None:
    """A mark if `played` clearly did worse than the hint would have, or None."""
    return next(map(_mark_of, losses_among([Decision(view, seen, played, place)])), None)


def _losses_in(frames: Sequence[Frame], seats: Sequence[int], skip: Container[int]) -> list[Loss]:
    losses: list[Loss] = []
    for seat in seats:
        losses += losses_among(one for one in decisions_in(frames, [seat]) if one.place not in skip)
    return sorted(losses, key=lambda loss: loss.decision.place)


def _mark_of(loss: Loss) -> Mark:
    view, seen, played, place = loss.decision
    words = describe_all(played, view), describe_all(loss.better, view), reason_for(loss.better, view, seen)
    return Mark(view.deal, place, view.seat, loss.cost, loss.error, *words)
