"""The commands that change who sits where, and who is there."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.site_names import BOT_IN_SEAT
from core.refusals import Conflict, Forbidden
from engine import fairness
from engine.match import ABANDONED
from engine.players import BUILT_IN
from games.tables.machine import timing
from games.tables.machine.play import Stale, Stop, require_seat
from games.tables.machine.state import SeatState, StandIn, TableState, TableStatus

STAND_IN = "greedy"


def bot_name(bot: str, seat: int) -> str:
    """Three bots called the same would make the commentary useless."""
    if bot in BUILT_IN:
        return f"{bot.capitalize()} {seat + 1}"
    # An upload keeps its author's spelling, and a bare number would read as part of its name or version.
    return BOT_IN_SEAT % {"bot": bot, "seat": seat + 1}


def require_maker(state: TableState, user_id: int | None) -> None:
    """Refuses anyone but the person who made the table."""
    if user_id is None or state.maker_id != user_id:
        raise Forbidden(_("Only the person who made this table may do that."))


@dataclass(frozen=True)
class Offer:
    """What a browser sends with the form that seats it: its value for the first shuffle, and what it had been promised."""

    value: str = ""
    commitment: str = ""
    promise: str = ""


NO_OFFER = Offer()


@dataclass(frozen=True)
class Join:
    """A person takes the seat kept for them or an open one, or moves to the seat `number`."""

    user_id: int
    username: str
    name: str
    number: int | None = None
    in_browser: bool = False
    offer: Offer = NO_OFFER

    def apply(self, state: TableState) -> TableState:
        own = next((seat for seat in state.seats if seat.user_id == self.user_id), None)
        if own and own.joined and self.number in (None, own.number):
            return state
        if state.status != TableStatus.WAITING:
            raise Conflict(_("Play has begun at this table, so no seat is free."), code="table_full")
        seat = own if own and self.number in (None, own.number) else self._open_seat(state)
        if own and own is not seat:
            state = _vacate(state, own)
        return replace(state, seen_at=state.now).with_seat(
            seat.number,
            user_id=self.user_id,
            username=self.username,
            name=seat.name or self.name,
            joined=True,
            present=True,
            in_browser=self.in_browser,
            shuffle_value=self._value(state, seat),
        )

    def _value(self, state: TableState, seat: SeatState) -> str:
        # A value counts for more if it follows the promise. Whoever is not last has time to send one that does.
        is_last = all(other.joined or other.number == seat.number for other in state.seats)
        follows_promise = self.offer.commitment == fairness.commitment_to(state.next_secret)
        return self.offer.value if is_last or follows_promise else ""

    def _open_seat(self, state: TableState) -> SeatState:
        for seat in state.seats:
            if seat.is_open and self.number in (None, seat.number):
                return seat
        message = _("That seat is taken.")
        if self.number is None:
            message = _("No seat is free. The host can free one that is kept for someone.")
        raise Conflict(message, code="table_full")


@dataclass(frozen=True)
class Leave:
    """A person frees their seat or, in play, gives it to a stand-in."""

    user_id: int | None

    def apply(self, state: TableState) -> TableState:
        seat = require_seat(state, self.user_id)
        if state.status == TableStatus.FINISHED:
            return state
        if state.status == TableStatus.PLAYING:
            return state.with_seat(seat.number, stand_in=StandIn.LEFT)
        if state.tournament:
            return state.with_seat(seat.number, joined=False, present=False)
        return _vacate(state, seat)


@dataclass(frozen=True)
class FreeSeat:
    """Before play, the maker opens a seat that is taken or kept. `name` is whose they saw it to be."""

    user_id: int | None
    number: int
    name: str | None = None

    def apply(self, state: TableState) -> TableState:
        require_maker(state, self.user_id)
        seat = state.seats[self.number]
        if state.status != TableStatus.WAITING:
            raise Conflict(_("Play has begun, so no seat can be freed."), code="playing")
        if not seat.is_open and self.name not in (None, seat.name):
            raise Stale(_("%(name)s has that seat now.") % {"name": seat.name})
        return _vacate(state, seat)


@dataclass(frozen=True)
class SeatBots:
    """The maker gives the seat `number`, or every seat not yet taken, to a bot. Kept ones only `with_kept`."""

    user_id: int | None
    bot: str
    number: int | None = None
    with_kept: bool = True
    uploaded: bool = False

    def apply(self, state: TableState) -> TableState:
        require_maker(state, self.user_id)
        empty = [seat for seat in state.seats if not seat.joined and self.number in (None, seat.number)]
        if state.status != TableStatus.WAITING or not empty:
            raise Conflict(_("No seat is free."), code="table_full")
        free = [seat.number for seat in empty if self.with_kept or seat.is_open]
        if not free:
            message = _(
                "The empty seats are kept for people. Free one, or seat a bot in it, to start without them."
            )
            raise Conflict(message, code="seats_kept")
        for number in free:
            name = bot_name(self.bot, number)
            state = state.with_seat(
                number,
                user_id=None,
                username=None,
                bot=self.bot,
                name=name,
                joined=True,
                uploaded=self.uploaded,
            )
        return state


@dataclass(frozen=True)
class Close:
    """The maker closes a table that has not started, or at which no other person plays."""

    user_id: int | None

    def apply(self, state: TableState) -> TableState:
        require_maker(state, self.user_id)
        gone = (StandIn.LEFT, StandIn.ABSENT)
        others = [seat for seat in state.seats if seat.user_id not in (None, self.user_id)]
        in_play = state.status == TableStatus.PLAYING
        if in_play and any(seat.present and seat.stand_in not in gone for seat in others):
            raise Conflict(_("Others are playing here. You can leave, and a bot will take your seat."))
        return Stop(ABANDONED, gettext_noop("Closed by its maker.")).apply(state)


@dataclass(frozen=True)
class Arrive:
    """A seated person has made a request, or opened a socket."""

    user_id: int | None
    in_browser: bool

    def apply(self, state: TableState) -> TableState:
        seat = state.seat_of(self.user_id)
        if seat is None or state.status == TableStatus.FINISHED:
            return state
        # A program has no button to press, so for it asking is coming back.
        ended = [StandIn.ABSENT] if self.in_browser else [StandIn.ABSENT, StandIn.TIMEOUT]
        is_back = seat.stand_in in ended and not timing.is_out_of_time(state, seat)
        if seat.present and seat.in_browser == self.in_browser and not is_back:
            return state
        stand_in = "" if is_back else seat.stand_in
        state = replace(state, seen_at=state.now)
        return state.with_seat(seat.number, present=True, in_browser=self.in_browser, stand_in=stand_in)


@dataclass(frozen=True)
class GoAbsent:
    """Nothing has been heard from these seats since `last_seen`."""

    numbers: Collection[int]
    last_seen: datetime

    def apply(self, state: TableState) -> TableState:
        for number in self.numbers:
            state = state.with_seat(number, present=False)
        return replace(state, seen_at=max(state.seen_at, self.last_seen))


@dataclass(frozen=True)
class CloseIfDeserted:
    """Ends a table that has long been idle, unless someone has just come back."""

    def apply(self, state: TableState) -> TableState:
        if any(seat.present for seat in state.seats):
            return state
        return Stop(ABANDONED, gettext_noop("Nobody was at the table for two hours.")).apply(state)


@dataclass(frozen=True)
class FollowAccount:
    """An account has a new name or username. At an event's table, the name is the entry's and stays."""

    user_id: int
    username: str
    name: str

    def apply(self, state: TableState) -> TableState:
        for seat in state.seats:
            if seat.user_id == self.user_id:
                name = seat.name if state.tournament else self.name
                state = state.with_seat(seat.number, username=self.username, name=name)
        return state


@dataclass(frozen=True)
class ForgetAccount:
    """An account is being deleted. Its seat is renamed, and a bot plays whatever is left."""

    user_id: int
    name: str

    def apply(self, state: TableState) -> TableState:
        for number in [seat.number for seat in state.seats if seat.user_id == self.user_id]:
            state = state.with_seat(
                number, user_id=None, username=None, name=self.name, present=False, stand_in=""
            )
            if state.status != TableStatus.FINISHED:
                state = state.with_seat(number, bot=STAND_IN, joined=True)
        return replace(state, maker_id=None) if state.maker_id == self.user_id else state


def _vacate(state: TableState, seat: SeatState) -> TableState:
    seats = list(state.seats)
    seats[seat.number] = SeatState(seat.number, bank=seat.bank)
    return replace(state, seats=tuple(seats))
