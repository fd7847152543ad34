"""Making a tournament, its settings, its timer, and ending it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Club
from accounts.services.access import require_director
from accounts.services.names import refuse_removed
from accounts.viewers import Viewer
from core.languages import in_english
from core.ratelimit import spend
from core.refusals import Conflict, Refusal
from core.text import clean_name, shortened, tidy
from tournaments import limits
from tournaments.formats import FORMATS, all_settings, format_choices
from tournaments.formats.settings import ROUNDS, Choice
from tournaments.models import Entry, Pairing, Tournament
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.services import audit, drawing, locking, outcomes, stages
from tournaments.services.change import directing
from tournaments.services.entries import admit_from_waiting_list, forfeit_open_matches
from tournaments.venues import rules_of

FIXED_BY_PLAY = ("format", "venue", "rules", "seed", "series_matches")
# These only tell people about the event, so a change to them keeps a drafted round.
ONLY_WORDS = ("name", "place", "description")
# What the log calls each thing that is done to the timer.
TIMER_LINES = {
    "start": "timer_started",
    "pause": "timer_paused",
    "move": "timer_moved",
    "clear": "timer_cleared",
}


def _check(tournament: Tournament) -> None:
    tournament.name = clean_name(tournament.name, limits.TOURNAMENT_NAME)
    tournament.place = tidy(tournament.place)
    tournament.description = "\n".join(map(tidy, tournament.description.splitlines()))
    if tournament.starts_at and tournament.starts_at.year not in limits.YEARS:
        raise Refusal(_("An event's start must be between the years 2000 and 2199."))
    if objection := tournament.venue_rules.objection(tournament.format_class):
        raise Refusal(objection)
    if not tournament.venue_rules.takes_bots and (tournament.series_matches or tournament.open_sources):
        raise Refusal(_("Only a bot competition has series, or sources to read."))
    if tournament.format_class.drop_in and not tournament.is_online:
        raise Refusal(_("This format is played online, since bots fill in."))
    if tournament.auto_start and tournament.is_in_person:
        raise Refusal(_("Only an online event can start by itself."))
    for name, setting in all_settings().items():
        if not (tournament.format_class.takes(setting) or setting.always_kept):
            value = tournament.options.pop(name, setting.default)
            if setting.refusal and value != setting.default:
                raise Refusal(setting.refusal)
    contradiction = tournament.format_class.contradiction(tournament.format_settings)
    if contradiction:
        raise Refusal(contradiction)
    if tournament.venue_rules.takes_bots and tournament.status == Tournament.Status.REGISTRATION:
        tournament.wake_at = tournament.starts_at  # so that open pages show that the deadline has passed
    tournament.tiebreaks = list(dict.fromkeys(tournament.tiebreaks))


@transaction.atomic
def create_tournament(user: Viewer, club: Club, **settings: Any) -> Tournament:
    """Makes an event. `settings` are its own fields and its format's settings, by name."""
    require_director(user, club)
    spend(f"tournament:{user.pk}", limits.TOURNAMENTS_AN_HOUR, 3600)
    options = {name: settings.pop(name) for name in all_settings() if name in settings}
    presets = {**FORMATS[settings["format"]].presets, **rules_of(settings.get("venue")).presets}
    tournament = Tournament(club=club, options=options, **{**presets, **settings})
    _check(tournament)
    tournament.save()
    stages.lay_out(tournament)
    audit.note(tournament, user, "created")
    return tournament


def fixed_settings(tournament: Tournament) -> set[str]:
    """The names of the settings that play has fixed."""
    if tournament.status == Tournament.Status.REGISTRATION:
        return set()
    all_fixed = tournament.in_bracket
    declared = [name for name, setting in all_settings().items() if all_fixed or not setting.changes_in_play]
    return {*FIXED_BY_PLAY, *declared}


def change_settings(user: Viewer, tournament: Tournament, **settings: Any) -> Tournament:
    """Changes any of the settings that `create_tournament` takes, and logs each change."""
    with directing(user, tournament) as locked:
        kind = _kind_of_entries(locked)
        fixed = fixed_settings(locked)
        for name, value in settings.items():
            _change(locked, user, name, value, name in fixed)
        if _kind_of_entries(locked) != kind and locked.entries.exists():
            raise Conflict(_("The entries so far do not suit that format or venue. Remove them first."))
        _check(locked)
        stages.lay_out(locked)
        admit_from_waiting_list(locked)
    return locked


def _kind_of_entries(tournament: Tournament) -> tuple[int, bool, str]:
    return tournament.players_per_entry, tournament.format_class.drop_in, tournament.venue


def _change(tournament: Tournament, user: Viewer, name: str, value: Any, is_fixed: bool) -> None:
    declared = all_settings().get(name)
    before = tournament.format_settings[name] if declared else getattr(tournament, name)
    # A browser ends each line of a text with CR LF.
    if value == before or (name == "description" and value.splitlines() == before.splitlines()):
        return
    label = declared.label if declared else Tournament._meta.get_field(name).verbose_name  # type: ignore[union-attr]
    if tournament.is_hidden and name in ("name", "place", "description"):
        raise Conflict(
            _("A moderator has hidden this event, so “%(setting)s” cannot change.") % {"setting": label},
            code="hidden",
        )
    if name == "name":
        refuse_removed("tournament", value, subject_id=tournament.pk)
    if is_fixed:
        raise Conflict(_("“%(setting)s” cannot change once play has begun.") % {"setting": label})
    if declared is ROUNDS and value and value < drawing.latest_round(tournament):
        raise Conflict(_("More rounds than that have been drawn already."))
    if declared:
        tournament.options[name] = value
    else:
        setattr(tournament, name, value)
    with in_english():
        details = {"setting": str(label), "before": _worded(name, before), "after": _worded(name, value)}
    audit.note(tournament, user, "changed", **details)
    if name not in ONLY_WORDS:
        drawing.drop_draft(tournament)


def _worded(name: str, value: Any) -> str:
    """A setting's value as it reads in the log."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if name == "tiebreaks":
        return ", ".join(str(TIEBREAKS[key].label) for key in value) or "—"
    declared = all_settings().get(name)
    if isinstance(declared, Choice):
        return str(dict(declared.choices())[value])
    if name in ("format", "venue"):
        return str(dict([*format_choices(), *Tournament.Venue.choices])[value])
    return shortened(str(value or "—"), limits.REASON_LENGTH)


def try_again(user: Viewer, tournament: Tournament) -> None:
    """Asks an event that could not go on by itself to have another go."""
    with directing(user, tournament):
        pass


def end_early(user: Viewer, tournament: Tournament) -> None:
    """The standings stand as they are, and matches under way are not counted."""
    with directing(user, tournament) as locked:
        if locked.status != Tournament.Status.RUNNING:
            raise Conflict(_("This tournament is not under way."))
        if locked.pairings.filter(status__in=[Pairing.Status.REPORTED, Pairing.Status.DISPUTED]).exists():
            raise Conflict(_("Players have sent in a result. Accept or clear it first."))
        drawing.drop_draft(locked)
        cut_short = drawing.unsettled(locked).exclude(status=Pairing.Status.SCORING)
        outcomes.close_tables(cut_short)
        cut_short.update(status=Pairing.Status.SKIPPED, series=None, version=F("version") + 1)
        locked.ended_early = True
        audit.note(locked, user, "ended_early")


def resume(user: Viewer, tournament: Tournament) -> None:
    """Undoes an early end. Online, a match that it cut short starts again."""
    with directing(user, tournament) as locked:
        if not locked.ended_early:
            raise Conflict(_("This tournament was not ended early."))
        # Bracket matches that nobody is coming to are skipped too, but those have been decided.
        cut_short = locked.pairings.filter(status=Pairing.Status.SKIPPED, advancing=None)
        afresh = {"table": None, "version": F("version") + 1}
        cut_short.filter(table_number=None).update(status=Pairing.Status.WAITING, **afresh)
        cut_short.update(status=Pairing.Status.READY, **afresh)
        locked.ended_early = False
        for entry in locked.entries.filter(status__in=Entry.GONE):
            forfeit_open_matches(locked, entry, None)


def delete_tournament(user: Viewer, tournament: Tournament) -> None:
    """Deletes an event, and ends play at its tables."""
    require_director(user, tournament.club)
    with transaction.atomic():
        # Its tables are locked after it, as everywhere.
        locking.read(tournament.pk, lock=True).delete()


def set_timer(user: Viewer, tournament: Tournament, action: str, minutes: int | None = None) -> Tournament:
    """`action` is start (or go on), pause, move (by `minutes`) or clear."""
    require_director(user, tournament.club)
    if tournament.format_class.drop_in:
        raise Conflict(_("This event's timer follows its setting “minutes”. Change that instead."))
    with locking.holding(tournament.pk, advances=False) as locked:
        left = locked.timer_seconds_left
        running = locked.timer_ends_at is not None
        if action == "start":
            left = 60 * minutes if minutes else left or 60 * (locked.round_minutes or 0)
            running = True
            if left <= 0:
                raise Refusal(_("Say how many minutes the round has."))
        elif action == "move" and left is not None:
            left = min(max(left + 60 * (minutes or 0), 0), 60 * limits.MINUTES)
        else:
            left = left if action == "pause" else None
            running = False
        locked.timer_ends_at = timezone.now() + timedelta(seconds=left or 0) if running else None
        locked.timer_paused_seconds = None if running else left
        audit.note(locked, user, TIMER_LINES[action], minutes=minutes)
    return locked
