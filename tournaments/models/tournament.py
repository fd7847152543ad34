import math
import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits


def new_seed() -> int:
    return secrets.randbelow(limits.SEED)


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Tournament(models.Model):
    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        SINGLE_ELIMINATION = "single_elimination", _("Single elimination")
        DOUBLE_ELIMINATION = "double_elimination", _("Double elimination")
        MIXER = "mixer", _("Mixer")

    class Knockout(models.TextChoices):
        SINGLE_ELIMINATION = "single_elimination", _("Single elimination")
        DOUBLE_ELIMINATION = "double_elimination", _("Double elimination")

    class Venue(models.TextChoices):
        IN_PERSON = "in_person", _("In person")
        ONLINE = "online", _("Online")

    class Status(models.TextChoices):
        REGISTRATION = "registration", _("Taking entries")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=limits.TOURNAMENT_NAME)
    format = models.CharField(_("format"), max_length=20, choices=Format)
    venue = models.CharField(_("venue"), max_length=10, choices=Venue, default=Venue.IN_PERSON)
    rounds = models.PositiveIntegerField(
        _("rounds"),
        null=True,
        blank=True,
        validators=between(1, limits.ROUNDS),
        help_text=_("For a Swiss or a mixer. Left empty, it follows from the number of entries."),
    )
    rules = models.JSONField(_("house rules"), default=dict, blank=True)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list, blank=True)
    cut = models.PositiveIntegerField(
        _("cut"),
        null=True,
        blank=True,
        validators=between(2, limits.ENTRIES),
        help_text=_("How many go on to a knockout after a Swiss or a round robin."),
    )
    cut_format = models.CharField(
        _("knockout after the cut"), max_length=20, choices=Knockout, default=Knockout.SINGLE_ELIMINATION
    )
    third_place = models.BooleanField(_("third-place match"), default=False)
    capacity = models.PositiveIntegerField(
        _("capacity"),
        null=True,
        blank=True,
        validators=between(2, limits.ENTRIES),
        help_text=_("Those who register once it is full join a waiting list."),
    )
    registration_open = models.BooleanField(_("players may register themselves"), default=False)
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    round_minutes = models.PositiveIntegerField(
        _("minutes a round"),
        null=True,
        blank=True,
        validators=between(1, limits.MINUTES),
        help_text=_("The round timer starts from this when a round is published."),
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
    auto_advance = models.BooleanField(
        _("draw each round as soon as the last one ends"),
        default=False,
        help_text=_("An event of bots alone always does."),
    )
    seed = models.PositiveIntegerField(_("random seed"), default=new_seed, validators=between(0, limits.SEED))

    status = models.CharField(max_length=12, choices=Status, default=Status.REGISTRATION)
    # Entry ids, top seed first, with null for a bye; empty until a bracket is drawn.
    bracket_seeds = models.JSONField(default=list, blank=True)
    # What `rounds` came to, if it was left empty, for the field of round 1.
    usual_rounds = models.PositiveIntegerField(null=True, blank=True)
    ended_early = models.BooleanField(default=False)
    timer_ends_at = models.DateTimeField(null=True, blank=True)
    timer_paused_seconds = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def is_mixer(self) -> bool:
        return self.format == self.Format.MIXER

    @property
    def is_online(self) -> bool:
        return self.venue == self.Venue.ONLINE

    @property
    def is_knockout(self) -> bool:
        """True when the whole event is a bracket, with no rounds before it."""
        return self.format in self.Knockout.values

    @property
    def has_bracket(self) -> bool:
        return self.is_knockout or self.cut is not None

    @property
    def is_double_elimination(self) -> bool:
        return (self.format if self.is_knockout else self.cut_format) == self.Knockout.DOUBLE_ELIMINATION

    @property
    def players_per_entry(self) -> int:
        return 1 if self.is_mixer else 2

    @property
    def entries_per_table(self) -> int:
        return 4 // self.players_per_entry

    @property
    def contracts(self) -> list[int]:
        return list(self.rules.get("deals", range(1, 6)))

    @property
    def deal_count(self) -> int:
        return len(self.contracts)

    @property
    def timer_seconds_left(self) -> int | None:
        if self.timer_ends_at is None:
            return self.timer_paused_seconds
        return max(0, math.ceil((self.timer_ends_at - timezone.now()).total_seconds()))

    @property
    def url(self) -> str:
        return f"/tournaments/{self.pk}/"

    @property
    def topic(self) -> str:
        return f"tournament.{self.pk}"
