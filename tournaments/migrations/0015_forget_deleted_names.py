"""Version 1.0 left a deleted bot's name in the entries and logs of its events."""

from typing import Any

from django.db import migrations

from bots.models.bot import key_of

DELETED = "Deleted bot"
AND = " & "


def _without(value: Any, name: str) -> Any:
    if isinstance(value, list):
        return [_without(item, name) for item in value]
    if not isinstance(value, str):
        return value
    return AND.join(DELETED if part == name else part for part in value.split(AND))


def forget(apps: Any, schema_editor: Any) -> None:
    deleted = apps.get_model("bots", "Version").objects.filter(bot__deleted=True)
    gone = {(key, str(number)) for key, number in deleted.values_list("bot__key", "number")}
    for player in list(apps.get_model("tournaments", "Player").objects.filter(bot__contains="@")):
        name, _at, number = player.bot.rpartition("@")
        if (key_of(name), number) not in gone:
            continue
        entry = player.entry
        for line in apps.get_model("tournaments", "AuditLine").objects.filter(tournament=entry.tournament_id):
            details = {key: _without(value, player.name) for key, value in line.details.items()}
            if details != line.details:
                line.details = details
                line.save(update_fields=["details"])
        entry.name = _without(entry.name, player.name)[: entry._meta.get_field("name").max_length]
        entry.save(update_fields=["name"])
        player.name = DELETED
        player.bot = f"{DELETED}@{number}"
        player.save(update_fields=["name", "bot"])


class Migration(migrations.Migration):
    dependencies = [("bots", "0003_moderation"), ("tournaments", "0014_hidden_events")]
    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
