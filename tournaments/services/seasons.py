"""Defining a club's seasons, and finding the one to show."""

from collections.abc import Collection
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.services.access import require_director, visible_clubs
from accounts.viewers import Viewer
from core.refusals import NotFound, Refusal
from core.text import clean_name, visible
from tournaments import limits
from tournaments.models import Season, Tournament

USUAL_PLACING_POINTS = [10, 8, 6, 5, 4, 3, 2, 1]


def find_season(user: Viewer, season_id: int) -> Season:
    """A season that this person may see."""
    season = Season.objects.filter(pk=season_id, club__in=visible_clubs(user)).select_related("club").first()
    if season is None:
        raise NotFound(_("There is no such season, or its club is private."))
    return season


def today_at(club: Club) -> date:
    """The date on the club's own calendar."""
    return timezone.localdate(timezone=club.zone)


def year_of(club: Club, day: date | None = None) -> int:
    """The club's year that holds a day, or today. It is named by the year in which it starts."""
    day = day or today_at(club)
    return day.year - (day.month < club.season_start)


def season_on(club: Club, day: date | None = None) -> Season:
    """The season that holds a day, or today: the one that began last, or else the club's year."""
    day = day or today_at(club)
    defined = club.seasons.filter(start__lte=day, end__gte=day).first()
    return defined or Season.of_year(club, year_of(club, day))


def years_played(club: Club) -> list[Season]:
    """The club's years, from the latest back to that of its first event."""
    years = {year_of(club)}
    for status in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        events = club.tournaments.filter(status=status, played_on__isnull=False)
        days = events.order_by("played_on").values_list("played_on", flat=True)
        years |= {year_of(club, day) for day in (days.first(), days.last()) if day}
    return [Season.of_year(club, year) for year in range(max(years), min(years) - 1, -1)]


@transaction.atomic
def create_season(user: Viewer, club: Club, **settings: Any) -> Season:
    """Defines a season. `settings` are its fields, with `left_out` as ids of events."""
    require_director(user, club)
    if club.seasons.count() >= limits.SEASONS:
        raise Refusal(_("A club has at most %(most)d seasons.") % {"most": limits.SEASONS})
    return _save(Season(club=club), settings)


@transaction.atomic
def change_season(user: Viewer, season: Season, **settings: Any) -> Season:
    """Changes the settings that are given, and leaves the rest as they now stand."""
    require_director(user, season.club)
    locked = Season.objects.select_for_update().filter(pk=season.pk).first()
    if locked is None:
        raise NotFound(_("That season has been deleted."))
    return _save(locked, settings)


def delete_season(user: Viewer, season: Season) -> None:
    """Deletes the table alone. Its events and their results stay."""
    require_director(user, season.club)
    season.delete()


def _save(season: Season, settings: dict[str, Any]) -> Season:
    left_out = settings.pop("left_out", None)
    for name, value in settings.items():
        setattr(season, name, value)
    season.name = clean_name(season.name, limits.SEASON_NAME)
    season.named = visible(season.named)
    if season.start.year not in limits.YEARS or season.end.year not in limits.YEARS:
        raise Refusal(_("A season's days must be between the years 2000 and 2199."))
    if season.end < season.start:
        raise Refusal(_("A season cannot end before it starts."))
    if season.by_placing and not season.placing_points:
        raise Refusal(_("Give the points for each place, such as 10, 6, 3."))
    season.placing_points = [_checked_points(points) for points in season.placing_points]
    season.save()
    if left_out is not None:
        _leave_out(season, set(left_out))
    return season


def _checked_points(points: float) -> float:
    if not 0 <= points <= limits.POINTS_FOR_A_PLACE:
        raise Refusal(_("A place is worth from 0 to %(most)d points.") % {"most": limits.POINTS_FOR_A_PLACE})
    return int(points) if points == int(points) else points


def _leave_out(season: Season, events: Collection[int]) -> None:
    if len(events) > limits.LEFT_OUT:
        raise Refusal(_("A season can leave out at most %(most)d events.") % {"most": limits.LEFT_OUT})
    if season.club.tournaments.filter(pk__in=events).count() != len(events):
        raise Refusal(_("Only this club's events can be left out of its season."))
    season.left_out.set(events)
