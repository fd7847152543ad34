"""Online events that start by themselves. Each tries once for the time that it is set to."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import OUTAGES, Conflict
from tournaments.models import Tournament
from tournaments.services import audit, drawing, locking

# Later than this, as after the site was down, its players have given up and would only forfeit.
LATEST = timedelta(minutes=30)


def due() -> QuerySet[Tournament]:
    """The events whose time has come, and that have not tried yet."""
    timed = Tournament.objects.filter(auto_start=True, starts_at__lte=timezone.now())
    return timed.exclude(start_tried_for=F("starts_at"))


def start(tournament_id: int) -> None:
    """Publishes round 1, or the director's draft of it. If it cannot, it tells the directors why."""
    try:
        with locking.holding_after(tournament_id, _first_round) as (locked, worked_out):
            if not due().filter(pk=locked.pk).exists():
                return
            locked.start_tried_for = locked.starts_at
            locked.start_failure = ""
            # One that a director has started is marked too, so that taking round 1 back does not set it off.
            if locked.status == Tournament.Status.REGISTRATION:
                audit.note(locked, None, "self_started")
                drawn = (
                    drawing.save_draft(locked, worked_out, None) if worked_out else locked.drawn_rounds.get()
                )
                drawing.publish_round(locked, drawn, None)
            locking.save(locked)
    except OUTAGES:
        raise
    except Exception as error:
        if due().filter(pk=tournament_id).exists():
            give_up(tournament_id, drawing.reason_for(error))


def _first_round(tournament: Tournament) -> drawing.NextRound | None:
    """None if there is nothing to draw."""
    if tournament.status != Tournament.Status.REGISTRATION or tournament.starts_at is None:
        return None
    if timezone.now() > tournament.starts_at + LATEST:
        raise Conflict(_("Its time had passed by more than half an hour."))
    return None if tournament.drawn_rounds.exists() else drawing.work_out(tournament)


@transaction.atomic
def give_up(tournament_id: int, reason: str) -> None:
    """Notes why an event did not start, on its pages and in its log. It does not try again for that time."""
    tournament = due().select_for_update().filter(pk=tournament_id).first()
    if tournament:
        tournament.start_tried_for = tournament.starts_at
        tournament.start_failure = reason
        audit.note(tournament, None, "not_started", reason=reason)
        locking.save(tournament)
