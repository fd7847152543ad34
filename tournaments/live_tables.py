"""How an event's online tables stand, for its directors. It holds no cards."""

from datetime import datetime

from engine import scoring
from games.tables import store
from games.tables.machine.state import Json, TableState
from games.tables.sight import clock_json, row_json
from tournaments.services.directing import at_tables


def live_tables(tournament_id: int, pairing_id: int | None = None) -> list[Json]:
    """Those that are waiting or in play, in table order. docs/api-events.md describes the keys."""
    pairings = at_tables(tournament_id).order_by("table_number", "pk")
    if pairing_id:
        pairings = pairings.filter(pk=pairing_id)
    return [
        {"match": match, "table_number": number, **_described(store.load(table_id), no_show_at)}
        for match, number, table_id, no_show_at in pairings.values_list(
            "pk", "table_number", "table", "no_show_at"
        )
    ]


def _described(table: TableState, no_show_at: datetime | None) -> Json:
    mover = table.seat_to_play
    wait_left = None
    if no_show_at and not table.deal and not all(seat.joined for seat in table.seats):
        wait_left = round(max((no_show_at - table.clock_time).total_seconds(), 0), 1)
    return {
        "table": table.id,
        "url": table.url + (f"?key={table.key}" if table.private else ""),
        "status": table.status,
        "paused": bool(table.paused_at),
        "deal": table.deal,
        "deals": max(len(table.house_rules.deals), table.deal),
        "totals": list(scoring.totals_of(table.sheet)),
        "turn": mover.number if mover else None,
        "clock": clock_json(table),
        "wait_left": wait_left,
        "seats": row_json(table)["seats"],
    }
