"""Feeds the matchmaking from the database. Any number of copies may run: the season's lock lets one act."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from bots.ladder.matchmaking import Contender, Pairing, next_pairing
from bots.ladder.names import PLAY_SERIES
from bots.models import Season, Series, Standing, Version
from bots.services.availability import why_no_uploads
from bots.services.versions import landmarks
from core.jobs import enqueue, periodic

RECENTLY = timedelta(minutes=10)


def queue_series(**fields: Any) -> Series:
    series = Series.objects.create(**fields)
    enqueue(PLAY_SERIES, f"{series.pk}/0", {"series": series.pk})
    return series


@periodic("matchmake", every=5)
def matchmake() -> None:
    """Keeps one series waiting. Each worker that takes it asks for another, so the ladder fits any number."""
    # A quiet ladder is looked at without the lock, so that it writes nothing.
    if settings.LADDER and _wanted(Season.current()):
        with transaction.atomic():
            if pairing := _wanted(Season.lock_current()):
                queue_series(
                    first_id=pairing.bot, second_id=pairing.opponent, rated=True, length=pairing.matches
                )


def _wanted(season: Season) -> Pairing | None:
    under_way = list(Series.objects.filter(rated=True, status__in=Series.UNFINISHED))
    if any(series.status == Series.Status.QUEUED for series in under_way):
        return None
    recent = Series.objects.filter(rated=True, created_at__gt=timezone.now() - RECENTLY)
    used = dict(recent.values_list("first__bot__owner").annotate(Sum("seconds")))

    def met(version: int) -> dict[int, int]:
        tallies = season.tallies.filter(version=version)
        return dict(tallies.values_list("opponent", F("wins") + F("draws") + F("losses")))

    return next_pairing(_contenders(season), [(one.first_id, one.second_id) for one in under_way], used, met)


def _contenders(season: Season) -> list[Contender]:
    landmarks()
    versions = Version.objects.on_ladder().select_related("bot")
    if why_no_uploads():
        versions = versions.filter(bot__built_in=True)
    standings = {one.version_id: one for one in season.standings.filter(version__in=versions)}
    contenders = []
    for version in versions:
        known = standings.get(version.pk) or Standing()
        contenders.append(
            Contender(
                version.pk, version.bot.owner_id, known.rating, known.margin, known.matches, version.cost
            )
        )
    return contenders
