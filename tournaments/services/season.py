"""A club's season table and its players' ratings. Both are worked out from results, and never stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, QuerySet, Sum
from django.utils import timezone
from openskill.models import PlackettLuce

from accounts.models import Club
from accounts.signals import ANONYMOUS
from tournaments.models import AuditLine, Pairing, Player, SideMember, Tournament

# Puts OpenSkill's 25 ± 8.3 on a scale that people know.
SCALE = 60
# One match of Push is mostly luck, so a result says less than the library assumes.
MODEL = PlackettLuce(beta=12.5)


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
    rating: float = SCALE * MODEL.mu
    doubt: float = 2 * SCALE * MODEL.sigma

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


def ratings(club: Club) -> dict[str, Person]:
    """By identity, best first."""
    stamp = _results(club).aggregate(Count("pk"), Sum("version"), Max("match"), Max("finished_at"))
    accounts = Player.objects.filter(entry__tournament__club=club).aggregate(Count("user"))
    respelled = AuditLine.objects.filter(tournament__club=club, action="respelled").count()
    parts = ["ratings", club.pk, *stamp.values(), *accounts.values(), respelled]
    key = "/".join(map(str, parts)).replace(" ", "")
    return dict(cache.get_or_set(key, lambda: _rate(club), 600) or {})


def _rate(club: Club) -> dict[str, Person]:
    people: dict[str, Person] = {}
    skill: dict[str, Any] = {}
    for played in _played(club, _results(club)):
        _count(people, played)
        keys = [list(dict(side)) for side in played.sides]
        if set(keys[0]).isdisjoint(keys[1]) and len(keys[0]) == len(keys[1]):
            teams = [[skill.get(key) or MODEL.rating() for key in side] for side in keys]
            ranks = [float(total > min(played.totals)) for total in played.totals]
            for side, rated in zip(keys, MODEL.rate(teams, ranks=ranks), strict=True):
                skill |= zip(side, rated, strict=True)
    for key, rated in skill.items():
        people[key].rating = SCALE * rated.mu
        people[key].doubt = 2 * SCALE * rated.sigma
    return dict(sorted(people.items(), key=lambda item: -item[1].rating))


def order_by_rating(tournament: Tournament) -> list[int]:
    """An event's entries, strongest first."""
    known = ratings(tournament.club)
    newcomer = Person("", None)
    entries = tournament.entries.prefetch_related("players")
    strength = {
        one.pk: sum(known.get(identity(p), newcomer).rating for p in one.current_players) for one in entries
    }
    return sorted(strength, key=lambda entry: -strength[entry])
