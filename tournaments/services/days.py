"""The day on which an event counts."""

from django.db.models import F, Min

from accounts.models import Club
from tournaments.models import Tournament


def redate_events(club: Club) -> None:
    """Moves each of a club's events to the day that its time zone now gives."""
    events = Tournament.objects.filter(club=club).annotate(first_draw=Min("drawn_rounds__published_at"))
    rows = events.order_by("pk").values_list("pk", "starts_at", "first_draw", "played_on")
    for pk, starts_at, first_draw, played_on in rows:
        moment = starts_at or first_draw
        day = moment.astimezone(club.zone).date() if moment else None
        if day != played_on:
            Tournament.objects.filter(pk=pk).update(played_on=day, revision=F("revision") + 1)
