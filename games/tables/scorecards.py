"""Puts the worker's scorecard in the table's log, so that everyone there hears of it."""

from typing import Any

from django.dispatch import receiver

from games.models import LogEntry, Match, Table
from games.signals import match_scored
from games.tables.sitting import sitting_at


@receiver(match_scored)
def tell_tables(matches: list[Match], **kwargs: Any) -> None:
    from_tables = [match for match in matches if match.source == "table"]
    for table_id in Table.objects.filter(match__in=from_tables).order_by("pk").values_list("pk", flat=True):
        with sitting_at(table_id) as sitting:
            sitting.append(LogEntry.Kind.SCORE, {})
