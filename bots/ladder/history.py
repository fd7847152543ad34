"""A version's past matches and logs, and how long they are kept."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from bots import limits
from bots.models import Bot, BotLog, MatchTrace, SeriesMatch, Version
from games.models import Match
from games.services.matches import prune_records

PRUNED_AT_ONCE = 2000


def recent_matches(version: Version, most: int, lost: bool = False, **wanted: Any) -> list[SeriesMatch]:
    """Its latest scored matches, or only those that it `lost`, newest first."""
    # One indexed query for each team, since an OR of the two would sort all its matches.
    scored = SeriesMatch.objects.filter(match__scored_at__isnull=False, **wanted).select_related("match")
    scored = scored.defer("match__packed_record", "match__review").order_by("-match_id")
    rows: dict[int, SeriesMatch] = {}
    for team in (0, 1):
        as_team = scored.filter(**{f"team{team}": version})
        if lost:
            as_team = as_team.filter(match__winner=1 - team)
        rows |= {row.pk: row for row in as_team[:most]}
    return [rows[key] for key in sorted(rows, reverse=True)[:most]]


def keep_logs(logs: Iterable[BotLog]) -> None:
    """Store these logs, and drop the oldest. Faults are counted apart, so chatter never pushes one out."""
    logs = [log for log in logs if log.fault or log.text]
    if not logs:
        return
    living = Bot.objects.filter(pk__in={log.version.bot_id for log in logs}, deleted=False)
    for bot in living.values_list("pk", flat=True):
        BotLog.objects.bulk_create(log for log in logs if log.version.bot_id == bot)
        own = BotLog.objects.filter(version__bot=bot).order_by("-pk")
        for kind in (own.filter(fault=""), own.exclude(fault="")):
            own.filter(pk__in=list(kind.values_list("pk", flat=True)[limits.LOGS_PER_BOT :])).delete()


def prune_ladder() -> None:
    """Delete old logs and traces, and the records of old matches. Their results stay."""
    now = timezone.now()
    BotLog.objects.filter(created_at__lt=now - timedelta(days=limits.LOG_DAYS)).delete()
    MatchTrace.objects.filter(created_at__lt=now - timedelta(days=limits.REPLAY_DAYS)).delete()
    old = Match.objects.filter(
        in_series__isnull=False,
        packed_record__isnull=False,
        finished_at__lt=now - timedelta(days=limits.REPLAY_DAYS),
    )
    prune_records(Match.objects.filter(pk__in=list(old.values_list("pk", flat=True)[:PRUNED_AT_ONCE])))
