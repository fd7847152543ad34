"""A club's events as iCalendar, and who may subscribe to them."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import icalendar
from django.db.models import Min
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club, Membership
from accounts.services.access import find_club
from accounts.viewers import Viewer
from core.refusals import Forbidden
from tournaments.models import CalendarKey, Tournament

MOST_EVENTS = 500  # the latest
USUAL_LENGTH = timedelta(hours=3)
REFRESH = timedelta(hours=6)
A_YEAR = timedelta(days=366)


def club_of_feed(user: Viewer, club_id: int, key: str) -> Club:
    """A club that this user may see, or to which the key's owner still belongs."""
    keys = CalendarKey.objects.filter(membership__club=club_id, membership__user__is_active=True)
    found = keys.filter(key=key).select_related("membership__club").first() if key else None
    return found.membership.club if found else find_club(user, club_id)


def feed_path(user: Viewer, club: Club) -> str:
    """Where this user subscribes. A private club's link is each member's own."""
    path = reverse("tournaments:calendar-feed", args=[club.pk])
    if club.is_public:
        return path
    own, _is_new = CalendarKey.objects.get_or_create(membership=_membership(user, club))
    return f"{path}?key={own.key}"


def forget_key(user: Viewer, club: Club) -> None:
    """Stops this member's link. They are given a new one when they next ask."""
    CalendarKey.objects.filter(membership=_membership(user, club)).delete()


def _membership(user: Viewer, club: Club) -> Membership:
    membership = club.memberships.filter(user=user.pk).first() if user.pk else None
    if membership is None:
        raise Forbidden(_("Only a member of this club has a calendar link of their own."))
    return membership


def feed(club: Club, absolute: Callable[[str], str]) -> bytes:
    """The events that have a start or a first draw. `absolute` turns a path into an address."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Pushtable//Club calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("name", club.name)
    calendar.add("x-wr-calname", icalendar.vText(club.name))
    calendar.add("x-wr-timezone", club.time_zone)
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    shown = club.tournaments.filter(is_hidden=False)
    dated = shown.annotate(start=Coalesce("starts_at", Min("drawn_rounds__published_at")))
    events = list(dated.filter(start__isnull=False).order_by("-start", "-pk")[:MOST_EVENTS])
    for tournament in reversed(events):
        calendar.add_component(_event(tournament, tournament.start, club, absolute(tournament.url)))
    if events:
        first = events[-1].start - A_YEAR
        last = events[0].start + A_YEAR
        calendar.add_missing_timezones(first.date(), last.date())
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, start: datetime, club: Club, url: str) -> icalendar.Event:
    end = tournament.finished_at
    # Results that were typed in days later say nothing of when the night ended.
    if not (end and start < end < start + 4 * USUAL_LENGTH):
        end = start + USUAL_LENGTH
    event = icalendar.Event()
    # Nothing in it can change: not the name or date, nor the address by which the site is reached.
    event.add("uid", f"event-{tournament.pk}-{int(tournament.created_at.timestamp())}@pushtable")
    event.add("dtstamp", timezone.now())
    event.add("sequence", tournament.revision)
    event.add("dtstart", _local(start, club))
    event.add("dtend", _local(end, club))
    event.add("summary", tournament.name)
    event.add("description", f"{tournament.description}\n\n{url}".strip())
    event.add("url", url)
    if tournament.place:
        event.add("location", tournament.place)
    return event


def _local(moment: datetime, club: Club) -> datetime:
    """A local time cannot name the second of two hours that share it, on the night that the clocks go back."""
    local = moment.astimezone(club.zone)
    return moment.astimezone(UTC) if local.fold else local
