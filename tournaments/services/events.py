"""Making a tournament, its settings, its timer, and ending it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.services.access import require_director
from core.ratelimit import spend
from core.refusals import Conflict, Refusal
from core.text import clean_name
from tournaments import limits
from tournaments.models import Pairing, Tournament
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.services import audit, drawing, outcomes
from tournaments.services.change import directing
from tournaments.services.entries import admit_from_waiting_list

FIXED_BY_PLAY = ("format", "venue", "rules", "seed")
FIXED_BY_BRACKET = ("cut", "cut_format", "third_place", "rounds")


def _check(tournament: Tournament) -> None:
    tournament.name = clean_name(tournament.name, limits.TOURNAMENT_NAME)
    if tournament.starts_at and tournament.starts_at.year not in limits.YEARS:
        raise Refusal(_("An event's start must be between the years 2000 and 2199."))
    if tournament.cut and (tournament.is_knockout or tournament.is_mixer):
        raise Refusal(_("Only a Swiss or a round robin can have a cut."))
    if tournament.is_knockout or tournament.format == Tournament.Format.ROUND_ROBIN:
        tournament.rounds = None
    tournament.tiebreaks = list(dict.fromkeys(tournament.tiebreaks))


@transaction.atomic
def create_tournament(user: Any, club: Club, **settings: Any) -> Tournament:
    require_director(user, club)
    spend(f"tournament:{user.pk}", limits.TOURNAMENTS_AN_HOUR, 3600)
    tournament = Tournament(club=club, **settings)
    _check(tournament)
    tournament.save()
    audit.note(tournament, user, "created")
    return tournament


def _worded(setting: str, value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if setting == "tiebreaks":
        return ", ".join(str(TIEBREAKS[key].label) for key in value) or "—"
    return str(dict(Tournament.Format.choices + Tournament.Venue.choices).get(str(value), value) or "—")


def change_settings(user: Any, tournament: Tournament, **settings: Any) -> Tournament:
    with directing(user, tournament) as locked:
        kind = locked.is_mixer, locked.venue
        for name, value in settings.items():
            before = getattr(locked, name)
            if value == before:
                continue
            label = str(Tournament._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
            started = locked.status != Tournament.Status.REGISTRATION
            if (name in FIXED_BY_PLAY and started) or (name in FIXED_BY_BRACKET and locked.bracket_seeds):
                raise Conflict(_("“%(setting)s” cannot change once play has begun.") % {"setting": label})
            if name == "rounds" and (value or limits.ROUNDS) < drawing.latest_round(locked):
                raise Conflict(_("More rounds than that have been drawn already."))
            setattr(locked, name, value)
            audit.note(
                locked,
                user,
                "changed",
                setting=label,
                before=_worded(name, before),
                after=_worded(name, value),
            )
            drawing.drop_draft(locked)
        if (locked.is_mixer, locked.venue) != kind and locked.entries.exists():
            raise Conflict(_("The entries so far do not suit that format or venue. Remove them first."))
        _check(locked)
        admit_from_waiting_list(locked)
    return locked


def end_early(user: Any, tournament: Tournament) -> None:
    """The standings stand as they are, and matches under way are not counted."""
    with directing(user, tournament) as locked:
        if locked.status != Tournament.Status.RUNNING:
            raise Conflict(_("This tournament is not under way."))
        if locked.pairings.filter(status__in=[Pairing.Status.REPORTED, Pairing.Status.DISPUTED]).exists():
            raise Conflict(_("Players have sent in a result. Accept or clear it first."))
        drawing.drop_draft(locked)
        for pairing in drawing.unsettled(locked).exclude(status=Pairing.Status.SCORING):
            outcomes.close_table(pairing)
            pairing.status = Pairing.Status.SKIPPED
            outcomes.save(pairing)
        locked.ended_early = True
        audit.note(locked, user, "ended_early")


def resume(user: Any, tournament: Tournament) -> None:
    """Undoes an early end. Online, a match that it cut short starts again."""
    with directing(user, tournament) as locked:
        if not locked.ended_early:
            raise Conflict(_("This tournament was not ended early."))
        # Bracket matches that nobody is coming to are skipped too, but those have been decided.
        for pairing in locked.pairings.filter(status=Pairing.Status.SKIPPED, advancing=None):
            pairing.status = Pairing.Status.READY if pairing.table_number else Pairing.Status.WAITING
            pairing.table = None
            outcomes.save(pairing)
        locked.ended_early = False


def delete_tournament(user: Any, tournament: Tournament) -> None:
    require_director(user, tournament.club)
    tournament.delete()


def set_timer(user: Any, tournament: Tournament, action: str, minutes: int | None = None) -> Tournament:
    """`action` is start (or go on), pause, move (by `minutes`) or clear."""
    with directing(user, tournament) as locked:
        left, running = locked.timer_seconds_left, locked.timer_ends_at is not None
        if action == "start":
            left, running = 60 * minutes if minutes else left or 60 * (locked.round_minutes or 0), True
            if left <= 0:
                raise Refusal(_("Say how many minutes the round has."))
        elif action == "move" and left is not None:
            left = min(max(left + 60 * (minutes or 0), 0), 60 * limits.MINUTES)
        else:
            left, running = left if action == "pause" else None, False
        locked.timer_ends_at = timezone.now() + timedelta(seconds=left or 0) if running else None
        locked.timer_paused_seconds = None if running else left
        done = {"start": "started", "pause": "paused", "move": "moved", "clear": "cleared"}[action]
        audit.note(locked, user, f"timer_{done}", minutes=minutes)
    return locked
