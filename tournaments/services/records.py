"""What a person's page shows, read from the stored ratings and so at the same cost however long their history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import ClubRating, Person, RatedEvent, Tournament
from tournaments.ranking.skill import SCALE, RatedMatch, Skill, chance_of_winning
from tournaments.services.rating_updates import bring_up_to_date
from tournaments.services.ratings import SETTLED_AFTER, settled

OUTCOMES = ("won", "drawn", "lost")


@dataclass
class Companion:
    """Someone's record with, or against, another of the club's people."""

    person: Person
    wins: int
    draws: int
    losses: int

    @property
    def matches(self) -> int:
        """How many they have shared."""
        return self.wins + self.draws + self.losses


class Record:
    """One person's play in their club. `rating` is None until they have played a match."""

    def __init__(self, person: Person) -> None:
        bring_up_to_date(person.club_id)
        self.person = person
        self.rating = ClubRating.objects.filter(person=person).first()
        self._steps = self.rating.history if self.rating else []

    @property
    def days(self) -> list[str]:
        """The days on which they played, latest first, in ISO form."""
        return [step[0] for step in reversed(self._steps)]

    def history(self, most: int | None = None) -> list[tuple[date, float]]:
        """Their rating after each day of play, or after `most` of those days, evenly spread."""
        steps = self._steps
        if most and len(steps) > most:
            steps = [steps[place * (len(steps) - 1) // (most - 1)] for place in range(most)]
        return [(date.fromisoformat(day), SCALE * mu) for day, mu, _sigma in steps]

    @cached_property
    def place(self) -> int | None:
        """Their place among those whose rating has settled, if theirs has."""
        if self.rating is None or self.rating.matches < SETTLED_AFTER:
            return None
        rated = ClubRating.objects.filter(club=self.person.club_id, person__isnull=False)
        return rated.filter(settled(), rating__gt=self.rating.rating).count() + 1

    @property
    def wins_in_100(self) -> int:
        """What their rating expects, with an average partner against an average pair."""
        return round(100 * chance_of_winning(Skill(*self._steps[-1][1:])))

    def partners(self, most: int | None = None) -> list[Companion]:
        """The most frequent first."""
        return _companions(self.rating.partners if self.rating else {}, most)

    def opponents(self, most: int | None = None) -> list[Companion]:
        """The most frequent first."""
        return _companions(self.rating.opponents if self.rating else {}, most)

    def results(self, days: Sequence[str]) -> list[dict[str, Any]]:
        """Each event that they played in on these days, latest first, with their matches in it."""
        key = str(self.person.pk)
        events = RatedEvent.objects.filter(club=self.person.club_id, day__in=days, tournament__isnull=False)
        played = []
        for event in events.select_related("tournament").order_by("-day", "-tournament"):
            matches = sorted(map(RatedMatch._make, event.matches))
            own = [(match, team) for match in matches for team in (0, 1) if key in match.sides[team]]
            if own:
                _hide_name(event.tournament)
                played.append((event, own))
        keys = {
            other for _event, own in played for match, _team in own for side in match.sides for other in side
        }
        names = {str(pk): person.label for pk, person in _people(keys).items()}
        return [
            {"event": event.tournament, "day": event.day, **_result(key, own, names)} for event, own in played
        ]


def exported(person: Person) -> dict[str, Any]:
    """All that a club holds about one of its people, ready for JSON."""
    record = Record(person)
    return {
        "id": person.pk,
        "club": person.club.name,
        "name": person.name,
        "note": person.note,
        "other_spellings": [other.label for other in person.merged.all()],
        "ratings": [{"day": day.isoformat(), "rating": rating} for day, rating in record.history()],
        "results": [
            {"event": result["event"].name, "day": result["day"].isoformat(), "matches": result["matches"]}
            for result in record.results(record.days)
        ],
    }


def _hide_name(event: Tournament | None) -> None:
    """Its results count, but a moderator has objected to its words."""
    if event and event.is_hidden:
        event.name = _("Hidden event")


def _result(key: str, own: list[tuple[RatedMatch, int]], names: dict[str, str]) -> dict[str, Any]:
    def named(side: list[str]) -> list[str]:
        return [names.get(other) or other.removeprefix("bot:") for other in side if other != key]

    matches = [
        {
            "id": match.pairing,
            "outcome": OUTCOMES[match.column_for(team)],
            "totals": [match.totals[team], match.totals[1 - team]],
            "partners": named(match.sides[team]),
            "opponents": named(match.sides[1 - team]),
        }
        for match, team in own
    ]
    outcomes = [match["outcome"] for match in matches]
    return {
        "matches": matches,
        "wins": outcomes.count("won"),
        "draws": outcomes.count("drawn"),
        "losses": outcomes.count("lost"),
    }


def _people(keys: Iterable[str]) -> dict[int, Person]:
    return Person.objects.in_bulk([int(key) for key in keys if key.isdecimal()])


def _companions(records: dict[str, list[int]], most: int | None) -> list[Companion]:
    keys = sorted(filter(str.isdecimal, records), key=lambda key: (-sum(records[key]), int(key)))[:most]
    people = _people(keys)
    return [Companion(people[int(key)], *records[key]) for key in keys if int(key) in people]
