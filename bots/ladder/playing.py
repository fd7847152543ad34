"""The match workers' jobs: a new version's checking match, and series."""

import contextlib
import time
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from bots import limits
from bots.ladder.history import keep_logs
from bots.ladder.matchmaker import matchmake
from bots.ladder.matchmaking import SERIES_SECONDS
from bots.ladder.names import CHECK_VERSION, LADDER_TOPIC, PLAY_SERIES
from bots.models import BotLog, Series, SeriesMatch, Version
from bots.runner import BuiltIn, Played, play_match, play_series
from bots.services.authoring import admit
from bots.services.running import Deleted, unpacked
from core.jobs import MATCHES, Run, enqueue, job
from core.live import publish
from games.models import Match
from games.services.matches import Submission, submit_records

# Matches are stored this often and not one by one, since SQLite has only one writer.
BATCH_SECONDS = 1.0
# Then a rated series ends and a challenge goes to the back of the queue, so that a slow one holds nobody up.
SHARE_SECONDS = 2 * SERIES_SECONDS
COST_MEMORY = 0.7


def _seconds_of(played: Played, side: int) -> float:
    return sum(seconds for seconds, own in zip(played.seconds, played.sides, strict=True) if own == side)


def _log_of(played: Played, side: int, version: Version, match: Match | None = None) -> BotLog:
    seats = [seat for seat in range(4) if played.sides[seat] == side]
    fault = played.fault.report if played.fault and played.fault.seat in seats else ""
    text = "\n".join(f"Seat {seat}:\n{played.logs[seat]}" for seat in seats if played.logs[seat])
    return BotLog(version=version, match=match, fault=fault, text=text)


def _could_not_check(payload: dict[str, Any]) -> None:
    reason = _(
        "The site could not run its checking match. This is no fault of the bot: upload it again later."
    )
    Version.objects.filter(pk=payload["version"], status=Version.Status.CHECKING).update(
        status=Version.Status.REJECTED, reason=reason, report=reason
    )
    publish(LADDER_TOPIC)


@job(CHECK_VERSION, queue=MATCHES, lease=15, gave_up=_could_not_check)
def check_version(run: Run) -> None:
    unchecked = Version.objects.filter(pk=run.payload["version"], status=Version.Status.CHECKING)
    version = unchecked.select_related("bot").first()
    if version is None:
        return
    try:
        with unpacked(version) as entrant:
            played = play_match([entrant, BuiltIn("greedy")] * 2, pulse=run.pulse)
    except Deleted:
        return
    fault = played.fault
    with transaction.atomic():
        verdict = {"status": Version.Status.ACCEPTED, "cost": _seconds_of(played, 0)}
        if fault:
            verdict = {"status": Version.Status.REJECTED, "reason": fault.summary, "report": fault.report}
        if unchecked.update(**verdict):
            keep_logs([_log_of(played, 0, version)])
            if not fault:
                admit(version)
        publish(LADDER_TOPIC)
    matchmake()


def _stop_series(payload: dict[str, Any]) -> None:
    Series.objects.filter(pk=payload["series"], status__in=Series.UNFINISHED).update(
        status=Series.Status.STOPPED
    )
    publish(LADDER_TOPIC)


@job(PLAY_SERIES, queue=MATCHES, lease=10, attempts=6, gave_up=_stop_series)
def play_on(run: Run) -> None:
    unfinished = Series.objects.filter(pk=run.payload["series"], status__in=Series.UNFINISHED)
    series = unfinished.select_related("first__bot", "second__bot").first()
    if series is None:
        return
    unfinished.update(status=Series.Status.PLAYING)
    matchmake()
    with contextlib.suppress(Deleted):
        if _is_wanted(series) and _play(series, run):
            return
    ending = Series.Status.FINISHED if series.played == series.length else Series.Status.STOPPED
    unfinished.update(status=ending)
    publish(LADDER_TOPIC)
    matchmake()


def _is_wanted(series: Series) -> bool:
    if not series.rated:
        return series.seconds < limits.CHALLENGE_SECONDS
    return Version.objects.on_ladder().filter(pk__in=[series.first_id, series.second_id]).count() == 2


def _play(series: Series, run: Run) -> bool:
    """True if the rest of the series is now another job's."""
    began = stored_at = time.monotonic()
    batch: list[Played] = []
    with (
        unpacked(series.first) as first,
        unpacked(series.second) as second,
        contextlib.closing(
            play_series(first, second, series.length, pulse=run.pulse, start=series.played)
        ) as matches,
    ):
        for played in matches:
            batch.append(played)
            now, last = time.monotonic(), series.played + len(batch) == series.length
            if last or played.fault or now > stored_at + BATCH_SECONDS:
                if not _store(series, batch, now - stored_at):
                    return True
                batch, stored_at = [], now
                if last or not _is_wanted(series):
                    break
                if now > began + SHARE_SECONDS:
                    return _make_way(series)
    return False


def _make_way(series: Series) -> bool:
    if series.rated:  # it was planned for quicker bots, and the matchmaker now knows better
        series.length = series.played
        Series.objects.filter(pk=series.pk, played=series.played).update(length=series.length)
        return False
    enqueue(PLAY_SERIES, f"{series.pk}/{series.played}", {"series": series.pk})
    return True


@transaction.atomic
def _store(series: Series, batch: list[Played], seconds: float) -> bool:
    # Of two workers given one series, the first to store a batch goes on, and the other's matches never count.
    ours = Series.objects.filter(pk=series.pk, played=series.played)
    if not ours.update(played=series.played + len(batch), seconds=F("seconds") + seconds):
        return False
    title = _("Ladder") if series.rated else _("Challenge")
    matches = submit_records(
        [
            Submission(one.record, f"series:{series.pk}.{number}", title)
            for number, one in enumerate(batch, series.played)
        ]
    )
    series.played, series.seconds = series.played + len(batch), series.seconds + seconds
    versions, logs = (series.first, series.second), []
    SeriesMatch.objects.bulk_create(
        SeriesMatch(match=match, series=series, team0=versions[one.sides[0]], team1=versions[one.sides[1]])
        for match, one in zip(matches, batch, strict=True)
    )
    for side, version in sorted(enumerate(versions), key=lambda pair: pair[1].pk):
        cost = sum(_seconds_of(one, side) for one in batch) / len(batch)
        Version.objects.filter(pk=version.pk).update(cost=F("cost") * COST_MEMORY + cost * (1 - COST_MEMORY))
        logs += [_log_of(one, side, version, match) for match, one in zip(matches, batch, strict=True)]
    keep_logs(logs)
    return True
