"""What a seated person does during play."""

from typing import Any

from django.utils.translation import gettext as _
from prometheus_client import Histogram

from core.refusals import Conflict, Refusal
from engine import Illegal, PushError, fairness, read_action
from games.models import LogEntry, Seat, Table
from games.tables import timing
from games.tables.seating import require_seat
from games.tables.sitting import Sitting, sitting_at

MOVE_SECONDS = Histogram("pushtable_move_seconds", "From reading a person's move to committing it.")


def refusal_of(error: PushError) -> Refusal:
    return Refusal(str(error), code="illegal" if isinstance(error, Illegal) else "malformed")


@MOVE_SECONDS.time()
def make_move(table_id: int, user: Any, seq: int, actions: list[Any], id: str = "") -> None:
    with sitting_at(table_id) as sitting:
        seat, table = require_seat(sitting, user), sitting.table
        if seq != table.seq:
            if (
                id
                and LogEntry.objects.filter(table=table, seq=seq + 1, seat=seat.number, move_id=id).exists()
            ):
                return
            raise Conflict(_("The table has moved on since you looked."), code="stale", seq=table.seq)
        if table.status == Table.Status.WAITING:
            raise Conflict(_("Play has not begun."), code="not_playing")
        try:
            parsed = [read_action(action) for action in actions]
            if table.status == Table.Status.FINISHED:
                raise Illegal(_("The match is over."))
            if sitting.seat_to_play is not seat:
                raise Illegal(_("It is not your turn."))
            take_back(sitting, seat)
            sitting.play(parsed, id)
        except PushError as error:
            raise refusal_of(error) from None


def is_out_of_time(sitting: Sitting, seat: Seat) -> bool:
    """The turn on which time ran out is the bot's to finish, or coming back would stop the clock."""
    if not seat.stand_in or sitting.table.clock_turn is None or sitting.seat_to_play is not seat:
        return False
    return not any(timing.time_left(sitting.table, seat, sitting.now))


def take_back(sitting: Sitting, seat: Seat) -> None:
    if is_out_of_time(sitting, seat):
        raise Conflict(_("Your time ran out, so a bot is finishing this turn."), code="timed_out")
    seat.stand_in, seat.present = "", True
    seat.seen_at = sitting.table.seen_at = sitting.now


def resume(table_id: int, user: Any) -> None:
    with sitting_at(table_id) as sitting:
        take_back(sitting, require_seat(sitting, user))


def mark_ready(table_id: int, user: Any) -> None:
    with sitting_at(table_id) as sitting:
        seat = require_seat(sitting, user)
        seat.ready = bool(sitting.deal and sitting.deal.end)


def add_to_shuffle(table_id: int, user: Any, commitment: str, value: str) -> None:
    with sitting_at(table_id) as sitting:
        seat = require_seat(sitting, user)
        if commitment != fairness.commitment_to(sitting.table.next_secret):
            raise Conflict(_("Those cards have been dealt already."), code="stale")
        if seat.shuffle_value not in ("", value):
            raise Conflict(_("You have sent a value for this deal already."))
        seat.shuffle_value = value
