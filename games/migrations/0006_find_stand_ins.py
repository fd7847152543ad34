"""Works out, as far as their logs tell, how much of the matches already played was a stand-in's.

The table page gives each move an id, and a stand-in gives none. A program need not give one, so of its seat only the
way that it ended is known.
"""

from itertools import groupby
from typing import Any

from django.db import migrations


def share_of(seat: Any, turns: list[list[str]]) -> dict[str, Any] | None:
    gave_ids = any(any(turn) for turn in turns)
    is_known = seat.in_browser and (gave_ids or seat.stand_in)
    by_stand_in = sum(not all(turn) for turn in turns) if is_known else 0
    never_came_back = seat.stand_in == "left" or (seat.stand_in == "absent" and by_stand_in > 0)
    if not is_known and seat.stand_in == "absent":
        never_came_back = True
    left = never_came_back or 2 * by_stand_in > len(turns)
    if not (by_stand_in or left):
        return None
    return {
        "seat": seat.number,
        "turns": len(turns),
        "stand_in": by_stand_in if is_known else None,
        "before_substitute": None,
        "left": left,
    }


def find_stand_ins(apps: Any, schema_editor: Any) -> None:
    people = apps.get_model("games", "Seat").objects.filter(user__isnull=False, bot="")
    moves = apps.get_model("games", "LogEntry").objects.filter(kind="move").order_by("seq")
    matches = apps.get_model("games", "Match").objects
    results = apps.get_model("games", "MatchSeat").objects.filter(outcome__in=["won", "lost", "drawn"])
    played = people.filter(table__match__isnull=False).values_list("table", "table__match")
    for table_id, match_id in list(played.order_by("table").distinct()):
        turns: dict[int, list[list[str]]] = {number: [] for number in range(4)}
        log = moves.filter(table=table_id).values_list("deal", "seat", "move_id")
        for (_deal, number), turn in groupby(log, lambda move: move[:2]):
            turns[number].append([move[2] for move in turn])
        seats = people.filter(table=table_id).order_by("number")
        shares = list(filter(None, (share_of(seat, turns[seat.number]) for seat in seats)))
        if shares:
            matches.filter(pk=match_id).update(stand_ins=shares)
            left = [share["seat"] for share in shares if share["left"]]
            results.filter(match=match_id, seat__in=left).update(outcome="left")


class Migration(migrations.Migration):
    dependencies = [("games", "0005_directing")]

    operations = [migrations.RunPython(find_stand_ins, migrations.RunPython.noop)]
