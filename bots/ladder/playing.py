"""The match workers' jobs: a new version's checking match, and series."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from bots import limits
from bots.ladder.decks import chance_for
from bots.ladder.history import keep_logs
from bots.ladder.matchmaker import matchmake, queue_rest_of
from bots.ladder.names import LADDER_TOPIC
from bots.ladder.opponents import SERIES_SECONDS
from bots.models import Series, SeriesMatch, Version
from bots.runner import Played, play_checking_match, play_series
from bots.services.lineup import admit
from bots.services.running import Deleted, unpacked
from bots.traces.keeping import keep_logs_and_traces, log_of
from core.jobs import Run, threads
from core.live import publish
from games import titles
from games.services.matches import Submission, submit_records

# Matches are stored this often and not one by one, since SQLite has only one writer.
BATCH_SECONDS = 1.0
# Then a rated series ends, and a challenge goes behind its author's others, even if nobody else waits.
SHARE_SECONDS = 2 * SERIES_SECONDS
COST_MEMORY = 0.7


def _seconds_of(played: Played, side: int) -> float:
    return sum(seconds for seconds, own in zip(played.seconds, played.sides, strict=True) if own == side)


def could_not_check(payload: dict[str, Any]) -> None:
    """Reject a version whose checking match the site could not run, and say that it is not to blame."""
    reason = gettext_noop(
        "The site could not run its checking match. This is no fault of the bot: upload it again later."
    )
    Version.objects.filter(pk=payload["version"], status=Version.Status.CHECKING).update(
        status=Version.Status.REJECTED, reason=reason, report=reason
    )
    publish(LADDER_TOPIC)


def check(version_id: int, pulse: Callable[[], None]) -> None:
    """Play a version's checking match against `greedy`, and record the verdict."""
    unchecked = Version.objects.filter(pk=version_id, status=Version.Status.CHECKING)
    version = unchecked.select_related("bot").first()
    if version is None:
        return
    try:
        with unpacked(version) as entrant:
            played = play_checking_match(entrant, pulse)
    except Deleted:
        return
    fault = played.fault
    with transaction.atomic():
        verdict = {"status": Version.Status.ACCEPTED, "cost": _seconds_of(played, 0)}
        if fault:
            verdict = {"status": Version.Status.REJECTED, "reason": fault.summary, "report": fault.report}
        if unchecked.update(**verdict):
            keep_logs([log_of(played, 0, version)])
            if not fault:
                admit(version)
        publish(LADDER_TOPIC)
    matchmake()


def stop_series(payload: dict[str, Any]) -> None:
    """Stop a series that the site could not play."""
    Series.objects.filter(pk=payload["series"], status__in=Series.UNFINISHED).update(
        status=Series.Status.STOPPED
    )
    publish(LADDER_TOPIC)


def play_on(series_id: int, run: Run) -> None:
    """Play a series from its last stored match, until it ends or should give way."""
    unfinished = Series.objects.filter(pk=series_id, status__in=Series.UNFINISHED)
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
    stored_at = time.monotonic()
    batch: list[Played] = []
    # A match is held and never dropped, or a bot could stall in those that it is losing.
    is_held = threads.slot_is_busy if series.spare else None
    with (
        unpacked(series.first) as first,
        unpacked(series.second) as second,
        contextlib.closing(
            play_series(
                first,
                second,
                series.length,
                pulse=run.pulse,
                start=series.played,
                is_held=is_held,
                chance_for=partial(chance_for, series),
                opening_team=series.opening_team,
            )
        ) as matches,
    ):
        for played in matches:
            batch.append(played)
            now = time.monotonic()
            last = series.played + len(batch) == series.length
            if last or played.fault or now > stored_at + BATCH_SECONDS:
                if not _store(series, batch, now - stored_at, run):
                    return True
                batch = []
                stored_at = now
                if last or not _is_wanted(series):
                    break
                if series.rated and series.seconds > SHARE_SECONDS:
                    _cut_short(series)
                    break
                if series.spare:
                    continue
                # Starting the bots again takes a while, so it plays on for as long as nobody waits.
                if run.seconds > SHARE_SECONDS or (run.turn_is_over() and run.others_wait()):
                    if series.rated:
                        run.give_way()
                    queue_rest_of(series)
                    return True
    return False


def _cut_short(series: Series) -> None:
    """It was planned for quicker bots, and the matchmaker now knows better."""
    series.length = series.played
    Series.objects.filter(pk=series.pk, played=series.played).update(length=series.length)


@transaction.atomic
def _store(series: Series, batch: list[Played], seconds: float, run: Run) -> bool:
    # A worker that has lost its job must not store: its successor would stand back, and nobody would play on.
    run.renew()
    # Of two jobs for one series, the first to store a batch goes on, and the other's matches never count.
    ours = Series.objects.filter(pk=series.pk, played=series.played)
    if not ours.update(played=series.played + len(batch), seconds=F("seconds") + seconds):
        return False
    title = titles.LADDER if series.rated else titles.CHALLENGE
    # Read again, since a bot may have been renamed or deleted while it played.
    stored = Version.objects.select_related("bot").in_bulk([series.first_id, series.second_id])
    refs = (stored[series.first_id].ref, stored[series.second_id].ref)
    matches = submit_records(
        [
            Submission(
                {**one.record, "players": [refs[side] for side in one.sides]},
                f"series:{series.pk}.{number}",
                title,
            )
            for number, one in enumerate(batch, series.played)
        ],
        run.account,
    )
    series.played += len(batch)
    series.seconds += seconds
    versions = (series.first, series.second)
    SeriesMatch.objects.bulk_create(
        SeriesMatch(match=match, series=series, team0=versions[one.sides[0]], team1=versions[one.sides[1]])
        for match, one in zip(matches, batch, strict=True)
    )
    for side, version in sorted(enumerate(versions), key=lambda pair: pair[1].pk):
        cost = sum(_seconds_of(one, side) for one in batch) / len(batch)
        Version.objects.filter(pk=version.pk).update(cost=F("cost") * COST_MEMORY + cost * (1 - COST_MEMORY))
    keep_logs_and_traces(versions, zip(batch, matches, strict=True))
    return True
