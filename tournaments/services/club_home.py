"""What a club's home page shows, in the same few queries however long the club has run."""

from functools import cached_property
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils.translation import get_language

from accounts.models import Club
from accounts.services.access import belongs_to
from accounts.viewers import Viewer
from tournaments.models import Player, Tournament
from tournaments.reading import Event
from tournaments.services import repeats, seasons
from tournaments.services.season_tables import SeasonRecord, SeasonTable

Status = Tournament.Status

LISTED = 5
LEADERS = 5
KEPT_SECONDS = 3600


def events_of(user: Viewer, club: Club) -> QuerySet[Tournament]:
    """The events of a club that this person may see. One that a moderator hid is for members."""
    return club.tournaments.all() if belongs_to(user, club) else club.tournaments.filter(is_hidden=False)


class ClubHome:
    """A club's next night, its last winners and its season's leaders."""

    def __init__(self, user: Viewer, club: Club) -> None:
        self.club = club
        self.events = events_of(user, club)
        self.today = seasons.today_at(club)

    @cached_property
    def under_way(self) -> list[Tournament]:
        """The events that are being played, latest first."""
        return list(self.events.filter(status=Status.RUNNING).order_by("-played_on", "-pk")[:LISTED])

    @cached_property
    def coming(self) -> list[Tournament]:
        """Those yet to start: the soonest first, and then any with no date."""
        waiting = self.events.filter(status=Status.REGISTRATION).select_related("repeat")
        dated = waiting.filter(played_on__gte=self.today).order_by("played_on", "starts_at", "pk")
        return [*dated[:LISTED], *waiting.filter(played_on=None)[:LISTED]][:LISTED]

    @property
    def rhythm(self) -> str:
        """How the next night repeats, if it does."""
        repeat = self.coming[0].repeat if self.coming else None
        return repeats.in_words(repeat) if repeat else ""

    @cached_property
    def finished(self) -> list[Tournament]:
        """The last events played, latest first."""
        return list(self.events.filter(status=Status.FINISHED).order_by("-played_on", "-pk")[:LISTED])

    @cached_property
    def last(self) -> Tournament | None:
        """The latest of them in which people played, or else the latest."""
        people = Player.objects.filter(person__isnull=False)
        with_people = (event for event in self.finished if people.filter(entry__tournament=event).exists())
        return next(with_people, self.finished[0] if self.finished else None)

    @cached_property
    def podium(self) -> list[dict[str, Any]]:
        """The first three places of the last event."""
        last = self.last
        if last is None:
            return []
        key = f"podium/{last.pk}/{last.created_at.timestamp()}/{last.revision}/{get_language()}"
        return cache.get_or_set(key, lambda: Event(last).podium(), KEPT_SECONDS) or []

    @cached_property
    def table(self) -> SeasonTable:
        """The present season, or until that has a result, the one in which the club last played."""
        present = SeasonTable(seasons.season_on(self.club))
        if present.night_count or self.last is None:
            return present
        last = SeasonTable(seasons.season_on(self.club, self.last.played_on))
        return last if last.night_count else present

    @cached_property
    def leaders(self) -> list[SeasonRecord]:
        """The top of that season's table."""
        return [record for record in self.table.standings[:LEADERS] if record.points]
