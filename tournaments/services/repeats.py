"""Running an event again: once, or every week or month by the club's own clock."""

from copy import deepcopy
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from dateutil import rrule  # type: ignore[import-untyped, unused-ignore]
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import Conflict, Refusal
from tournaments import limits
from tournaments.models import Repeat, Tournament
from tournaments.services import audit, events, locking, stages

Every = Repeat.Every

# An event's settings. The seed is not among them, or every night would have the same draws.
COPIED = (
    *("name", "format", "options", "venue", "rules", "tiebreaks", "capacity", "registration_open"),
    *("round_minutes", "no_show_minutes", "turn_seconds", "bot_pace", "auto_advance", "auto_start"),
    *("place", "description", "first_table", "series_matches", "open_sources"),
)
# A club that has stopped meeting is not given empty nights for ever.
MOST_UNPLAYED = 8
REPEATS_A_CHORE = 50
LAST = -1
MONTHLY_WORDS = {
    1: gettext_lazy("The first %(weekday)s of each month"),
    2: gettext_lazy("The second %(weekday)s of each month"),
    3: gettext_lazy("The third %(weekday)s of each month"),
    4: gettext_lazy("The fourth %(weekday)s of each month"),
    LAST: gettext_lazy("The last %(weekday)s of each month"),
}


def _settings_of(tournament: Tournament) -> dict[str, Any]:
    return {name: deepcopy(getattr(tournament, name)) for name in COPIED}


def copy_event(
    user: Viewer, tournament: Tournament, starts_at: datetime | None = None, name: str | None = None
) -> Tournament:
    """A new event with the same settings, and no entries or results."""
    if tournament.is_hidden:
        raise Conflict(_("A moderator has hidden this event, so it cannot be run again."), code="hidden")
    settings = _settings_of(tournament)
    settings |= settings.pop("options")
    settings["name"] = name or tournament.name
    return events.create_tournament(user, tournament.club, starts_at=starts_at, **settings)


@transaction.atomic
def run_again(user: Viewer, tournament: Tournament, starts_at: datetime, name: str, every: str) -> Tournament:
    """Copies an event, and with `every` repeats the copy. A night that is set up already is not made twice."""
    require_director(user, tournament.club)
    locked = locking.read(tournament.pk, lock=True)
    same = locked.club.tournaments.filter(name=name, starts_at=starts_at).first()
    night = same or copy_event(user, locked, starts_at, name)
    if every:
        if locked.repeat_id and locked.repeat_id != night.repeat_id:
            raise Conflict(_("This night repeats already. Stop that first."))
        start_repeat(user, night, every)
    return night


def _week_in_month(repeat: Repeat) -> int:
    """Which of a month's Tuesdays, say. Few months have a fifth, so that stands for the last."""
    week = (repeat.first_day.day - 1) // 7 + 1
    return LAST if repeat.every == Every.MONTH_END or week not in MONTHLY_WORDS else week


def in_words(repeat: Repeat) -> str:
    """When its nights are, as a club would say it."""
    if repeat.every == Every.WEEK:
        words = _("Every %(weekday)s")
    elif repeat.every == Every.FORTNIGHT:
        words = _("Every other %(weekday)s")
    else:
        words = str(MONTHLY_WORDS[_week_in_month(repeat)])
    return words % {"weekday": date_format(repeat.first_day, "l")}


def next_start(repeat: Repeat, after: datetime) -> datetime:
    """Its first night that is later than both `after` and the last one made, at the same time on the club's clock."""
    first = datetime.combine(repeat.first_day, repeat.time, repeat.club.zone)
    if repeat.every in (Every.WEEK, Every.FORTNIGHT):
        starts = rrule.rrule(rrule.WEEKLY, first, interval=1 if repeat.every == Every.WEEK else 2)
    else:
        weekday = rrule.weekday(first.weekday(), _week_in_month(repeat))
        starts = rrule.rrule(rrule.MONTHLY, first, byweekday=weekday)
    made_until = datetime.combine(repeat.last_day, time.max, repeat.club.zone)
    return next(starts.xafter(max(after, made_until))).astimezone(UTC)


def _is_last_of_its_kind(day: date) -> bool:
    return (day + timedelta(days=7)).month != day.month


@transaction.atomic
def start_repeat(user: Viewer, tournament: Tournament, every: str) -> Repeat:
    """Makes an event come round on its own weekday and time. If it does already, this changes how often."""
    require_director(user, tournament.club)
    locked = locking.read(tournament.pk, lock=True)
    if locked.starts_at is None:
        raise Refusal(_("Give the event a starting time first, so that its nights can follow from it."))
    local = locked.starts_at.astimezone(locked.club.zone)
    if every == Every.MONTH_END and not _is_last_of_its_kind(local.date()):
        message = _("%(day)s is not the last %(weekday)s of its month.")
        raise Refusal(message % {"day": date_format(local), "weekday": date_format(local, "l")})
    repeat = locked.repeat or Repeat(club=locked.club, last_day=local.date())
    if not repeat.pk and locked.club.repeats.count() >= limits.REPEATS:
        raise Refusal(_("A club has at most %(most)d repeating nights.") % {"most": limits.REPEATS})
    repeat.every = every
    repeat.first_day = local.date()
    repeat.time = local.time()
    repeat.save(update_fields=["every", "first_day", "time"] if repeat.pk else None)
    locked.repeat = repeat
    locked.save(update_fields=["repeat"])
    _make_next(repeat.pk)
    return repeat


@transaction.atomic
def stop_repeat(user: Viewer, tournament: Tournament) -> None:
    """Makes no more nights. Those that are made stay."""
    require_director(user, tournament.club)
    for repeat in Repeat.objects.select_for_update().filter(pk=tournament.repeat_id or 0):
        repeat.delete()


def _due() -> QuerySet[Repeat]:
    coming = Tournament.objects.filter(
        repeat=OuterRef("pk"), starts_at__gt=timezone.now(), status=Tournament.Status.REGISTRATION
    )
    return Repeat.objects.filter(~Exists(coming))


def make_due_nights() -> None:
    """Gives a night to each repeat that has none to come."""
    for repeat_id in _due().values_list("pk", flat=True)[:REPEATS_A_CHORE]:
        _make_next(repeat_id)


@transaction.atomic
def _make_next(repeat_id: int) -> None:
    repeat = Repeat.objects.select_for_update().filter(pk=repeat_id).first()
    # Asked again with the lock held, since another process may just have made it.
    if repeat is None or not _due().filter(pk=repeat_id).exists():
        return
    recent = list(repeat.nights.order_by("-pk")[:MOST_UNPLAYED])
    unplayed = sum(night.status == Tournament.Status.REGISTRATION for night in recent)
    starts_at = next_start(repeat, timezone.now())
    if not recent or recent[0].is_hidden or unplayed == MOST_UNPLAYED or starts_at.year not in limits.YEARS:
        repeat.delete()
        return
    repeat.last_day = starts_at.astimezone(repeat.club.zone).date()
    repeat.save(update_fields=["last_day"])
    # A director may have set that night up by hand.
    if repeat.club.tournaments.filter(name=recent[0].name, played_on=repeat.last_day).update(repeat=repeat):
        return
    night = Tournament.objects.create(
        club=repeat.club, repeat=repeat, starts_at=starts_at, **_settings_of(recent[0])
    )
    stages.lay_out(night)
    audit.note(night, None, "created")
