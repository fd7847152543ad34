"""Gives each event the day on which it was played."""

from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.models import Min


def fill(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("tournaments", "Tournament").objects
    drawn = events.annotate(first_draw=Min("drawn_rounds__published_at"))
    for pk, starts_at, first_draw, zone in drawn.values_list(
        "pk", "starts_at", "first_draw", "club__time_zone"
    ):
        moment = starts_at or first_draw
        if moment:
            events.filter(pk=pk).update(played_on=moment.astimezone(ZoneInfo(zone)).date())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_seasons")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
