"""A season's standings, and its grid of people by nights. Both are read from events' stored scores."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from tournaments.models import EventScore, Person, Season, Tournament
from tournaments.services import event_scores

KEPT_SECONDS = 24 * 3600
# Sums of fractions are rounded to this many places, so that equal records compare as equal.
PLACES = 6


@dataclass
class SeasonRecord:
    """What one person's nights add up to."""

    person_id: int
    rank: int = 0
    points: float = 0
    dropped_points: float = 0
    events: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    margin: int = 0
    # How many nights are dropped, of each score. Of equal scores, the later go first.
    dropped: Counter[float] = field(default_factory=Counter)
    # Filled in for each reader, so that no cached table holds a name.
    person: Person = field(init=False, repr=False)

    @property
    def matches(self) -> int:
        """How many they have played."""
        return self.wins + self.draws + self.losses

    @property
    def average_margin(self) -> float:
        """Their opponents' totals less their own, a match."""
        return self.margin / self.matches if self.matches else 0


class NightScore(NamedTuple):
    """One cell of the grid."""

    points: float
    place: int | None
    is_dropped: bool
    is_disqualified: bool


class GridRow(NamedTuple):
    """A person's record, and their score on each night. It is None where they did not play."""

    record: SeasonRecord
    cells: list[NightScore | None]


class SeasonTable:
    """A season as it stands. Its sums are kept until one of the club's events changes."""

    def __init__(self, season: Season) -> None:
        self.season = season
        event_scores.bring_up_to_date(season.events())
        self.night_count, self._records = self._kept() or (0, [])

    @cached_property
    def standings(self) -> list[SeasonRecord]:
        """Best first. Equal points share a place, and are listed by average margin and then by name."""
        people = Person.objects.in_bulk([record.person_id for record in self._records])
        records = [record for record in self._records if record.person_id in people]
        for record in records:
            record.person = people[record.person_id]
        return sorted(records, key=lambda one: (one.rank, -one.average_margin, one.person.label))

    def nights(self, skip: int = 0, most: int | None = None) -> list[Tournament]:
        """The nights played, oldest first: the `most` that come before the latest `skip`."""
        latest_first = self._played().order_by("-played_on", "-pk").only("name", "played_on", "is_hidden")
        nights = list(latest_first[skip : skip + most if most else None])
        for night in nights:
            # Its results count, but a moderator has objected to its words.
            if night.is_hidden:
                night.name = _("Hidden event")
        return nights[::-1]

    def grid(self, records: list[SeasonRecord], nights: list[Tournament], is_latest: bool) -> list[GridRow]:
        """These people's scores on a run of `nights`. `is_latest` says that no night comes after them."""
        to_drop = {record.person_id: record.dropped.copy() for record in records}
        if nights and self.season.best and not is_latest:
            last = nights[-1]
            later = Q(played_on__gt=last.played_on) | Q(played_on=last.played_on, pk__gt=last.pk)
            for person, scores in self._add_up(self._events().filter(later))[1].items():
                if person in to_drop:
                    to_drop[person] -= scores
        stored = EventScore.objects.filter(tournament__in=[night.pk for night in nights]).values_list(
            "tournament", "person", "place", "points", "byes"
        )
        found = {(row[0], row[1]): row[2:] for row in stored}
        grid = []
        for record in records:
            cells = [
                self._cell(found.get((night.pk, record.person_id)), to_drop[record.person_id])
                for night in reversed(nights)
            ]
            grid.append(GridRow(record, cells[::-1]))
        return grid

    def _cell(
        self, stored: tuple[int | None, float | None, int] | None, to_drop: Counter[float]
    ) -> NightScore | None:
        if stored is None:
            return None
        points = self._points(*stored)
        is_dropped = to_drop[points] > 0
        to_drop[points] -= is_dropped
        return NightScore(points, stored[0], is_dropped, stored[1] is None)

    def _points(self, place: int | None, points: float | None, byes: int) -> float:
        if points is None:
            return 0
        if not self.season.by_placing:
            return points + byes * self.season.byes_count
        awards = self.season.placing_points
        return awards[place - 1] if place and place <= len(awards) else 0

    def _events(self) -> QuerySet[Tournament]:
        events = self.season.events().order_by()
        return events.filter(status=Tournament.Status.FINISHED) if self.season.by_placing else events

    def _played(self) -> QuerySet[Tournament]:
        return self._events().filter(Exists(EventScore.objects.filter(tournament=OuterRef("pk"))))

    def _kept(self) -> tuple[int, list[SeasonRecord]] | None:
        season = self.season
        rules = [getattr(season, column.attname) for column in season._meta.concrete_fields]
        left_out = sorted(season.left_out.values_list("pk", flat=True)) if season.pk else []
        # The stamp is read before the scores, so that older scores are never filed under a newer stamp.
        described = repr([event_scores.stamp_of(season.club_id), rules, left_out])
        key = f"season/{hashlib.sha256(described.encode()).hexdigest()}"
        return cache.get_or_set(key, self._work_out, KEPT_SECONDS)

    def _work_out(self) -> tuple[int, list[SeasonRecord]]:
        records, scores = self._add_up(self._events())
        for person, record in records.items():
            room = self.season.best or record.events
            for points, nights in sorted(scores[person].items(), reverse=True):
                counted = min(nights, room)
                room -= counted
                record.points = round(record.points + points * counted, PLACES)
                if counted < nights:
                    record.dropped[points] = nights - counted
                    record.dropped_points = round(record.dropped_points + points * (nights - counted), PLACES)
        ranked = sorted(records.values(), key=lambda record: -record.points)
        places: dict[float, int] = {}
        for place, record in enumerate(ranked, 1):
            record.rank = places.setdefault(record.points, place)
        return self._played().count(), ranked

    def _add_up(
        self, events: QuerySet[Tournament]
    ) -> tuple[dict[int, SeasonRecord], dict[int, Counter[float]]]:
        """Each person's matches, and how many nights they had of each score. The database adds up those alike."""
        telling = ["place"] if self.season.by_placing else ["points", "byes"]
        alike = EventScore.objects.filter(tournament__in=events).values("person", *telling)
        records: dict[int, SeasonRecord] = {}
        scores: dict[int, Counter[float]] = defaultdict(Counter)
        for row in alike.annotate(Count("pk"), Sum("wins"), Sum("draws"), Sum("losses"), Sum("margin")):
            record = records.setdefault(row["person"], SeasonRecord(row["person"]))
            record.events += row["pk__count"]
            record.wins += row["wins__sum"]
            record.draws += row["draws__sum"]
            record.losses += row["losses__sum"]
            record.margin += int(row["margin__sum"])
            points = self._points(row.get("place"), row.get("points", 0), row.get("byes", 0))
            scores[record.person_id][points] += row["pk__count"]
        return records, scores
