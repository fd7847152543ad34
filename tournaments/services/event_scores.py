"""Keeping each event's stored scores in step with its results.

Entering a result does nothing here: it only moves its event's `revision` past `scored_revision`. Whoever next reads
a season that holds the event, or else a chore, works out that one event again.
"""

import time
import uuid
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet, Sum

from core.refusals import NotFound
from tournaments.models import (
    Entry,
    EventScore,
    Pairing,
    PastTotal,
    Player,
    ScoreStamp,
    SideMember,
    Tournament,
)
from tournaments.ranking.scores import DRAW, WIN
from tournaments.services import locking, progress
from tournaments.services.places import final_places

# An event that changes during each of this many tries is left for the next reader.
TRIES = 3
CHORE_SECONDS = 1
EVENTS_A_CHORE = 200


def _due(events: QuerySet[Tournament]) -> QuerySet[Tournament, int]:
    return events.filter(scored_revision__lt=F("revision")).order_by().values_list("pk", flat=True)


def bring_up_to_date(events: QuerySet[Tournament]) -> None:
    """Scores those of `events` that have changed. If none has, this is one look at a small index."""
    for tournament_id in list(_due(events)):
        _score(tournament_id)


def score_some() -> None:
    """Scores finished events for a moment, so that after an upgrade or an import no reader waits for them all."""
    stop_at = time.monotonic() + CHORE_SECONDS
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    for tournament_id in list(_due(finished)[:EVENTS_A_CHORE]):
        _score(tournament_id)
        if time.monotonic() > stop_at:
            return


def stamp_of(club_id: int) -> str:
    """Stays the same only while the club's scores, and the days and names of their events, do."""
    stamp = ScoreStamp.objects.get_or_create(club_id=club_id)[0]
    # An event that has just left a season is not scored for that season's readers, but its revision has risen.
    waiting = _due(Tournament.objects.filter(club=club_id)).aggregate(Sum("revision"))
    return f"{stamp}/{waiting['revision__sum']}"


def outdate_tables(club_id: int) -> None:
    """Makes every process work out the club's season tables again."""
    ScoreStamp.objects.filter(club=club_id).update(value=uuid.uuid4())


def _score(tournament_id: int) -> None:
    for _try in range(TRIES):
        # The event or one of its people may be deleted meanwhile.
        with suppress(NotFound, Tournament.DoesNotExist, IntegrityError):
            tournament = locking.read(tournament_id)
            progress.catch_up(tournament)
            if tournament.scored_revision >= tournament.revision or _store(tournament, _work_out(tournament)):
                return


@transaction.atomic
def _store(tournament: Tournament, scores: list[EventScore]) -> bool:
    """False if the event has changed, or been scored, since it was read."""
    unchanged = Tournament.objects.filter(
        pk=tournament.pk, revision=tournament.revision, scored_revision__lt=tournament.revision
    )
    if not unchanged.update(scored_revision=tournament.revision):
        return False
    tournament.scores.all().delete()
    EventScore.objects.bulk_create(scores)
    # Made here if need be, so that no reader can make it, and file a table under it, before this commits.
    ScoreStamp.objects.update_or_create(club_id=tournament.club_id, defaults={"value": uuid.uuid4()})
    return True


class _Scores:
    """An event's scores as they are added up, and the entries that each person played for."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.by_person: dict[int, EventScore] = {}
        self.entries: dict[int, set[int]] = {}

    def of(self, person: int, entry: int) -> EventScore:
        if person not in self.by_person:
            self.by_person[person] = EventScore(tournament=self.tournament, person_id=person)
        self.entries.setdefault(person, set()).add(entry)
        return self.by_person[person]


def _work_out(tournament: Tournament) -> list[EventScore]:
    """A score for each person who took part. A bot has no person, and so no score."""
    if tournament.status == Tournament.Status.REGISTRATION:
        return []
    scores = _Scores(tournament)
    _add_matches(scores)
    if tournament.is_imported:
        _add_past_totals(scores)
    is_over = tournament.status == Tournament.Status.FINISHED
    places = {one.entry: one.place for one in final_places(tournament).places} if is_over else {}
    disqualified = set(
        tournament.entries.filter(status=Entry.Status.DISQUALIFIED).values_list("pk", flat=True)
    )
    for person, score in scores.by_person.items():
        entries = scores.entries[person]
        if entries & disqualified:
            score.points = None
        else:
            score.place = min((places[entry] for entry in entries if entry in places), default=None)
    return list(scores.by_person.values())


def _add_matches(scores: _Scores) -> None:
    present = SideMember.objects.filter(
        pairing__tournament=scores.tournament, player__person__isnull=False, absent=False
    )
    rows = present.exclude(pairing__outcome="").values_list(
        "pairing", "pairing__outcome", "pairing__totals", "pairing__winner", "seat", "entry", "player__person"
    )
    counted = set()
    for pairing, outcome, totals, winner, seat, entry, person in rows:
        team = seat % 2
        score = scores.of(person, entry)
        # After a merge, one person may hold both of a side's seats.
        if (pairing, team, person) in counted:
            continue
        counted.add((pairing, team, person))
        if outcome != Pairing.Outcome.PLAYED or totals is None:
            score.byes += outcome == Pairing.Outcome.BYE or winner == team
            continue
        score.wins += winner == team
        score.draws += winner is None
        score.losses += winner == 1 - team
        score.margin += totals[1 - team] - totals[team]
        score.points = WIN * score.wins + DRAW * score.draws


def _add_past_totals(scores: _Scores) -> None:
    totals = PastTotal.objects.filter(entry__tournament=scores.tournament).in_bulk()
    players = Player.objects.filter(entry__in=totals, person__isnull=False, replaced=False)
    for person, entry in players.values_list("person", "entry"):
        score = scores.of(person, entry)
        if not totals[entry].low_wins:
            score.points = max(score.points or 0, totals[entry].total)
