"""What the apps above may do with a table."""

from games.models import Table
from games.tables.bot_moves import STAND_IN
from games.tables.seating import Place, create_table
from games.tables.sitting import lock, sitting_at

__all__ = ["STAND_IN", "Place", "create_table", "seats_not_taken", "stop_table"]


def stop_table(table_id: int, reason: str, detail: str = "") -> None:
    """Ends play, unless it has ended."""
    with sitting_at(table_id) as sitting:
        sitting.stop(reason, detail=detail)


def seats_not_taken(table_id: int) -> list[int]:
    """Empty once play has begun. Nobody can sit down until the caller's transaction ends."""
    table = lock(table_id)
    if table.status != Table.Status.WAITING:
        return []
    return [seat.number for seat in table.seats.all() if not seat.joined]
