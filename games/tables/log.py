"""Reading a table's log back through the engine."""

from dataclasses import dataclass
from typing import Any

from engine import Deal, Event, Match, Rules, read_action
from games.models import LogEntry, Table

Json = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """An entry, its unfiltered events, and the positions on either side of it."""

    seq: int
    kind: str
    move_id: str
    data: Json
    events: list[Event]
    before: Deal | None
    after: Deal | None


def read_steps(table: Table, first_deal: int | None = None, last_deal: int | None = None) -> list[Step]:
    """From the start of a deal, by default the latest, up to the table's `seq` as it was read."""
    first = table.deal if first_deal is None else first_deal
    entries = LogEntry.objects.filter(
        table=table, deal__range=(first, last_deal or table.deal), seq__lte=table.seq
    )
    return _replayed(table, entries, None)


def read_on(table: Table, steps: list[Step]) -> list[Step]:
    """What has been added to the log since `steps`."""
    entries = LogEntry.objects.filter(table=table, seq__gt=steps[-1].seq, seq__lte=table.seq)
    return _replayed(table, entries, steps[-1].after) if table.seq > steps[-1].seq else []


def _replayed(table: Table, entries: Any, deal: Deal | None) -> list[Step]:
    steps = []
    for seq, number, kind, move_id, data in entries.order_by("seq").values_list(
        "seq", "deal", "kind", "move_id", "data"
    ):
        before, events = deal, list[Event]()
        if kind == LogEntry.Kind.DEAL:
            rules, totals = Rules.from_json(table.rules), (data["totals"][0], data["totals"][1])
            deal, events = Deal.start(data["deck"], data["dealer"], rules, number, totals)
        elif kind == LogEntry.Kind.MOVE:
            assert deal
            for action in data["actions"]:
                deal, news = deal.apply(read_action(action))
                events += news
        elif kind == LogEntry.Kind.STOP:
            events = [{"type": "stopped", "reason": data["reason"], "seat": data["seat"]}]
        else:
            events = [{"type": "scored"}]
        steps.append(Step(seq, kind, move_id, data, events, before, deal))
    return steps


def record_of(table: Table) -> Json:
    entries = list(table.entries.filter(seq__lte=table.seq).order_by("seq").values_list("kind", "data"))
    match = Match(
        Rules.from_json(table.rules), entries[0][1].get("dealer", 0) if entries else 0, table.tie_break
    )
    for kind, data in entries:
        if kind == LogEntry.Kind.DEAL:
            match.start_deal(data["deck"], data["fairness"])
        elif kind == LogEntry.Kind.MOVE:
            for action in data["actions"]:
                match.apply(read_action(action))
        elif kind == LogEntry.Kind.STOP:
            match.stop(**data)
    return match.record([seat.name for seat in table.seats.all()])
