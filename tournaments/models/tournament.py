import math
import secrets
from datetime import datetime
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _

from core.stored_text import retold
from tournaments import limits
from tournaments.formats import FORMATS, all_settings, format_choices
from tournaments.formats.base import Format, StagePlan
from tournaments.venues import VenueRules, rules_of

USUAL_SERIES_MATCHES = 10


def new_seed() -> int:
    """A random seed for an event's draws."""
    return secrets.randbelow(limits.SEED)


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    """Validators for a number with these bounds."""
    return [MinValueValidator(low), MaxValueValidator(high)]


class Tournament(models.Model):
    """An event. Its format and that format's settings decide which stages it has."""

    class Venue(models.TextChoices):
        IN_PERSON = "in_person", _("In person")
        ONLINE = "online", _("Online")
        BOTS = "bots", _("Bot competition")

    class Status(models.TextChoices):
        REGISTRATION = "registration", _("Taking entries")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=limits.TOURNAMENT_NAME)
    format = models.CharField(_("format"), max_length=20, choices=format_choices)
    # The settings that formats declare, by name. Read them through `format_settings`.
    options = models.JSONField(default=dict, blank=True)
    venue = models.CharField(_("venue"), max_length=10, choices=Venue, default=Venue.IN_PERSON)
    rules = models.JSONField(_("house rules"), default=dict, blank=True)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list, blank=True)
    capacity = models.PositiveIntegerField(
        _("capacity"),
        null=True,
        blank=True,
        validators=between(2, limits.ENTRIES),
        help_text=_("Those who register once it is full join a waiting list."),
    )
    registration_open = models.BooleanField(_("players may register themselves"), default=False)
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    auto_start = models.BooleanField(
        _("start by itself at its time"),
        default=False,
        help_text=_("With those who have checked in. The desk says why, if it cannot."),
    )
    # The `starts_at` that it has tried to start at, so that it tries once, and why that failed, if it did.
    start_tried_for = models.DateTimeField(null=True, blank=True, editable=False)
    start_failure = models.CharField(max_length=limits.REASON_LENGTH, blank=True, editable=False)
    # The club's local date of `starts_at`, or else of the first draw. `save` keeps it.
    played_on = models.DateField(null=True, blank=True, editable=False)
    repeat = models.ForeignKey(
        "Repeat", models.SET_NULL, null=True, blank=True, editable=False, related_name="nights"
    )
    # It came from a spreadsheet of past results.
    is_imported = models.BooleanField(default=False, editable=False)
    place = models.CharField(
        _("place"), max_length=limits.PLACE_LENGTH, blank=True, help_text=_("The hall, and its address.")
    )
    description = models.TextField(
        _("description"),
        max_length=limits.DESCRIPTION_LENGTH,
        blank=True,
        help_text=_("What to bring, the fee, whom to ask. Web and email addresses become links."),
    )
    round_minutes = models.PositiveIntegerField(
        _("minutes a round"),
        null=True,
        blank=True,
        validators=between(1, limits.MINUTES),
        help_text=_("The round timer starts from this when a round is published."),
    )
    first_table = models.PositiveIntegerField(
        _("first table's number"),
        null=True,
        blank=True,
        validators=between(1, limits.TABLE_NUMBER),
        help_text=_("For an event that shares its hall. Left empty, tables are numbered from 1."),
    )
    no_show_minutes = models.PositiveIntegerField(
        _("minutes before a no-show forfeits"), default=10, validators=between(1, limits.MINUTES)
    )
    turn_seconds = models.PositiveIntegerField(
        _("seconds a turn"),
        null=True,
        blank=True,
        validators=between(10, limits.TURN_SECONDS),
        help_text=_("The clock at online tables. Left empty, there is none."),
    )
    bot_pace = models.FloatField(
        _("pause between moves when only bots play"),
        default=0,
        validators=between(0, limits.BOT_PACE_SECONDS),
        help_text=_("In seconds, so that spectators can follow."),
    )
    series_matches = models.PositiveIntegerField(
        _("matches in each series"),
        null=True,
        blank=True,
        validators=between(1, limits.SERIES_MATCHES),
        help_text=_(
            "Left empty, 10. Each set of decks is played twice, from either side, so an even number is fairest."
        ),
    )
    open_sources = models.BooleanField(
        _("directors may read the bots' sources"),
        default=False,
        db_default=False,
        help_text=_(
            "Entrants are told before they send a bot. It holds only for bots sent while it is ticked."
        ),
    )
    auto_advance = models.BooleanField(
        _("draw each round as soon as the last one ends"),
        default=False,
        help_text=_("An event of bots alone always does."),
    )
    seed = models.PositiveIntegerField(_("random seed"), default=new_seed, validators=between(0, limits.SEED))

    status = models.CharField(max_length=12, choices=Status, default=Status.REGISTRATION)
    # Counts changes, so that a draw worked out without the lock can tell whether it still holds.
    revision = models.PositiveIntegerField(default=0)
    # The revision that the club's ratings have counted.
    rated_revision = models.IntegerField(default=-1)
    # The revision that its `scores` are of.
    scored_revision = models.IntegerField(default=-1)
    # A change has been committed, and what follows from it has not been worked out yet.
    advance_due = models.BooleanField(default=False)
    # When a stage that ends by the clock is next to be looked at.
    wake_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # Why the event could not go on by itself, for its directors. Empty while all is well.
    trouble = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    # By a moderator. Only its club's members can then open it.
    is_hidden = models.BooleanField(default=False, db_default=False, editable=False)
    ended_early = models.BooleanField(default=False)
    # A director has paused all its online tables, so any that opens starts paused.
    tables_paused = models.BooleanField(default=False)
    # The round for which the timer last started by itself.
    timer_round = models.PositiveIntegerField(default=0)
    timer_ends_at = models.DateTimeField(null=True, blank=True)
    timer_paused_seconds = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["club", "played_on"], name="events_by_day"),
            models.Index(fields=["club", "status", "played_on"], name="events_by_status"),
            models.Index(
                fields=["club", "played_on"],
                condition=models.Q(scored_revision__lt=models.F("revision")),
                name="events_to_score",
            ),
            models.Index(
                fields=["club"],
                condition=models.Q(rated_revision__lt=models.F("revision")),
                name="events_to_rate",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Keeps `played_on` in step with the start and the first draw."""
        if kwargs.get("update_fields") is None:
            moment = self.starts_at or self._first_draw()
            self.played_on = moment.astimezone(self.club.zone).date() if moment else None
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return self.url

    def _first_draw(self) -> datetime | None:
        if self.status == self.Status.REGISTRATION or self.pk is None:
            return None
        return self.drawn_rounds.values_list("published_at", flat=True).first()

    @property
    def format_class(self) -> type[Format]:
        """The format that the director chose, which is that of its first stage."""
        return FORMATS[self.format]

    @property
    def format_settings(self) -> dict[str, Any]:
        """The value of every setting that any format declares."""
        return {name: self.options.get(name, setting.default) for name, setting in all_settings().items()}

    @property
    def stage_plans(self) -> list[StagePlan]:
        """The stages that its settings call for."""
        return self.format_class.stages(self.format_settings)

    @property
    def usual_rounds(self) -> int | None:
        """What the setting `rounds` came to, if it was left empty, for the field of round 1."""
        return next((stage.usual_rounds for stage in self.stages.all()), None)

    @property
    def has_bracket(self) -> bool:
        """Whether any of its stages is a knockout."""
        return any(plan.format.has_bracket for plan in self.stage_plans)

    @property
    def in_bracket(self) -> bool:
        """True once a bracket has been published."""
        if not self.has_bracket:
            return False
        return any(stage.started_at and stage.format_class.has_bracket for stage in self.stages.all())

    @property
    def is_online(self) -> bool:
        """Whether it is played at the site's own tables."""
        return self.venue == self.Venue.ONLINE

    @property
    def is_in_person(self) -> bool:
        """Whether it is played with real cards. Anywhere else, each player needs an account."""
        return self.venue == self.Venue.IN_PERSON

    @property
    def venue_rules(self) -> VenueRules:
        """What follows from its venue."""
        return rules_of(self.venue)

    @property
    def series_length(self) -> int:
        """In a competition, how many matches each pairing plays."""
        return self.series_matches or USUAL_SERIES_MATCHES

    @property
    def tiebreaks_in_use(self) -> list[str]:
        """The director's choice, or else the usual ones for its format and venue."""
        return self.format_class.tiebreaks(
            self.tiebreaks or self.venue_rules.usual_tiebreaks(self.format_class)
        )

    @property
    def starts_itself(self) -> bool:
        """Whether it is still to start by itself, at `starts_at`."""
        is_set = self.auto_start and self.starts_at is not None and self.starts_at != self.start_tried_for
        return is_set and self.status == self.Status.REGISTRATION

    @property
    def failure_to_start(self) -> str:
        """Why it did not start by itself, until it is started or given another time."""
        is_current = self.status == self.Status.REGISTRATION and self.starts_at == self.start_tried_for
        return retold(self.start_failure) if is_current else ""

    @property
    def takes_drop_ins(self) -> bool:
        """Where people drop in: whether any more tables are to open."""
        return self.status != self.Status.FINISHED and self.timer_seconds_left != 0 and not self.ended_early

    @property
    def players_per_entry(self) -> int:
        """Two, or one where people enter alone."""
        return self.venue_rules.players_per_entry(self.format_class)

    @property
    def entries_per_table(self) -> int:
        """How many entries fill a table's four seats."""
        return 4 // self.format_class.players_per_entry

    @property
    def contracts(self) -> list[int]:
        """The contract of each deal of a match, by number."""
        return list(self.rules.get("deals", range(1, 6)))

    @property
    def deal_count(self) -> int:
        """The deals in a match, without any to break a tie."""
        return len(self.contracts)

    @property
    def timer_seconds_left(self) -> int | None:
        """What the round timer shows, or None if it is not set."""
        if self.timer_ends_at is None:
            return self.timer_paused_seconds
        return max(0, math.ceil((self.timer_ends_at - timezone.now()).total_seconds()))

    @property
    def summary(self) -> str:
        """Its club, time, place and description in one line, for the preview of a link."""
        local = self.starts_at.astimezone(self.club.zone) if self.starts_at else None
        start = formats.date_format(local, "DATETIME_FORMAT") if local else ""
        parts = [self.club.name, start, self.place, " ".join(self.description.split())]
        return " · ".join(filter(None, parts))

    @property
    def url(self) -> str:
        """The address of its first page. Its jobs take turns with other events' under this name too."""
        return f"/tournaments/{self.pk}/"

    @property
    def topic(self) -> str:
        """What its pages follow, to hear of changes."""
        return f"tournament.{self.pk}"
