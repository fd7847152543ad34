"""Reading a club's ratings."""

from bisect import bisect_right
from collections.abc import Sequence

from django.db.models import F, QuerySet
from django.db.models.lookups import GreaterThanOrEqual

from accounts.models import Club
from tournaments.models import ClubRating, Player, Tournament
from tournaments.ranking.skill import FIRST_RATING
from tournaments.services.rating_updates import bring_up_to_date

# With fewer matches than this a rating is mostly luck, so the pages give it no place.
SETTLED_AFTER = 10


def club_ratings(club: Club) -> QuerySet[ClubRating]:
    """Everyone who has played, best first, without bots."""
    bring_up_to_date(club.pk)
    listed = club.ratings.filter(person__isnull=False).select_related("person")
    return listed.defer("history", "partners", "opponents")


def settled() -> GreaterThanOrEqual:
    """The condition that a rating rests on enough matches to have a place."""
    return GreaterThanOrEqual(F("wins") + F("draws") + F("losses"), SETTLED_AFTER)


def settled_first(club: Club) -> QuerySet[ClubRating]:
    """As `club_ratings`, with the provisional ones last."""
    return club_ratings(club).order_by(settled().desc(), "-rating", "debut")


def with_places(club: Club, ratings: Sequence[ClubRating]) -> list[tuple[int, ClubRating]]:
    """Each of these settled ratings after its place in the club. Equal ones share a place."""
    every = sorted(club.ratings.filter(settled(), person__isnull=False).values_list("rating", flat=True))
    return [(len(every) - bisect_right(every, one.rating) + 1, one) for one in ratings]


def order_by_rating(tournament: Tournament) -> list[int]:
    """An event's entries, strongest first."""
    bring_up_to_date(tournament.club_id)
    known = dict(tournament.club.ratings.values_list("key", "rating"))

    def rating_of(player: Player) -> float:
        return known.get(str(player.person_id or f"bot:{player.bot}"), FIRST_RATING)

    entries = tournament.entries.prefetch_related("players")
    strength = {entry.pk: sum(map(rating_of, entry.current_players)) for entry in entries}
    return sorted(strength, key=lambda entry: -strength[entry])
