"""The regions of the first page of an event that players drop in to."""

from typing import Any

from core.live import Personal, Region, Shared
from tournaments.models import Entry, Pairing
from tournaments.views.hall import Hall, about_region

LEADERS = 10
LATEST_RESULTS = 8


def _queue(hall: Hall) -> dict[str, Any]:
    snapshot = hall.event.snapshot
    seated = {entry for pairing in hall.current for entry in pairing.entry_ids}
    idle = [status for entry, status in snapshot.statuses.items() if entry not in seated]
    return {
        "tournament": hall.tournament,
        "top": hall.podium,
        "is_open": hall.tournament.takes_drop_ins,
        "starts_itself": hall.tournament.starts_itself,
        "playing": sum(snapshot.statuses.get(entry) != Entry.Status.FILLER for entry in seated),
        "waiting": idle.count(Entry.Status.CHECKED_IN),
        "resting": idle.count(Entry.Status.REGISTERED),
    }


def _floor(hall: Hall) -> dict[str, Any]:
    finished = hall.tournament.pairings.filter(status=Pairing.Status.FINISHED).order_by("-finished_at")
    latest = list(finished.values_list("pk", flat=True)[:LATEST_RESULTS])
    return {
        "tournament": hall.tournament,
        "leaders": hall.standings[:LEADERS],
        "playing": hall.current,
        "results": sorted(hall.event.pairings(pk__in=latest), key=lambda one: latest.index(one.pk)),
    }


def regions_for(hall: Hall, user_id: int | None) -> list[Region]:
    """The countdown, this reader's own place, and what is being played."""
    tournament = hall.tournament
    own = hall.whereabouts.of_account(user_id) if user_id and not hall.podium else []
    return [
        Shared("tournaments/regions/queue.html", _queue),
        Personal(
            "tournaments/regions/own_place.html",
            tournament={"pk": hall.id},
            invitations=hall.whereabouts.invitations_of(user_id) if user_id else [],
            entry=next(iter(own), None),
            is_open=tournament.takes_drop_ins,
            has_begun=tournament.status != tournament.Status.REGISTRATION,
            takes_entries=tournament.registration_open,
        ),
        about_region(),
        Shared("tournaments/regions/floor.html", _floor),
    ]
