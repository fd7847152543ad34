"""Versions and rated results written straight into the database, for tests that need no sandbox."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from bots.ladder import standings
from bots.models import Bot, LadderSeason, Series, SeriesMatch, Version
from bots.models.bot import key_of
from bots.services import lineup
from bots.services.versions import landmarks
from games.models import Match


def add_version(owner, name="mine", status=Version.Status.ACCEPTED):
    """As an upload would be after its check."""
    bot, _ = Bot.objects.get_or_create(name=name, key=key_of(name), owner=owner)
    reason = "It fell over." if status == Version.Status.REJECTED else ""
    version = bot.versions.create(
        number=bot.versions.count() + 1, status=status, reason=reason, report=reason
    )
    lineup.change(bot, latest=version)
    if status == Version.Status.ACCEPTED:
        with transaction.atomic():
            lineup.admit(version)
    return version


@transaction.atomic
def add_results(version, wins=0, losses=0, forfeits=0, against=None):
    """Rated matches, by default against greedy."""
    opponent = against or landmarks()["greedy"]
    crash = {"reason": "forfeit", "seat": 0, "detail": "The bot stopped."}
    endings = [(0, None)] * wins + [(1, None)] * losses + [(1, crash)] * forfeits
    series = Series.objects.create(
        first=version,
        second=opponent,
        rated=True,
        status="finished",
        length=len(endings),
        played=len(endings),
    )
    matches = Match.objects.bulk_create(
        Match(
            origin=f"series:{uuid4().hex}",
            players=[version.ref, opponent.ref] * 2,
            deals=[],
            totals=[0, 0],
            winner=winner,
            stopped=stopped,
            finished_at=timezone.now(),
            scored_at=timezone.now(),
        )
        for winner, stopped in endings
    )
    SeriesMatch.objects.bulk_create(
        SeriesMatch(match=match, series=series, team0=version, team1=opponent) for match in matches
    )
    standings.count_matches(matches)
    standings.fit_season(LadderSeason.current())
