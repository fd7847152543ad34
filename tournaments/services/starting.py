"""Online events and competitions that start by themselves. Each tries once for the time that it is set to."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.limits import EMAILS_PER_RECIPIENT_PER_HOUR
from accounts.models import Membership
from core.direction import apart, names_apart, plain_line
from core.jobs import enqueue
from core.ratelimit import spend
from core.refusals import OUTAGES, Conflict, TooMany
from tournaments.models import Tournament
from tournaments.services import audit, deadline, drawing, locking

MAIL_DIRECTORS = "mail_failure_to_start"
# Later than this, as after the site was down, its players have given up and would only forfeit.
LATEST = timedelta(minutes=30)
# A bot that arrives on the stroke of a deadline takes a moment to store.
LAST_BOTS = timedelta(seconds=5)


def due() -> QuerySet[Tournament]:
    """The events whose time has come, and that have not tried yet. A competition waits for its bots' checks."""
    timed = Tournament.objects.filter(auto_start=True, starts_at__lte=timezone.now())
    timed = timed.exclude(venue=Tournament.Venue.BOTS, starts_at__gt=timezone.now() - LAST_BOTS)
    timed = timed.exclude(pk__in=deadline.unchecked().values("entry__tournament"))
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
    if tournament.is_online and timezone.now() > tournament.starts_at + LATEST:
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
        if settings.SENDS_EMAIL:
            key = f"{tournament.pk}.{tournament.revision}"
            enqueue(MAIL_DIRECTORS, key, {"tournament": tournament.pk}, account=tournament.url)


def mail_directors(tournament_id: int) -> None:
    """Tells those who have an address that an event did not start, since they may not be at its desk."""
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None or not tournament.failure_to_start:
        return
    directors = Membership.objects.filter(club=tournament.club_id, role=Membership.Role.DIRECTOR)
    users = [one.user for one in directors.exclude(user__email="").select_related("user")]
    # A couple may share one address.
    for address, language in {user.email: user.mail_language for user in users}.items():
        with suppress(TooMany), translation.override(language or settings.LANGUAGE_CODE):
            spend(f"email:{address.casefold()}", EMAILS_PER_RECIPIENT_PER_HOUR, 3600)
            _mail_failure(tournament, address)


def _mail_failure(tournament: Tournament, address: str) -> None:
    subject = _("%(event)s could not start by itself") % {"event": apart(tournament.name)}
    desk = f"{settings.PUBLIC_URL}{tournament.url}desk/" if settings.PUBLIC_URL else ""
    advice = _("Start it from its desk, or give it a new time.")
    body = f"{plain_line(names_apart(tournament.failure_to_start))}\n\n{advice}\n{desk}"
    send_mail(settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject, body, None, [address])
