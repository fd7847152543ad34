"""Version 1.0 left a deleted bot's name on its matches and seats. Its key, a hash, still tells which those are."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from bots.models.bot import key_of

DELETED = "Deleted bot"


def _ref_of(version: Any) -> str:
    return version.bot.name if version.bot.built_in else f"{version.bot.name}@{version.number}"


def forget_in_series(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    versions = apps.get_model("bots", "Version").objects.select_related("bot").in_bulk()
    meetings = apps.get_model("bots", "SeriesMatch").objects
    meetings = meetings.filter(Q(team0__bot__deleted=True) | Q(team1__bot__deleted=True))
    for team0, team1 in list(meetings.values_list("team0", "team1").distinct()):
        players = [_ref_of(versions[team0]), _ref_of(versions[team1])] * 2
        matches.filter(in_series__team0=team0, in_series__team1=team1).update(players=players)


def forget_at_tables(apps: Any, schema_editor: Any) -> None:
    deleted = apps.get_model("bots", "Version").objects.filter(bot__deleted=True)
    gone = {(key, str(number)) for key, number in deleted.values_list("bot__key", "number")}
    seats = apps.get_model("games", "Seat").objects.filter(uploaded=True)
    for ref in list(seats.order_by().values_list("bot", flat=True).distinct()):
        name, _at, number = ref.rpartition("@")
        if (key_of(name), number) not in gone:
            continue
        for seat in list(seats.filter(bot=ref)):
            seat.bot = f"{DELETED}@{number}"
            if seat.name.casefold().startswith(name.casefold()):
                seat.name = f"{seat.bot} {seat.number + 1}"
            seat.save(update_fields=["bot", "name"])
            match = (
                apps.get_model("games", "Match").objects.filter(table=seat.table_id).only("players").first()
            )
            if match:
                match.players[seat.number] = seat.name
                match.save(update_fields=["players"])


class Migration(migrations.Migration):
    dependencies = [("bots", "0003_moderation"), ("games", "0007_moderation")]
    operations = [
        migrations.RunPython(forget_in_series, migrations.RunPython.noop),
        migrations.RunPython(forget_at_tables, migrations.RunPython.noop),
    ]
