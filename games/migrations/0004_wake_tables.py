"""A bot's move no longer has a job row: the table's own due time stands for it."""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce


def wake_tables(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    lines = apps.get_model("games", "ChatLine").objects.filter(table=models.OuterRef("pk")).order_by("-pk")
    tables.update(last_chat=Coalesce(models.Subquery(lines.values("pk")[:1]), 0))
    # At its first tick each table works out what it waits for, and so asks again for what these jobs were to do.
    tables.filter(status="playing").update(due_at=Coalesce("waiting_since", "seen_at"))
    apps.get_model("core", "Job").objects.filter(kind__in=["bot_move", "bot_match"]).delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0003_table_as_state_machine"), ("core", "0002_share_workers_fairly")]

    operations = [migrations.RunPython(wake_tables)]
