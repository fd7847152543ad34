"""When things happen at a table. All times are site time."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.models import Seat, Table

# Long enough for a page to load and send its value for the shuffle.
FIRST_DEAL_SECONDS = 2
LONGEST_SUMMARY_SECONDS = 120
UNATTENDED_SUMMARY_SECONDS = 6


def _after(moment: datetime | None, seconds: float) -> datetime:
    assert moment
    return moment + timedelta(seconds=seconds)


def bot_moves_at(table: Table) -> datetime:
    return _after(table.waiting_since, table.pace)


def deadline(table: Table, seat: Seat) -> datetime | None:
    return None if table.clock_turn is None else _after(table.turn_started_at, table.clock_turn + seat.bank)


def time_left(table: Table, seat: Seat, now: datetime) -> tuple[float, float]:
    """Of the turn and of the bank, for the seat whose turn it is."""
    if table.clock_turn is None:
        return 0, seat.bank
    turn = (_after(table.turn_started_at, table.clock_turn) - now).total_seconds()
    return max(turn, 0), max(seat.bank + min(turn, 0), 0)


def readers(seats: Sequence[Seat]) -> list[Seat]:
    """Those who are shown a deal's summary, and are waited for."""
    return [seat for seat in seats if seat.in_browser and seat.present and not seat.played_by_bot]


def next_deal_at(table: Table, seats: Sequence[Seat]) -> datetime | None:
    reading = readers(seats)
    seconds: float = 0
    if not table.pace:
        seconds = 0
    elif not table.deal:
        seconds = FIRST_DEAL_SECONDS if reading else 0
    elif not reading:
        seconds = min(UNATTENDED_SUMMARY_SECONDS * table.pace, UNATTENDED_SUMMARY_SECONDS)
    elif not all(seat.ready for seat in reading):
        if table.clock_turn is None:
            return None
        seconds = LONGEST_SUMMARY_SECONDS
    return _after(table.waiting_since, seconds)
