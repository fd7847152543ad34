"""The day on which an event counts."""

from datetime import date, datetime, time

from django.db.models import F, Min

from accounts.models import Club
from tournaments.models import Tournament

NOON = time(12)


def start_of_imported(club: Club, day: date) -> datetime:
    """The start that an imported night is given, since only its day is known."""
    return datetime.combine(day, NOON, club.zone)


def redate_events(club: Club) -> None:
    """Moves each of a club's events to the day that its time zone now gives. An imported night keeps its day."""
    events = Tournament.objects.filter(club=club).annotate(first_draw=Min("drawn_rounds__published_at"))
    rows = events.order_by("pk").values_list("pk", "starts_at", "first_draw", "played_on", "is_imported")
    for pk, starts_at, first_draw, played_on, is_imported in rows:
        moment = starts_at or first_draw
        day = moment.astimezone(club.zone).date() if moment else None
        if day == played_on:
            continue
        event = Tournament.objects.filter(pk=pk)
        if is_imported and played_on:
            event.update(starts_at=start_of_imported(club, played_on), revision=F("revision") + 1)
        else:
            event.update(played_on=day, revision=F("revision") + 1)
