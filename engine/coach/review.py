"""Finds the decisions that cost most, by playing out both choices over the cards that the player could not see."""

import random
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.actions import Action, Discard, Push, Take
from engine.coach.hints import describe, hint_for
from engine.deal import Deal
from engine.events import Event, seen_by
from engine.players import Greedy, play_deal
from engine.players.memory import Memory
from engine.view import DRAW, View

# A few play-outs find the candidates. New ones then judge them, so that a lucky start proves nothing.
SIFTING_PLAY_OUTS = 24
JUDGING_PLAY_OUTS = 240
LEAST_COST = 10
# Standard errors. A match has a hundred decisions, so two would mark some by chance alone.
CERTAINTY = 3

# A position, the action that led to it (None for the deal), and its events.
Frame = tuple[Deal, Action | None, list[Event]]


class Mark(NamedTuple):
    """`action` counts the deal's actions before this decision. `cost` is in points of margin, ± `error` (95%)."""

    deal: int
    action: int
    seat: int
    cost: int
    error: int
    played: str
    better: str
    reason: str


def review_deal(frames: Sequence[Frame], seats: Sequence[int]) -> Iterator[Mark]:
    """The costly decisions that these seats made in one deal."""
    for start, played in _decisions(frames):
        deal = frames[start][0]
        if deal.turn in seats:
            seen = seen_by(deal.turn, [event for frame in frames[: start + 1] for event in frame[2]])
            mark = judge(deal.view(deal.turn), seen, played, start)
            if mark:
                yield mark


def _decisions(frames: Sequence[Frame]) -> Iterator[tuple[int, list[Action]]]:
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


def judge(view: View, seen: list[Event], played: list[Action], place: int) -> Mark | None:
    """A mark if `played` clearly did worse than the hint would have, or None."""
    hint = hint_for(view, seen)
    memory = Memory()
    if hint.actions == played:
        return None
    memory.see(seen)
    chance = random.Random(f"{view.deal}/{place}")

    def costs(count: int) -> tuple[float, float]:
        worlds = [memory.imagine(view, chance) for _ in range(count)]
        gaps = [_margin(world, hint.actions) - _margin(world, played) for world in worlds]
        return statistics.fmean(gaps), statistics.stdev(gaps) / count**0.5

    if costs(SIFTING_PLAY_OUTS)[0] < LEAST_COST:
        return None
    cost, error = costs(JUDGING_PLAY_OUTS)
    if cost < max(LEAST_COST, CERTAINTY * error):
        return None
    told = [_told(actions, view) for actions in (played, hint.actions)]
    return Mark(view.deal, place, view.seat, round(cost), round(1.96 * error), told[0], told[1], hint.reason)


def _margin(deal: Deal, actions: Sequence[Action]) -> int:
    team = deal.turn % 2
    for action in actions:
        deal, _ = deal.apply(action)
    points = play_deal(deal, [Greedy()] * 4, []).points
    return points[1 - team] - points[team]


def _told(actions: Sequence[Action], view: View) -> str:
    sentences = []
    for action in actions:
        sentences.append(describe(action, view))
        if view.phase != DRAW and not isinstance(action, Take | Push | Discard):
            view = view.after(action)
    return " ".join(sentences)
