"""Queues the series that `opponents` chooses. Any number of copies may run: the season's lock lets one act."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from bots.ladder.decks import series_to_mirror
from bots.ladder.names import LADDER_ACCOUNT, PLAY_SERIES, PLAY_SPARE_SERIES
from bots.ladder.opponents import Contender, SeriesPlan, next_series
from bots.models import LadderSeason, LadderStanding, Series, Version
from bots.services.availability import runnable_here
from bots.services.versions import landmarks
from core.jobs import enqueue

RECENTLY = timedelta(minutes=10)
PLAYED = F("wins") + F("draws") + F("losses")


def queue_series(**fields: Any) -> Series:
    """Make a series, and queue its play."""
    series = Series.objects.create(**fields)
    queue_rest_of(series)
    return series


def queue_rest_of(series: Series) -> None:
    """Queue a job for the matches that are left, behind the others of its account."""
    kind = PLAY_SPARE_SERIES if series.spare else PLAY_SERIES
    account = LADDER_ACCOUNT if series.rated else f"user:{series.asked_by_id}"
    enqueue(kind, f"{series.pk}/{series.played}", {"series": series.pk}, account)


def matchmake() -> None:
    """Keeps one series waiting. Each worker that takes it asks for another, so the ladder fits any number."""
    # A quiet ladder is looked at without the lock, so that it writes nothing.
    if settings.LADDER and _wanted(LadderSeason.current()):
        with transaction.atomic():
            season = LadderSeason.lock_current()
            plan = _wanted(season)
            if plan:
                queue_series(
                    first_id=plan.bot,
                    second_id=plan.opponent,
                    rated=True,
                    spare=plan.spare,
                    length=plan.matches,
                    mirrors=series_to_mirror(season, plan.bot, plan.opponent),
                )


def _wanted(season: LadderSeason) -> SeriesPlan | None:
    under_way = list(Series.objects.filter(rated=True, status__in=Series.UNFINISHED))
    # Spare series are no obstacle to the others, and cost their authors no turn.
    needed = [series for series in under_way if not series.spare]
    if _any_waits(needed):
        return None
    contenders = _contenders(season)
    recent = Series.objects.filter(rated=True, created_at__gt=timezone.now() - RECENTLY)

    def met(version: int) -> dict[int, int]:
        return dict(season.tallies.filter(version=version).values_list("opponent", PLAYED))

    plan = next_series(contenders, _pairs(needed), _seconds_used(recent.filter(spare=False)), met)
    if plan or _any_waits(under_way):
        return plan
    return next_series(contenders, _pairs(under_way), _seconds_used(recent), met, spare=True)


def _any_waits(under_way: list[Series]) -> bool:
    return any(series.status == Series.Status.QUEUED for series in under_way)


def _pairs(under_way: list[Series]) -> list[tuple[int, int]]:
    return [(series.first_id, series.second_id) for series in under_way]


def _seconds_used(recent: QuerySet[Series]) -> dict[int | None, float]:
    return dict(recent.values_list("first__bot__owner").annotate(Sum("seconds")))


def _contenders(season: LadderSeason) -> list[Contender]:
    built_in = landmarks().values()
    versions = Version.objects.on_ladder().filter(runnable_here()).select_related("bot")
    standings = {one.version_id: one for one in season.standings.filter(version__in=versions)}
    against_built_in = season.tallies.filter(version__in=versions, opponent__in=built_in)
    landmark_matches: dict[int, int] = dict(
        against_built_in.values_list("version").annotate(played=Sum(PLAYED))
    )
    tries = Counter(season.authors().values())
    contenders = []
    for version in versions:
        known = standings.get(version.pk) or LadderStanding()
        owner = version.bot.owner_id
        contenders.append(
            Contender(
                id=version.pk,
                owner=owner,
                rating=known.rating,
                margin=known.margin,
                matches=known.matches,
                cost=version.cost,
                landmark_matches=landmark_matches.get(version.pk, 0),
                tries=tries[owner] if owner else 1,
            )
        )
    return contenders
