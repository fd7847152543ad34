"""Why a mistake was one: the most telling thing that is true of it, as a code and its details.

The coach has judged the decision already, by what the player knew. A cause may also tell what then happened.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Any

from engine.actions import Action, Open, Push, Take
from engine.cards import POINTS, Card, is_wild, points
from engine.coach.decisions import Decision, Frame, after_plays, discard_of, goes_out, moves_in
from engine.coach.hints import take_goes_out
from engine.deal import OUT, Deal
from engine.finder import layoffs, shortfall, swap_places
from engine.plays import without
from engine.view import View

Details = dict[str, Any]


class Cause(StrEnum):
    """The codes. Their details are a `card`, a card that was `kept`, another `seat`, or a `count`."""

    PUSHED_WAY_OUT = auto()
    PUSHED_OPENING = auto()
    PUSH_LET_OPEN = auto()
    PUSHED_WILD = auto()
    PUSHED_PLAYABLE = auto()
    PUSHED_NEEDED = auto()
    PUSH_FED = auto()

    TAKE_LET_OUT = auto()
    TOOK_AND_DISCARDED = auto()
    TAKE_SPARED = auto()

    MISSED_OUT = auto()
    MISSED_OUT_AND_LOST = auto()
    DISCARD_LET_OUT = auto()
    DISCARD_LET_OPEN = auto()
    MISSED_OPENING = auto()
    GAVE_WILD = auto()
    DISCARDED_WILD = auto()
    DISCARDED_PLAYABLE = auto()
    DISCARDED_NEEDED = auto()
    DISCARD_FED = auto()
    HELD_BACK_AND_CAUGHT = auto()
    HELD_BACK = auto()
    SPENT_WILD = auto()
    PLAYED_TOO_SOON = auto()
    CAUGHT_WITH = auto()
    KEPT_WORSE = auto()
    OTHER_PLAYS = auto()


Found = Iterator[tuple[Cause, Details]]


class _Sequel:
    """What the opponent on the left did with their next turn, and how the deal ended."""

    def __init__(self, frames: Sequence[Frame], decision: Decision) -> None:
        self.seat = (decision.view.seat + 1) % 4
        self.last = frames[-1][0]
        theirs = [
            (frames[place][0], actions)
            for place, actions in moves_in(frames)
            if place > decision.place and frames[place][0].turn == self.seat
        ]
        self.took = bool(theirs) and isinstance(theirs[0][1][0], Take)
        self._turn: tuple[Deal, list[Action]] | None = theirs[1] if theirs[1:] else None

    @property
    def went_out(self) -> bool:
        return self._turn is not None and goes_out(self._turn[0].view(self.seat), self._turn[1])

    def opened_thanks_to(self, card: Card) -> bool:
        if self._turn is None or not isinstance(self._turn[1][0], Open):
            return False
        deal = self._turn[0]
        return shortfall(without(deal.hands[self.seat], (card,)), deal.contract, deal.rules) > 0

    def played(self, card: Card) -> bool:
        if self._turn is None:
            return False
        deal, actions = self._turn
        return card not in after_plays(deal.view(self.seat), actions).hand

    def counted_against(self, seat: int) -> tuple[Card, ...]:
        """The cards for which a seat's team paid."""
        last = self.last
        is_free = last.end is None or (last.end == OUT and last.turn % 2 == seat % 2)
        return () if is_free else last.hands[seat]


def cause_of(frames: Sequence[Frame], decision: Decision, better: Sequence[Action]) -> tuple[Cause, Details]:
    """Why the decision, made in the deal of these frames, was worse than `better`."""
    sequel = _Sequel(frames, decision)
    if isinstance(decision.played[0], Push):
        return next(_of_push(decision.view, sequel))
    if isinstance(decision.played[0], Take):
        turn = dict(moves_in(frames)).get(decision.place + 1)
        return next(_of_take(decision.view, turn, sequel))
    return next(_of_turn(decision.view, decision.played, better, sequel))


def _fits_table(card: Card, view: View) -> bool:
    return view.is_open and any(
        [*layoffs(card, view.melds, view.rules), *swap_places(card, view.melds, view.rules)]
    )


def _is_needed(card: Card, others: Sequence[Card], view: View) -> bool:
    if view.is_open:
        return False
    short = shortfall(others, view.contract, view.rules)
    return short > 0 and shortfall((*others, card), view.contract, view.rules) < short


def _of_push(view: View, sequel: _Sequel) -> Found:
    card = view.upcard
    assert card
    given = {"card": card, "seat": sequel.seat}
    is_needed = _is_needed(card, view.hand, view)
    if take_goes_out(view):
        yield Cause.PUSHED_WAY_OUT, {"card": card}
    if is_needed and shortfall(view.hand, view.contract, view.rules) == 1:
        yield Cause.PUSHED_OPENING, {"card": card}
    if sequel.opened_thanks_to(card):
        yield Cause.PUSH_LET_OPEN, given
    if is_wild(card):
        yield Cause.PUSHED_WILD, given
    if _fits_table(card, view):
        yield Cause.PUSHED_PLAYABLE, {"card": card}
    if is_needed:
        yield Cause.PUSHED_NEEDED, {"card": card}
    yield Cause.PUSH_FED, given


def _of_take(view: View, turn: Sequence[Action] | None, sequel: _Sequel) -> Found:
    spared = {"card": view.upcard, "seat": sequel.seat}
    if sequel.went_out:
        yield Cause.TAKE_LET_OUT, spared
    if turn and discard_of(turn) == view.upcard:
        yield Cause.TOOK_AND_DISCARDED, spared
    yield Cause.TAKE_SPARED, spared


def _of_turn(view: View, played: Sequence[Action], better: Sequence[Action], sequel: _Sequel) -> Found:
    card = discard_of(played)
    assert card  # a turn with no discard went out, which is never a mistake
    left = after_plays(view, played)
    instead = after_plays(view, better)
    could_have_kept = card != discard_of(better)
    given = {"card": card, "seat": sequel.seat}
    if goes_out(view, better):
        if sequel.last.end == OUT and sequel.counted_against(view.seat):
            yield Cause.MISSED_OUT_AND_LOST, {"seat": sequel.last.turn}
        yield Cause.MISSED_OUT, {}
    if could_have_kept and sequel.took:
        if sequel.went_out and sequel.played(card):
            yield Cause.DISCARD_LET_OUT, given
        if sequel.opened_thanks_to(card):
            yield Cause.DISCARD_LET_OPEN, given
    if instead.is_open and not left.is_open:
        yield Cause.MISSED_OPENING, {}
    if could_have_kept:
        yield from _of_discard(card, left, sequel)
    yield from _of_plays(without(left.hand, (card,)), instead.hand, discard_of(better), view.seat, sequel)
    kept = discard_of(better)
    if could_have_kept and kept in left.hand:
        if kept in sequel.counted_against(view.seat) and POINTS[kept] > POINTS[card]:
            yield Cause.CAUGHT_WITH, {"kept": kept, "count": POINTS[kept]}
        yield Cause.KEPT_WORSE, {"card": card, "kept": kept}
    yield Cause.OTHER_PLAYS, {}


def _of_discard(card: Card, view: View, sequel: _Sequel) -> Found:
    given = {"card": card, "seat": sequel.seat}
    if is_wild(card):
        yield (Cause.GAVE_WILD, given) if sequel.took else (Cause.DISCARDED_WILD, {"card": card})
    if _fits_table(card, view):
        yield Cause.DISCARDED_PLAYABLE, {"card": card}
    if _is_needed(card, without(view.hand, (card,)), view):
        yield Cause.DISCARDED_NEEDED, {"card": card}
    if sequel.took and sequel.played(card):
        yield Cause.DISCARD_FED, given


def _of_plays(
    held: Sequence[Card], before_discard: Sequence[Card], discard: Card | None, seat: int, sequel: _Sequel
) -> Found:
    """`held` is the hand that the turn left. The better turn would have left `before_discard`, less `discard`."""
    ideal = without(tuple(before_discard), (discard,) if discard else ())
    if len(held) > len(ideal):
        caught = sequel.counted_against(seat)
        if any(card in caught for card in held if card not in ideal and card != discard):
            yield Cause.HELD_BACK_AND_CAUGHT, {"count": points(caught)}
        yield Cause.HELD_BACK, {"count": len(held) - len(ideal)}
    if sum(map(is_wild, held)) < sum(map(is_wild, ideal)):
        yield Cause.SPENT_WILD, {}
    if len(held) < len(ideal):
        yield Cause.PLAYED_TOO_SOON, {}
