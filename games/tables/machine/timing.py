"""When things happen at a table. All times are site time."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import TextChoices

from games.tables.machine.state import SeatState, TableState, TableStatus

# Long enough for a page to load and send its value for the shuffle.
FIRST_DEAL_SECONDS = 2
LONGEST_SUMMARY_SECONDS = 120
UNATTENDED_SUMMARY_SECONDS = 6


class DueFor(TextChoices):
    """What will happen at a table by itself."""

    TICK = "tick"  # a deal, or a time-out
    BOT = "bot"  # a built-in bot's move, for which a person is waiting
    UNATTENDED_BOT = "unattended"


class Due(NamedTuple):
    """The next thing that happens by itself, and when."""

    at: datetime
    what: DueFor


def _after(moment: datetime | None, seconds: float) -> datetime:
    assert moment
    return moment + timedelta(seconds=seconds)


def bot_moves_at(state: TableState) -> datetime:
    """When a bot whose turn it is has paused for long enough."""
    return _after(state.waiting_since, state.pace)


def deadline(state: TableState, seat: SeatState) -> datetime | None:
    """When the seat whose turn it is runs out of time."""
    if state.clock_turn is None:
        return None
    return _after(state.turn_started_at, state.clock_turn + seat.bank)


def time_left(state: TableState, seat: SeatState) -> tuple[float, float]:
    """Of the turn and of the bank, for the seat whose turn it is."""
    if state.clock_turn is None:
        return 0, seat.bank
    turn = (_after(state.turn_started_at, state.clock_turn) - state.clock_time).total_seconds()
    # A turn that was started afresh during a pause has not begun to run.
    turn = min(turn, state.clock_turn)
    return max(turn, 0), max(seat.bank + min(turn, 0), 0)


def is_out_of_time(state: TableState, seat: SeatState) -> bool:
    """The turn on which time ran out is the bot's to finish, or coming back would stop the clock."""
    if not seat.stand_in or state.clock_turn is None or state.seat_to_play is not seat:
        return False
    return not any(time_left(state, seat))


def readers(state: TableState) -> list[SeatState]:
    """Those who are shown a deal's summary, and are waited for."""
    return [seat for seat in state.seats if seat.in_browser and seat.present and not seat.played_by_bot]


def next_deal_at(state: TableState) -> datetime | None:
    """None while a table with no clock waits for someone to read the summary."""
    reading = readers(state)
    seconds: float = 0
    if not state.pace:
        seconds = 0
    elif not state.deal:
        seconds = FIRST_DEAL_SECONDS if reading else 0
    elif not reading:
        seconds = min(UNATTENDED_SUMMARY_SECONDS * state.pace, UNATTENDED_SUMMARY_SECONDS)
    elif not all(seat.ready for seat in reading):
        if state.clock_turn is None:
            return None
        seconds = LONGEST_SUMMARY_SECONDS
    return _after(state.waiting_since, seconds)


def next_due(state: TableState) -> Due | None:
    """None if the table waits only for a person, a director, or the job that plays its bots."""
    if state.status != TableStatus.PLAYING or state.paused_at:
        return None
    seat = state.seat_to_play
    if seat is None or not seat.played_by_bot:
        at = deadline(state, seat) if seat else next_deal_at(state)
        return Due(at, DueFor.TICK) if at else None
    if state.bot_job:
        return None
    attended = any(other.present for other in state.seats)
    return Due(bot_moves_at(state), DueFor.BOT if attended else DueFor.UNATTENDED_BOT)
