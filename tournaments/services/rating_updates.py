"""Keeping a club's stored ratings in step with its results.

Entering a result does nothing here: it only moves its event's `revision` past `rated_revision`. Whoever next reads the
ratings, or else a job, compares such events with what was counted, and plays on from the earliest day that differs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date
from itertools import groupby
from operator import attrgetter, itemgetter

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce, TruncDate

from tournaments.models import ClubRating, Pairing, RatedEvent, RatingBook, SideMember, Tournament
from tournaments.ranking.skill import FIRST_RATING, SCALE, RatedMatch, Skill, rate

# An update that is overtaken this often leaves the ratings to those that overtook it.
TRIES = 3
BATCH = 500
COLUMNS = ("wins", "draws", "losses")


def events_to_rate() -> QuerySet[Tournament]:
    """The events that have changed since they were counted."""
    return Tournament.objects.filter(rated_revision__lt=F("revision")).order_by()


def bring_up_to_date(club_id: int) -> None:
    """Counts whatever has changed. If nothing has, this is two looks at small indexes."""
    for _try in range(TRIES):
        due = events_to_rate().filter(club=club_id)
        deleted = RatedEvent.objects.filter(club=club_id, tournament=None)
        if not (due.exists() or deleted.exists()):
            return
        # An event or a person may be deleted while the update is worked out.
        with suppress(IntegrityError):
            if _update(club_id, due, deleted):
                return


def _update(club_id: int, due: QuerySet[Tournament], deleted: QuerySet[RatedEvent]) -> bool:
    """Works without a lock, and stores the outcome unless another update has been stored meanwhile."""
    version = RatingBook.objects.get_or_create(club_id=club_id)[0].version
    events = list(due.values_list("pk", "revision", Coalesce("played_on", TruncDate("created_at"))))
    old = list(deleted)
    new = []
    for start in range(0, len(events), BATCH):
        days = {pk: day for pk, _revision, day in events[start : start + BATCH]}
        was = {one.tournament_id: one for one in RatedEvent.objects.filter(tournament__in=days)}
        for pk, matches in _matches_of(days).items():
            if pk in was and (was[pk].day, was[pk].matches) == (days[pk], matches):
                del was[pk]
            else:
                new.append(RatedEvent(club_id=club_id, tournament_id=pk, day=days[pk], matches=matches))
        old += was.values()
    ratings = _work_out(club_id, old, new) if old or new else {}
    with transaction.atomic():
        if not RatingBook.objects.filter(club=club_id, version=version).update(version=version + 1):
            return False
        RatedEvent.objects.filter(pk__in=[one.pk for one in old]).delete()
        RatedEvent.objects.bulk_create(new, BATCH)
        ClubRating.objects.filter(club=club_id, key__in=ratings).delete()
        ClubRating.objects.bulk_create([one for one in ratings.values() if one.history], BATCH)
    for revision, group in groupby(sorted(events, key=itemgetter(1)), itemgetter(1)):
        Tournament.objects.filter(pk__in=[event[0] for event in group]).update(rated_revision=revision)
    return True


def _matches_of(events: Collection[int]) -> dict[int, list[list[object]]]:
    """The matches played in each event that has any, as `RatedEvent` stores them. A bots' series rates nobody."""
    members = SideMember.objects.filter(
        pairing__tournament__in=events, pairing__outcome=Pairing.Outcome.PLAYED, pairing__series__isnull=True
    ).order_by("pairing", "seat")
    rows = members.values_list(
        *("pairing__tournament", "pairing", "pairing__finished_at", "pairing__totals"),
        *("seat", "player__person", "player__bot"),
    )
    matches: dict[int, list[list[object]]] = defaultdict(list)
    for (event, pairing, finished_at, totals), seated in groupby(rows, itemgetter(0, 1, 2, 3)):
        sides: list[list[str]] = [[], []]
        for *_match, seat, person, bot in seated:
            key = str(person or f"bot:{bot}")
            if key not in sides[seat % 2]:
                sides[seat % 2].append(key)
        moment = finished_at.strftime("%Y%m%d%H%M%S%f") if finished_at else ""
        matches[event].append([f"{moment}{pairing:012d}", pairing, sides, totals])
    return matches


def _keys_in(events: Iterable[RatedEvent]) -> set[str]:
    return {key for event in events for match in event.matches for side in match[2] for key in side}


def _work_out(club_id: int, old: list[RatedEvent], new: list[RatedEvent]) -> dict[str, ClubRating]:
    """The ratings that change when `new` take the place of `old`. One with no history is to be dropped."""
    since = min(event.day for event in [*old, *new])
    gone = {event.pk for event in old}
    later = [one for one in RatedEvent.objects.filter(club=club_id, day__gte=since) if one.pk not in gone]
    keys = _keys_in([*old, *new, *later])
    ratings = {
        key: ClubRating(club_id=club_id, key=key, person_id=int(key) if key.isdecimal() else None)
        for key in keys
    }
    ratings |= {one.key: one for one in ClubRating.objects.filter(club=club_id, key__in=keys)}
    for event in old:
        _count(ratings, event, -1)
    for event in new:
        _count(ratings, event, 1)
    _play_on(ratings, since, [*later, *new])
    return ratings


def _count(ratings: dict[str, ClubRating], event: RatedEvent, step: int) -> None:
    """Adds an event to its players' records, or with a `step` of -1 takes it out."""
    for key in _keys_in([event]):
        ratings[key].events += step
    for match in map(RatedMatch._make, event.matches):
        for team, side in enumerate(match.sides):
            column = match.column_for(team)
            for key in side:
                rating = ratings[key]
                setattr(rating, COLUMNS[column], getattr(rating, COLUMNS[column]) + step)
                _tally(rating.partners, [other for other in side if other != key], column, step)
                _tally(rating.opponents, match.sides[1 - team], column, step)


def _tally(records: dict[str, list[int]], others: list[str], column: int, step: int) -> None:
    for other in others:
        record = records.setdefault(other, [0, 0, 0])
        record[column] += step
        if not any(record):
            del records[other]


def _play_on(ratings: dict[str, ClubRating], since: date, events: list[RatedEvent]) -> None:
    """Winds each history back to before `since`, and rates the events from that day on."""
    first_day = since.isoformat()
    skills = {}
    for key, rating in ratings.items():
        rating.history = [step for step in rating.history if step[0] < first_day]
        skills[key] = Skill(*rating.history[-1][1:]) if rating.history else Skill()
    for day, held in groupby(sorted(events, key=attrgetter("day")), attrgetter("day")):
        debuts: dict[str, str] = {}
        for match in sorted(RatedMatch._make(match) for event in held for match in event.matches):
            rate(skills, match)
            for place, key in enumerate(match.sides[0] + match.sides[1]):
                debuts.setdefault(key, f"{match.order}{place}")
        for key, debut in debuts.items():
            if not ratings[key].history:
                ratings[key].debut = f"{day:%Y%m%d}{debut}"
            ratings[key].history.append([day.isoformat(), *skills[key]])
    for key, rating in ratings.items():
        if rating.history:
            before = SCALE * rating.history[-2][1] if len(rating.history) > 1 else FIRST_RATING
            rating.rating = SCALE * skills[key].mu
            rating.doubt = 2 * SCALE * skills[key].sigma
            rating.change = rating.rating - before
            rating.last_played = date.fromisoformat(rating.history[-1][0])
