"""The commands of an event and its directors. Whoever runs one has already checked that they may."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.refusals import Conflict
from engine.match import FORFEIT
from games.tables.machine import log
from games.tables.machine.play import finish
from games.tables.machine.state import (
    Cause,
    NoticeKind,
    SeatState,
    StandIn,
    StepKind,
    TableState,
    TableStatus,
)

# They travel with every message to every socket, so only the latest are kept. The event's log has them all.
NOTICES_KEPT = 5
# The same message again within this time is a second tap.
SAME_MESSAGE_WITHIN = timedelta(seconds=10)
# A record's reason for stopping is English, like the rest of it.
DETAILS: dict[str, str] = {
    Cause.NO_SHOW: gettext_noop("A player did not come in time."),
    Cause.FORFEIT: gettext_noop("The event has recorded a forfeit."),
    Cause.AWARDED: gettext_noop("The director awarded the match."),
}


@dataclass(frozen=True)
class Pause:
    """Stops moves, clocks, bots and deals."""

    def apply(self, state: TableState) -> TableState:
        _require_unfinished(state)
        if state.paused_at:
            return state
        return _with_notice(replace(state, paused_at=state.now), NoticeKind.PAUSED)


@dataclass(frozen=True)
class Unpause:
    """Everything goes on with the time that it had left."""

    def apply(self, state: TableState) -> TableState:
        _require_unfinished(state)
        if not state.paused_at:
            return state
        running = replace(
            state,
            paused_at=None,
            waiting_since=_without_the_pause(state.waiting_since, state),
            turn_started_at=_without_the_pause(state.turn_started_at, state),
        )
        return _with_notice(running, NoticeKind.UNPAUSED)


@dataclass(frozen=True)
class AddTime:
    """Adds to the bank of the seat `number`, or of every seat."""

    seconds: int
    number: int | None = None

    def apply(self, state: TableState) -> TableState:
        _require_unfinished(state)
        if state.status == TableStatus.WAITING:
            # The wait for a no-show is the event's to lengthen. The table only says so.
            return _with_notice(state, NoticeKind.WAIT, seconds=self.seconds)
        if state.clock_turn is None:
            raise Conflict(_("This table has no clock."), code="no_clock")
        for seat in state.seats:
            if self.number in (None, seat.number):
                state = state.with_seat(seat.number, bank=seat.bank + self.seconds)
        return _with_notice(state, NoticeKind.TIME, seconds=self.seconds, seat=self.number)


@dataclass(frozen=True)
class Tell:
    """Shows a director's message to the players and spectators."""

    text: str

    def apply(self, state: TableState) -> TableState:
        _require_unfinished(state)
        for notice in state.notices:
            is_recent = state.now - datetime.fromisoformat(notice["at"]) < SAME_MESSAGE_WITHIN
            if is_recent and notice.get("message") == self.text:
                return state
        return _with_notice(state, NoticeKind.MESSAGE, message=self.text)


@dataclass(frozen=True)
class Substitute:
    """Gives the seat `number`, with its cards, to another person or to a bot."""

    number: int
    name: str
    user_id: int | None = None
    username: str | None = None
    bot: str = ""
    uploaded: bool = False

    def apply(self, state: TableState) -> TableState:
        _require_unfinished(state)
        old = state.seats[self.number]
        if (old.user_id, old.bot) == (self.user_id, self.bot):
            return state
        self._require_fair(state)
        in_play = state.status == TableStatus.PLAYING
        new = SeatState(
            self.number,
            self.name,
            self.user_id,
            self.username,
            self.bot,
            self.uploaded,
            joined=in_play or bool(self.bot),
            stand_in=StandIn.ABSENT if in_play and not self.bot else "",
            # A substitute is not charged for the time that was spent waiting for them.
            bank=max(old.bank, state.clock_bank),
        )
        if state.seat_to_play is old:
            state = replace(state, turn_started_at=state.now)
        change = {"seat": self.number, "seq": state.seq, "user": old.user_id}
        state = replace(
            state,
            seats=tuple(new if seat is old else seat for seat in state.seats),
            substitutions=[*state.substitutions, change],
        )
        return _with_notice(state, NoticeKind.SUBSTITUTE, seat=self.number)

    def _require_fair(self, state: TableState) -> None:
        if state.open_hands and (self.user_id or self.uploaded):
            message = _("Every hand at this table is shown, so only a built-in bot can take a seat.")
            raise Conflict(message, code="open_hands")
        if self.user_id is None:
            return
        if any(seat.user_id == self.user_id for seat in state.seats):
            message = _("%(name)s has a seat at this table already.")
            raise Conflict(message % {"name": self.name}, code="seated")
        for change in state.substitutions:
            if change["user"] == self.user_id and change["seq"] and change["seat"] != self.number:
                message = _("%(name)s has seen another seat's cards at this table.")
                raise Conflict(message % {"name": self.name}, code="seen_cards")


@dataclass(frozen=True)
class Award:
    """Ends the match for the team `winner`, unless it is over. In its record, the other team forfeits."""

    winner: int
    cause: str
    reason: str = ""
    # The seat at fault, if one is.
    number: int | None = None

    def apply(self, state: TableState) -> TableState:
        if state.status == TableStatus.FINISHED:
            return state
        stopped = {
            "reason": FORFEIT,
            "seat": 1 - self.winner if self.number is None else self.number,
            "detail": f"{DETAILS[self.cause]} {self.reason}".strip(),
        }
        state = log.append(state, StepKind.STOP, {**stopped, "awarded": self.cause == Cause.AWARDED})
        return replace(finish(state, stopped), cause=self.cause, decided_at=state.now)


@dataclass(frozen=True)
class StartWithStandIns:
    """The wait is over, and stand-ins take these seats until their people come."""

    numbers: Collection[int]

    def apply(self, state: TableState) -> TableState:
        for seat in state.seats:
            if state.status == TableStatus.WAITING and seat.number in self.numbers and not seat.joined:
                state = state.with_seat(seat.number, joined=True, present=False, stand_in=StandIn.ABSENT)
        return state


@dataclass(frozen=True)
class NoteConnection:
    """A seated person's last socket has gone, or they are back. It is only shown: play goes on as before."""

    user_id: int
    connected: bool

    def apply(self, state: TableState) -> TableState:
        seat = state.seat_of(self.user_id)
        if seat is None or seat.disconnected != self.connected or state.status == TableStatus.FINISHED:
            return state
        return state.with_seat(seat.number, disconnected=not self.connected)


def _require_unfinished(state: TableState) -> None:
    if state.status == TableStatus.FINISHED:
        raise Conflict(_("The match is over."), code="not_playing")


def _without_the_pause(moment: datetime | None, state: TableState) -> datetime | None:
    assert state.paused_at
    return moment and state.now - max(state.paused_at - moment, timedelta())


def _with_notice(state: TableState, kind: str, **details: Any) -> TableState:
    notice = {"id": state.revision, "kind": kind, "at": state.now.isoformat(), **details}
    earlier = state.notices
    if kind in (NoticeKind.PAUSED, NoticeKind.UNPAUSED):
        earlier = [one for one in earlier if one["kind"] not in (NoticeKind.PAUSED, NoticeKind.UNPAUSED)]
    return replace(state, notices=[*earlier, notice][-NOTICES_KEPT:])
