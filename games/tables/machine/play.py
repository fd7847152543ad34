"""The commands of play, from the first shuffle to the scorecard."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from core.refusals import Conflict, Forbidden, Refusal
from engine import Action, Deal, Illegal, PushError, fairness, points, read_action, scoring
from engine.deal import OUT
from engine.match import FORFEIT
from games.tables.machine import log, timing
from games.tables.machine.state import Json, SeatState, StepKind, TableState, TableStatus


class Stale(Conflict):
    """The command was meant for a moment that has passed."""

    code = "stale"


def refusal_of(error: PushError) -> Refusal:
    """The engine's objection, as the site words a refusal."""
    return Refusal(str(error), code="illegal" if isinstance(error, Illegal) else "malformed")


def require_seat(state: TableState, user_id: int | None) -> SeatState:
    """This account's seat, or a refusal."""
    seat = state.seat_of(user_id)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."), code="no_seat")
    return seat


@dataclass(frozen=True)
class Tick:
    """Nothing but time has passed."""

    def apply(self, state: TableState) -> TableState:
        return state


@dataclass(frozen=True)
class Move:
    """A person's actions, applied whole or not at all. `seq` is the last step that they saw."""

    user_id: int | None
    seq: int
    actions: Sequence[Any]
    id: str = ""

    def apply(self, state: TableState) -> TableState:
        seat = require_seat(state, self.user_id)
        _require_seq(state, self.seq)
        if state.status == TableStatus.WAITING:
            raise Conflict(_("Play has not begun."), code="not_playing")
        if state.paused_at:
            raise Conflict(_("The director has paused play."), code="paused")
        try:
            actions = [read_action(action) for action in self.actions]
            if state.status == TableStatus.FINISHED:
                raise Illegal(_("The match is over."))
            if state.seat_to_play is not seat:
                raise Illegal(_("It is not your turn."))
            return _play(_take_back(state, seat), actions, self.id)
        except PushError as error:
            raise refusal_of(error) from None


@dataclass(frozen=True)
class BotMove:
    """What a bot or a stand-in chose when the log ended at `seq`. Raises Illegal if it may not be played."""

    seq: int
    actions: Sequence[Action]

    def apply(self, state: TableState) -> TableState:
        _require_bots_turn(state, self.seq)
        return _play(state, self.actions)


@dataclass(frozen=True)
class BotForfeit:
    """The bot whose turn it was at `seq` loses the match. `detail` is public."""

    seq: int
    detail: str
    # The bot at fault. A substitute who has taken its seat meanwhile does not answer for it.
    bot: str | None = None

    def apply(self, state: TableState) -> TableState:
        seat = _require_bots_turn(state, self.seq)
        if self.bot not in (None, seat.bot):
            raise Stale(_("The table has moved on since you looked."), seq=state.seq)
        return Stop(FORFEIT, self.detail, seat.number).apply(state)


@dataclass(frozen=True)
class Resume:
    """A person takes their seat back from a stand-in."""

    user_id: int | None

    def apply(self, state: TableState) -> TableState:
        return _take_back(state, require_seat(state, self.user_id))


@dataclass(frozen=True)
class Ready:
    """A person has read the deal's summary."""

    user_id: int | None

    def apply(self, state: TableState) -> TableState:
        seat = require_seat(state, self.user_id)
        return state.with_seat(seat.number, ready=bool(state.position and state.position.end))


@dataclass(frozen=True)
class AddToShuffle:
    """A person mixes a value of their own into the shuffle that `commitment` promised."""

    user_id: int | None
    commitment: str
    value: str

    def apply(self, state: TableState) -> TableState:
        seat = require_seat(state, self.user_id)
        if self.commitment != fairness.commitment_to(state.next_secret):
            raise Stale(_("Those cards have been dealt already."))
        if seat.shuffle_value not in ("", self.value):
            raise Conflict(_("You have sent a value for this deal already."))
        return state.with_seat(seat.number, shuffle_value=self.value)


@dataclass(frozen=True)
class Stop:
    """Cuts the match short, unless it is over. `seat` is the one at fault."""

    reason: str
    detail: str = ""
    seat: int | None = None

    def apply(self, state: TableState) -> TableState:
        if state.status == TableStatus.FINISHED:
            return state
        stopped = {"reason": self.reason, "seat": self.seat, "detail": self.detail}
        return finish(log.append(state, StepKind.STOP, stopped), stopped)


@dataclass(frozen=True)
class ShowScorecard:
    """A worker has scored the match."""

    match_id: int
    scorecard: Json | None
    stand_ins: Sequence[Json] = ()

    def apply(self, state: TableState) -> TableState:
        scored = replace(
            state, match_id=self.match_id, scorecard=self.scorecard, stand_ins=list(self.stand_ins)
        )
        return log.append(scored, StepKind.SCORE, {})


@dataclass(frozen=True)
class Note:
    """Changes what has no bearing on play: the count of watchers, the last chat line or the next table."""

    changes: Json

    def apply(self, state: TableState) -> TableState:
        return replace(state, **self.changes)


def finish(state: TableState, stopped: Json | None = None) -> TableState:
    """The table with its result. Nobody wins a position that was tried again."""
    winner = None
    if stopped is None and not state.retry:
        winner = scoring.winner_of(scoring.totals_of(state.sheet))
    elif stopped and stopped["reason"] == FORFEIT:
        winner = 1 - stopped["seat"] % 2
    result = {"winner": winner, "stopped": stopped}
    return replace(state, status=TableStatus.FINISHED, result=result, paused_at=None)


def _require_seq(state: TableState, seq: int) -> None:
    if seq != state.seq:
        raise Stale(_("The table has moved on since you looked."), seq=state.seq)


def _require_bots_turn(state: TableState, seq: int) -> SeatState:
    _require_seq(state, seq)
    seat = state.seat_to_play
    if seat is None or not seat.played_by_bot or state.paused_at:
        raise Stale(_("The table has moved on since you looked."), seq=state.seq)
    return seat


def _take_back(state: TableState, seat: SeatState) -> TableState:
    if timing.is_out_of_time(state, seat):
        raise Conflict(_("Your time ran out, so a bot is finishing this turn."), code="timed_out")
    if seat.present and not seat.stand_in:
        return state
    return state.with_seat(seat.number, stand_in="", present=True)


def _play(state: TableState, actions: Sequence[Action], move_id: str = "") -> TableState:
    seat = state.seat_to_play
    assert seat
    data: Json = {"actions": [action.to_json() for action in actions]}
    if seat.stand_in:
        data["stand_in"] = True
    state = log.append(state, StepKind.MOVE, data, seat.number, move_id)
    position = state.position
    assert position
    if position.end or position.turn != seat.number:
        bank = timing.time_left(state, seat)[1]
        if bank != seat.bank and not seat.played_by_bot:
            state = state.with_seat(seat.number, bank=bank)
        state = replace(state, turn_started_at=state.now)
    if position.end:
        state = replace(state, sheet=[*state.sheet, list(position.points)], summary=_summary_of(position))
    return state


def _summary_of(deal: Deal) -> Json:
    return {
        "deal": deal.number,
        "end": deal.end,
        "seat": deal.turn if deal.end == OUT else None,
        "hands": [list(hand) for hand in deal.hands],
        "card_points": [[points([card]) for card in hand] for hand in deal.hands],
        "hand_points": [points(hand) for hand in deal.hands],
        "points": list(deal.points),
    }
