"""Version 1.0 left paused bots out of its archives, and told its own pauses from an author's only in words."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def mark_pauses_for_faults(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("bots", "Version").objects
    bots = apps.get_model("bots", "Bot").objects.filter(paused=True, pause_reason__startswith="It forfeited")
    for playing, reason in bots.values_list("playing", "pause_reason"):
        versions.filter(pk=playing).update(is_faulty=True, reason=reason, report=reason)
    bots.update(paused_for_faults=True)


def archive_paused_bots(apps: Any, schema_editor: Any) -> None:
    """A bot that played in a season and is missing from its archive goes in with the version that played last."""
    bots = apps.get_model("bots", "Bot").objects.filter(deleted=False, is_hidden=False, is_unlisted=False)
    bots = bots.exclude(owner__is_active=False)
    for season in apps.get_model("bots", "LadderSeason").objects.exclude(ended_at=None):
        missing = bots.filter(versions__tallies__season=season).exclude(pk__in=season.finishers.values("bot"))
        for bot in list(missing.distinct()):
            played = season.matches.filter(Q(team0__bot=bot) | Q(team1__bot=bot))
            last = played.select_related("team0", "team1").order_by("-match_id").first()
            if last:
                version = last.team0 if last.team0.bot_id == bot.pk else last.team1
                season.finishers.add(version)
                season.paused_finishers.add(version)


class Migration(migrations.Migration):
    dependencies = [("bots", "0008_fallback_and_spare_series")]

    operations = [
        migrations.RunPython(mark_pauses_for_faults, migrations.RunPython.noop),
        migrations.RunPython(archive_paused_bots, migrations.RunPython.noop),
    ]
