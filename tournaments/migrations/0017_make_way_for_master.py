"""Version 1.0 let an upload be called master, which is now a built-in bot's name. Such a bot becomes master-1.

It is here, above the bots app, so that its events, tables and matches all change in one transaction.
"""

from itertools import count
from typing import Any

from django.db import migrations
from django.db.models import Q

from bots.models.bot import key_of

AND = " & "


def rename_upload(apps: Any, schema_editor: Any) -> None:
    bots = apps.get_model("bots", "Bot").objects
    # Deleted namesakes go with it, or master@1 would still be theirs.
    uploads = bots.filter(key=key_of("master"), built_in=False)
    bot = uploads.filter(deleted=False).first()
    before = bot.name if bot else "master"
    names = (f"{before}-{number}" for number in count(1))
    name = next(name for name in names if not bots.filter(key=key_of(name)).exists())
    uploads.update(key=key_of(name))
    if bot:
        bots.filter(pk=bot.pk).update(name=name, former_name=before, rename_is_news=True)
        numbers = bot.versions.values_list("number", flat=True)
        refs = {f"{before}@{number}": f"{name}@{number}" for number in numbers}
        _rename_in_series(apps, bot)
        _rename_at_tables(apps, refs)
        _rename_in_events(apps, refs, name)


def _ref_of(version: Any) -> str:
    return version.bot.name if version.bot.built_in else f"{version.bot.name}@{version.number}"


def _rename_in_series(apps: Any, bot: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    versions = apps.get_model("bots", "Version").objects.select_related("bot")
    meetings = apps.get_model("bots", "SeriesMatch").objects.filter(Q(team0__bot=bot) | Q(team1__bot=bot))
    for team0, team1 in list(meetings.values_list("team0", "team1").distinct()):
        players = [_ref_of(versions.get(pk=team0)), _ref_of(versions.get(pk=team1))] * 2
        matches.filter(in_series__team0=team0, in_series__team1=team1).update(players=players)


def _rename_at_tables(apps: Any, refs: dict[str, str]) -> None:
    matches = apps.get_model("games", "Match").objects.only("players")
    for seat in list(apps.get_model("games", "Seat").objects.filter(uploaded=True, bot__in=refs)):
        # A seat may be called after its entry instead.
        if seat.name.casefold().startswith(seat.bot.casefold()):
            seat.name = f"{refs[seat.bot]} {seat.number + 1}"
        seat.bot = refs[seat.bot]
        seat.save(update_fields=["bot", "name"])
        for match in matches.filter(table=seat.table_id):
            match.players[seat.number] = seat.name
            match.save(update_fields=["players"])


def _called_after_players(entry: Any) -> str:
    players = entry.players.filter(replaced=False).order_by("position", "id")
    return AND.join(players.values_list("name", flat=True))


def _rename_in_events(apps: Any, refs: dict[str, str], name: str) -> None:
    entries = apps.get_model("tournaments", "Entry").objects.filter(players__bot__in=refs)
    for entry in list(entries.distinct()):
        plain = _called_after_players(entry)
        for old, new in refs.items():
            entry.players.filter(bot=old).update(name=name, bot=new)
        # A number in brackets tells it from another entry of the same bots.
        if entry.name == plain or entry.name.startswith(f"{plain} ("):
            before = entry.name
            after = _called_after_players(entry) + before.removeprefix(plain)
            entry.name = after[: entry._meta.get_field("name").max_length]
            entry.save(update_fields=["name"])
            _rename_in_log(apps, entry, before)


def _rename_in_log(apps: Any, entry: Any, before: str) -> None:
    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return [renamed(item) for item in value]
        return entry.name if value == before else value

    for line in list(
        apps.get_model("tournaments", "AuditLine").objects.filter(tournament=entry.tournament_id)
    ):
        details = {key: renamed(value) for key, value in line.details.items()}
        if details != line.details:
            line.details = details
            line.save(update_fields=["details"])


class Migration(migrations.Migration):
    dependencies = [("bots", "0011_former_names"), ("tournaments", "0016_competitions")]
    operations = [migrations.RunPython(rename_upload, migrations.RunPython.noop)]
