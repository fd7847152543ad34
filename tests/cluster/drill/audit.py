"""What must hold when the dust has settled. Each check yields its complaints."""

from engine.records import BadRecord, replay
from games.packing import unpack_record

UNSETTLED = {
    "tables are stuck": "SELECT count(*) FROM games_table WHERE status = 'playing'",
    "matches are unscored": "SELECT count(*) FROM games_match WHERE scored_at IS NULL",
    "series are unfinished": "SELECT count(*) FROM bots_series WHERE status IN ('queued', 'playing')",
    "seasons have unfitted ratings": "SELECT count(*) FROM bots_season WHERE fitted <> counted",
    "brackets are unfinished": "SELECT count(*) FROM tournaments_tournament WHERE status <> 'finished'",
}
# These hold at every moment, and the others only once all work is done.
NEVER = {
    "jobs failed for good": "SELECT count(*) FROM games_job WHERE status = 'failed'",
    "matches were cut short": "SELECT count(*) FROM games_match WHERE stopped IS NOT NULL",
}
MISCOUNTED = {
    "finished tables were not scored exactly once": """SELECT count(*) FROM games_table t WHERE status = 'finished'
        AND (SELECT count(*) FROM games_entry WHERE table_id = t.id AND kind = 'score') <> 1""",
    "cup matches were not scored exactly once": """SELECT count(*) FROM tournaments_pairing p WHERE outcome = 'played'
        AND (SELECT count(*) FROM tournaments_auditline WHERE pairing_id = p.id AND action = 'scored') <> 1""",
}
# All of these count the ladder's matches, each in its own way.
LADDER_COUNTS = [
    "SELECT coalesce(sum(played), 0) FROM bots_series",
    "SELECT count(*) FROM games_match WHERE origin LIKE 'series:%'",
    "SELECT count(*) FROM bots_seriesmatch WHERE season_id IS NOT NULL",
    "SELECT coalesce(sum(wins + draws + losses), 0) / 2 FROM bots_tally",
    "SELECT coalesce(sum(wins + draws + losses), 0) / 2 FROM bots_standing",
]


def counted(cluster, queries):
    return [f"{count} {what}" for what, query in queries.items() if (count := cluster.sql(query)[0][0])]


def ladder(cluster):
    counts = [int(cluster.sql(query)[0][0]) for query in LADDER_COUNTS]
    if len(set(counts)) > 1 or not counts[0]:
        yield f"the ladder's matches were not each rated once: {counts}"


def _moves_of(record):
    """The actions of each entry of a table's log, by seq, where every move is a draw or the rest of a turn."""
    moves, seq = {}, 0
    for deal in record["deals"]:
        seq, ended = seq + 1, True
        for action in deal["actions"]:
            seq += ended
            moves.setdefault(seq, []).append(action)
            ended = action["type"] in ("take", "push", "discard")
    return moves


def records(cluster, seats):
    stored = {}
    for origin, packed, players, totals in cluster.sql(
        "SELECT origin, packed_record, players, totals FROM games_match"
    ):
        stored[origin] = unpack_record(bytes(packed), players)
        try:
            if list(replay(stored[origin]).totals) != (totals or stored[origin]["totals"]):
                yield f"{origin} has the wrong scorecard"
        except BadRecord as error:
            yield f"{origin} does not verify: {error}"
    for seat in seats:
        moves = _moves_of(stored.get(f"table:{seat.table}", {"deals": []}))
        if seat.done and any(moves.get(seq) != actions for seq, actions in seat.acknowledged.items()):
            yield f"an acknowledged move is missing from table {seat.table}"


def clients(seats):
    for seat in seats:
        if not seat.done:
            yield f"a client at table {seat.table} never saw the scorecard"
        elif seat.heard != list(range(1, seat.state["seq"] + 1)):
            yield f"a client at table {seat.table} has a gap in its sequence"
        yield from (f"a legal move was refused: {text}" for text in seat.refused)


def report(summary, complaints):
    for complaint in complaints[:15]:
        print(f"FAILED: {complaint}")
    print(f"{'Failed' if complaints else 'Passed'}: {summary}, {len(complaints)} complaints", flush=True)
