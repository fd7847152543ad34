"""Playing a competition's pairings. Each is a series, and one job plays it a turn at a time.

The pairing's `origin` names the series that counts, and seeds its decks. Whatever settles the pairing another way
clears it, and the job then stops.
"""

import random
import secrets
import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from bots.models import Version
from bots.runner import Entrant, Limits, Played
from bots.runner.referee import Referee
from bots.services.availability import require_uploads
from bots.services.running import unpacked
from bots.services.versions import find_version
from bots.traces.keeping import keep_logs_and_traces
from core.jobs import Run, enqueue
from core.live import publish
from games import titles
from games.models import Match
from games.services import scoring
from games.services.matches import Submission, submit_records
from tournaments.models import Pairing, PairingMatch, SideMember, Tournament
from tournaments.ranking.series import first_half, score_of, seating_of, series_winner
from tournaments.services import audit, deadline, hiding, locking, outcomes

PLAY_PAIRING = "play_pairing"
# Of one event. The rest wait without a job, so that a league's thousands do not crowd the queue.
SERIES_AT_ONCE = 16
# Matches are stored this often and not one by one, since SQLite has only one writer.
STORE_SECONDS = 1.0
DELETED_AT_ONCE = 500


def unopened(tournament_id: int) -> QuerySet[Pairing]:
    """The pairings whose series should now be given to the workers."""
    pairings = Pairing.objects.filter(tournament=tournament_id)
    next_up = pairings.filter(status__in=Pairing.OPEN).values("pk")[:SERIES_AT_ONCE]
    return pairings.filter(pk__in=next_up, status=Pairing.Status.READY)


@transaction.atomic
def open_series(tournament: Tournament, pairing_id: int) -> Pairing:
    """Queues the series of a locked event's pairing. One that the workers gave up goes on from where it was."""
    require_uploads()
    pairing = tournament.pairings.get(pk=pairing_id)
    if not pairing.origin:
        outcomes.set_series_aside(pairing)
        pairing.origin = f"pairing:{pairing.pk}.{secrets.token_hex(16)}"
        pairing.series = score_of([], tournament.series_length)
    pairing.status = Pairing.Status.PLAYING
    outcomes.save(pairing)
    enqueue(
        PLAY_PAIRING, f"{pairing.pk}.{pairing.version}", {"origin": pairing.origin}, account=tournament.url
    )
    return pairing


def scored_matches(pairing: Pairing) -> QuerySet[PairingMatch]:
    """The matches of its series that have a scorecard, in order."""
    return with_results(pairing.series_matches.all())


def with_results(matches: QuerySet[PairingMatch]) -> QuerySet[PairingMatch]:
    """Those that are scored, each with its scorecard and without the bulk of its record."""
    scored = matches.filter(match__scored_at__isnull=False).select_related("match")
    return scored.defer("match__packed_record", "match__review")


def play_on(run: Run) -> None:
    """Plays a series from its last stored match, until it ends or should give way."""
    origin = run.payload["origin"]
    while pairing := _count(origin):
        if run.turn_is_over() and run.others_wait():
            run.give_way()
        versions = _versions_of(pairing)
        able = [version for version in versions if version]
        if len(able) < len(versions):
            _forfeit(origin, [side for side, version in enumerate(versions) if version is None])
            return
        # If a bot has been deleted this instant, this fails, and it forfeits at the next attempt.
        with unpacked(able[0]) as first, unpacked(able[1]) as second:
            _play_half(pairing, able, [first, second], run)


def give_up(payload: dict[str, Any]) -> None:
    """Tells the directors that the workers could not play a series. Its matches so far are kept."""
    with transaction.atomic():
        pairing = _locked(payload["origin"])
        if pairing:
            pairing.status = Pairing.Status.READY
            outcomes.save(pairing)
            audit.note_trouble(
                pairing.tournament, gettext_noop("The site's workers could not play a series.")
            )
            locking.save(pairing.tournament, advances=False)


def delete_set_aside() -> None:
    """Deletes some of the matches whose series no longer counts, or whose event is gone."""
    set_aside = PairingMatch.objects.filter(pairing=None).values_list("pk", flat=True)
    Match.objects.filter(pk__in=list(set_aside[:DELETED_AT_ONCE])).only("pk").delete()


def _in_play(origin: str) -> QuerySet[Pairing]:
    return Pairing.objects.filter(origin=origin, status=Pairing.Status.PLAYING)


def _locked(origin: str) -> Pairing | None:
    """The pairing with its event locked, unless this series no longer counts."""
    tournament_id = _in_play(origin).values_list("tournament", flat=True).first()
    tournament = Tournament.objects.select_for_update().filter(pk=tournament_id or 0).first()
    pairing = _in_play(origin).select_related("round").first()
    if tournament is None or pairing is None:
        return None
    pairing.tournament = tournament
    return pairing


def _versions_of(pairing: Pairing) -> list[Version | None]:
    """Each side's bot, or None for one that cannot play."""
    sent = deadline.sent_bots(pairing.entry_ids)
    versions = []
    for entry, built_in in pairing.members.values_list("entry", "player__bot"):
        playing = sent[entry].playing if entry in sent else None
        version = find_version(built_in) if built_in else playing.version if playing else None
        is_barred = version is not None and (version.bot.deleted or version.bot.barred_because)
        versions.append(None if is_barred else version)
    return versions


def _play_half(pairing: Pairing, versions: list[Version], entrants: list[Entrant], run: Run) -> None:
    """Plays to the end of a half at most. No process sees both halves, so no bot can remember their decks."""
    length = pairing.series["length"]
    start = pairing.series["played"]
    end = first_half(length) if start < first_half(length) else length
    batch: list[Played] = []
    stored_at = time.monotonic()
    with Referee(entrants * 2, Limits(), run.pulse) as referee:
        for number in range(start, end):
            decks, turned = seating_of(number, length)
            batch.append(
                referee.play(pairing.tournament.rules, random.Random(f"{pairing.origin}/{decks}"), turned)
            )
            is_last = number + 1 == end
            if is_last or time.monotonic() > stored_at + STORE_SECONDS:
                is_ours = _store(pairing.origin, number + 1 - len(batch), batch, versions)
                if is_last or not is_ours or not _count(pairing.origin):
                    return
                # Starting the bots again takes a while, so it plays on for as long as nobody waits.
                if run.turn_is_over() and run.others_wait():
                    return
                batch = []
                stored_at = time.monotonic()


@transaction.atomic
def _store(origin: str, start: int, batch: list[Played], versions: list[Version]) -> bool:
    """Of two workers given one series, the first to store a match goes on, and the other's never counts."""
    pairing = _locked(origin)
    if pairing is None or pairing.series_matches.count() != start:
        return False
    tournament = pairing.tournament
    names = list(SideMember.objects.filter(pairing=pairing).values_list("player__name", flat=True))
    title = titles.ROUND % {"event": tournament.name, "round": pairing.round.number}
    key = hiding.new_table_key(tournament)
    records = [
        Submission(
            {**played.record, "players": [names[side] for side in played.sides]},
            f"{origin}.{number}",
            title,
            private=bool(key),
            key=key,
        )
        for number, played in enumerate(batch, start)
    ]
    stored = list(zip(batch, submit_records(records, tournament.url), strict=True))
    PairingMatch.objects.bulk_create(
        PairingMatch(match=match, pairing=pairing, number=number, turned=bool(played.sides[0]))
        for number, (played, match) in enumerate(stored, start)
    )
    keep_logs_and_traces(versions, stored)
    return True


def _count(origin: str) -> Pairing | None:
    """Brings the score up to date, and makes a whole one the result. Gives the pairing if there is more to play."""
    unscored = Match.objects.filter(in_pairing__pairing__origin=origin, scored_at=None)
    # Their scoring job may be first. Either way, each is scored once.
    scoring.score(list(unscored.values_list("pk", flat=True)))
    with transaction.atomic():
        pairing = _locked(origin)
        if pairing is None:
            return None
        score = score_of((row.result for row in scored_matches(pairing)), pairing.series["length"])
        has_changed = score != pairing.series
        pairing.series = score
        if score["played"] == score["length"]:
            _conclude(pairing)
            return None
        if has_changed:
            pairing.save(update_fields=["series"])
            publish(pairing.tournament.topic)
    return pairing


def _conclude(pairing: Pairing) -> None:
    winner, decided_by = series_winner(pairing.series, _higher_seed(pairing) if pairing.slot else None)
    pairing.series["decided_by"] = decided_by
    pairing.totals = pairing.series["points"]
    outcomes.conclude(pairing, Pairing.Outcome.PLAYED, winner)
    outcomes.save(pairing)
    audit.note_on(pairing, None, "series", card=audit.result_text(pairing))
    locking.save(pairing.tournament)


def _higher_seed(pairing: Pairing) -> int:
    """The side that was seeded higher in its bracket."""
    best = pairing.stage.picked.filter(entry__in=pairing.entry_ids).values_list("entry", flat=True)[0]
    return pairing.entry_ids.index(best)


@transaction.atomic
def _forfeit(origin: str, sides: list[int]) -> None:
    pairing = _locked(origin)
    if pairing:
        for side in sides:
            audit.note_on(pairing, None, "forfeit", side)
        outcomes.forfeit(pairing, [pairing.sides[side][0] for side in sides])
        outcomes.save(pairing)
        locking.save(pairing.tournament)
