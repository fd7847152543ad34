"""Queues the series that `opponents` chooses. Any number of copies may run: the season's lock lets one act."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from bots.ladder.names import LADDER_ACCOUNT, PLAY_SERIES
from bots.ladder.opponents import Contender, SeriesPlan, next_series
from bots.models import LadderSeason, LadderStanding, Series, Version
from bots.services.availability import runnable_here
from bots.services.versions import landmarks
from core.jobs import enqueue

RECENTLY = timedelta(minutes=10)


def queue_series(**fields: Any) -> Series:
    """Make a series, and queue its play."""
    series = Series.objects.create(**fields)
    queue_rest_of(series)
    return series


def queue_rest_of(series: Series) -> None:
    """Queue a job for the matches that are left, behind the others of its account."""
    account = LADDER_ACCOUNT if series.rated else f"user:{series.asked_by_id}"
    enqueue(PLAY_SERIES, f"{series.pk}/{series.played}", {"series": series.pk}, account)


def matchmake() -> None:
    """Keeps one series waiting. Each worker that takes it asks for another, so the ladder fits any number."""
    # A quiet ladder is looked at without the lock, so that it writes nothing.
    if settings.LADDER and _wanted(LadderSeason.current()):
        with transaction.atomic():
            plan = _wanted(LadderSeason.lock_current())
            if plan:
                queue_series(first_id=plan.bot, second_id=plan.opponent, rated=True, length=plan.matches)


def _wanted(season: LadderSeason) -> SeriesPlan | None:
    under_way = list(Series.objects.filter(rated=True, status__in=Series.UNFINISHED))
    if any(series.status == Series.Status.QUEUED for series in under_way):
        return None
    recent = Series.objects.filter(rated=True, created_at__gt=timezone.now() - RECENTLY)
    used = dict(recent.values_list("first__bot__owner").annotate(Sum("seconds")))

    def met(version: int) -> dict[int, int]:
        tallies = season.tallies.filter(version=version)
        return dict(tallies.values_list("opponent", F("wins") + F("draws") + F("losses")))

    return next_series(_contenders(season), [(one.first_id, one.second_id) for one in under_way], used, met)


def _contenders(season: LadderSeason) -> list[Contender]:
    landmarks()
    versions = Version.objects.on_ladder().filter(runnable_here()).select_related("bot")
    standings = {one.version_id: one for one in season.standings.filter(version__in=versions)}
    contenders = []
    for version in versions:
        known = standings.get(version.pk) or LadderStanding()
        contenders.append(
            Contender(
                version.pk, version.bot.owner_id, known.rating, known.margin, known.matches, version.cost
            )
        )
    return contenders
