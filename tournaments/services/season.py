"""A club's season table. It is worked out from results, and never stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Club
from accounts.signals import ANONYMOUS
from tournaments.models import Pairing, Player, SideMember, Tournament


@dataclass
class Person:
    """One player's record in a club."""

    name: str
    user: int | None
    events: set[int] = field(default_factory=set)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    margin: int = 0

    @property
    def matches(self) -> int:
        """How many they have played."""
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        """One for a win, and a half for a draw."""
        return self.wins + self.draws / 2

    @property
    def average_margin(self) -> float:
        """Their opponents' points less their own, a match."""
        return self.margin / self.matches


class _Played(NamedTuple):
    event: int
    sides: list[list[tuple[str, Player]]]
    totals: list[int]


def identity(player: Player) -> str:
    """Someone with no account is known by their name, in any case."""
    if player.user_id or player.name == ANONYMOUS:
        return f"user:{player.user_id or -player.pk}"
    return f"bot:{player.bot}" if player.bot else f"name:{player.name.casefold()}"


def _results(club: Club) -> QuerySet[Pairing]:
    return Pairing.objects.filter(tournament__club=club, outcome=Pairing.Outcome.PLAYED)


def _played(club: Club, pairings: QuerySet[Pairing]) -> Iterator[_Played]:
    members = SideMember.objects.filter(pairing__in=pairings).order_by(
        "pairing__finished_at", "pairing", "seat"
    )
    rows = list(members.values_list("pairing", "pairing__tournament", "pairing__totals", "seat", "player"))
    players = {
        player.pk: (identity(player), player)
        for player in Player.objects.filter(entry__tournament__club=club)
    }
    for (_, event, totals), seated in groupby(rows, itemgetter(0, 1, 2)):
        sides: list[list[tuple[str, Player]]] = [[], []]
        for *_, seat, player in seated:
            sides[seat % 2].append(players[player])
        yield _Played(event, sides, totals)


def _count(people: dict[str, Person], played: _Played) -> None:
    for team, side in enumerate(played.sides):
        margin = played.totals[1 - team] - played.totals[team]
        for key, player in dict(side).items():
            person = people.setdefault(key, Person(player.name, player.user_id))
            person.events.add(played.event)
            person.wins += margin > 0
            person.draws += margin == 0
            person.losses += margin < 0
            person.margin += margin


def season_of(club: Club, moment: datetime | None = None) -> int:
    """A season is named by the year in which it starts."""
    local = (moment or timezone.now()).astimezone(club.zone)
    return local.year - (local.month < club.season_start)


def seasons(club: Club) -> list[int]:
    """The years of a club's seasons, latest first."""
    first = Tournament.objects.filter(club=club).order_by("created_at").first()
    return list(range(season_of(club), season_of(club, first.created_at if first else None) - 1, -1))


def season_table(club: Club, year: int) -> list[Person]:
    """Only matches that were played count, so a bye wins nothing here."""
    start = datetime(year, club.season_start, 1, tzinfo=club.zone)
    end = start.replace(year=year + 1)
    people: dict[str, Person] = {}
    for played in _played(club, _results(club).filter(finished_at__gte=start, finished_at__lt=end)):
        _count(people, played)
    return sorted(people.values(), key=lambda person: (-person.points, -person.average_margin, person.name))
