"""Counting each scored match once, and fitting ratings to the counts."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from bots import limits
from bots.ladder.bradley_terry import ANCHOR
from bots.ladder.history import recent_matches
from bots.ladder.matchmaker import matchmake
from bots.ladder.names import FIT_MANY_RATINGS, FIT_RATINGS, LADDER_ACCOUNT, LADDER_TOPIC
from bots.models import LadderSeason, LadderStanding, RatingPoint, SeriesMatch, Tally, Version
from bots.services.lineup import withdraw
from bots.services.versions import landmarks
from core.jobs import enqueue
from core.live import publish
from games.models import Match

COUNTS = ("wins", "draws", "losses", "forfeits")
# A rating is charted each time its matches have grown by this share.
CHART_GROWTH = 1.08
# A fit takes 3 ms for 100 versions and half a second for 1,000. Past this, live moves must not wait behind it.
QUICK_FIT_VERSIONS = 200


def count_matches(matches: list[Match]) -> None:
    """Add the rated ones among these newly scored matches to the season's tallies, and queue a fit."""
    by_id = {match.pk: match for match in matches if match.source == "series"}
    if not by_id:
        return
    uncounted = SeriesMatch.objects.filter(pk__in=by_id, series__rated=True, season=None)
    results = [(row.teams, by_id[row.pk]) for row in uncounted]
    if results:
        season = LadderSeason.lock_current()
        uncounted.update(season=season)
        _tally(season, results)
        kind = FIT_RATINGS if season.standings.count() <= QUICK_FIT_VERSIONS else FIT_MANY_RATINGS
        enqueue(kind, f"{season.pk}/{season.counted}", {"season": season.pk}, LADDER_ACCOUNT)
        stops = [(teams, match.stopped["seat"]) for teams, match in results if match.stopped]
        forfeiters = {teams[seat % 2] for teams, seat in stops if seat is not None}
        for version in sorted(forfeiters):
            _withdraw_if_faulty(Version.objects.select_related("bot").get(pk=version))
    publish(LADDER_TOPIC)


def _tally(season: LadderSeason, results: Iterable[tuple[tuple[int, int], Match]]) -> None:
    tallies: dict[tuple[int, int], Tally] = {}
    for teams, match in results:
        season.counted += 1
        for team in (0, 1):
            key = teams[team], teams[1 - team]
            if key not in tallies:
                tallies[key] = Tally.objects.get_or_create(
                    season=season, version_id=key[0], opponent_id=key[1]
                )[0]
            _add(tallies[key], match, team)
    for tally in tallies.values():
        tally.save()
    season.save(update_fields=["counted"])


def _add(tally: Tally, match: Match, team: int) -> None:
    # Only winning counts. A forfeit is a whole loss, so crashing can never do better than playing on.
    tally.wins += match.winner == team
    tally.draws += match.winner is None
    tally.losses += match.winner == 1 - team
    tally.forfeits += bool(match.stopped) and match.winner != team
    for contract, points in enumerate(match.deals, 1):
        own = points[team]
        other = points[1 - team]
        before = tally.contracts.get(str(contract), [0, 0, 0, 0])
        tally.contracts[str(contract)] = [
            sum(pair) for pair in zip(before, (1, own < other, own, other), strict=True)
        ]


def _withdraw_if_faulty(version: Version) -> None:
    recent = recent_matches(version, limits.FAULT_WINDOW, season__isnull=False)
    faults = [
        row.match.stopped
        for row in recent
        if row.match.stopped and row.match.finished_at > version.bot.resumed_at
        if row.teams[row.match.stopped["seat"] % 2] == version.pk
    ]
    if len(faults) >= limits.FAULTS_TO_PAUSE and version.bot.playing_id == version.pk:
        message = gettext_noop("It forfeited %(faults)d of its last %(window)d matches. %(latest)s")
        withdraw(
            version,
            message % {"faults": len(faults), "window": len(recent), "latest": faults[0]["detail"]},
        )


def catch_up(season_id: int) -> None:
    """Fit a season's ratings if it has new results, and see whether they call for another series."""
    season = LadderSeason.objects.get(pk=season_id)
    if season.fitted < season.counted:
        fit_season(season)
        matchmake()


def fit_season(season: LadderSeason) -> None:
    """Rate every version. The sums hold no lock, and are thrown away if a later fit has landed meanwhile."""
    from bots.ladder import fitting  # here, so that only the workers that fit load NumPy

    tallies = list(season.tallies.defer("contracts"))
    counted = sum(tally.matches for tally in tallies) // 2
    wins = {(tally.version_id, tally.opponent_id): tally.score for tally in tallies}
    estimates = fitting.fit(wins, landmarks()[ANCHOR].pk, season.authors())
    standings = {
        version: LadderStanding(
            season=season, version_id=version, rating=round(one.rating, 1), margin=round(one.margin, 1)
        )
        for version, one in estimates.items()
    }
    for tally in tallies:
        standing = standings[tally.version_id]
        standing.wins += tally.wins
        standing.draws += tally.draws
        standing.losses += tally.losses
        standing.forfeits += tally.forfeits
    with transaction.atomic():
        if LadderSeason.objects.filter(pk=season.pk, fitted__lte=counted).update(fitted=counted):
            _store(season, list(standings.values()))
            publish(LADDER_TOPIC)


def _store(season: LadderSeason, standings: list[LadderStanding]) -> None:
    charted = dict(season.standings.values_list("version", "charted"))
    points = []
    for one in standings:
        one.charted = charted.get(one.version_id, 0)
        if one.matches > one.charted * CHART_GROWTH:
            one.charted = one.matches
            points.append(
                RatingPoint(
                    season=season,
                    version_id=one.version_id,
                    matches=one.matches,
                    rating=one.rating,
                    margin=one.margin,
                )
            )
    changing = [*COUNTS, "rating", "margin", "charted"]
    LadderStanding.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["season", "version"], update_fields=changing
    )
    RatingPoint.objects.bulk_create(points)


@transaction.atomic
def recount(season: LadderSeason) -> None:
    """Rebuild a season's tallies and ratings from its matches."""
    season = LadderSeason.objects.select_for_update().get(pk=season.pk)
    season.tallies.all().delete()
    season.counted = 0
    season.fitted = 0
    season.save()
    rows = season.matches.select_related("match").defer("match__packed_record").iterator()
    _tally(season, ((row.teams, row.match) for row in rows))
    fit_season(season)


@transaction.atomic
def start_season(name: str = "") -> LadderSeason:
    """Archives the standings as they are. Every bot starts afresh."""
    ending = LadderSeason.lock_current()
    ending.ended_at = timezone.now()
    ending.save()
    ending.finishers.set(Version.objects.entered())
    ending.paused_finishers.set(Version.objects.entered().filter(bot__paused=True))
    publish(LADDER_TOPIC)
    return LadderSeason.objects.create(number=ending.number + 1, name=name)
