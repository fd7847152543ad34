"""Series of matches between versions, and what the bots wrote in them."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots.models.bot import Version
from bots.models.ladder import LadderSeason


class Series(models.Model):
    """Some matches between two versions: rated if the matchmaker asked for them, and otherwise a challenge."""

    class Status(models.TextChoices):
        """How far it has got."""

        QUEUED = "queued", _("Waiting for a worker")
        PLAYING = "playing", _("Being played")
        FINISHED = "finished", _("Finished")
        STOPPED = "stopped", _("Stopped early")

    UNFINISHED = (Status.QUEUED, Status.PLAYING)

    first = models.ForeignKey(Version, models.CASCADE, related_name="+")
    second = models.ForeignKey(Version, models.CASCADE, related_name="+")
    rated = models.BooleanField()
    # It is played only while its worker has nothing else to do.
    spare = models.BooleanField(default=False, db_default=False)
    # The series whose decks it plays again, with the teams' seats swapped.
    mirrors = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    asked_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    length = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"series {self.pk}"

    def get_absolute_url(self) -> str:
        """Its page."""
        return reverse("bots:series", args=[self.pk])

    @property
    def opening_team(self) -> int:
        """The team that `first` is in the first match. Sides then alternate."""
        return int(self.mirrors is not None and self.mirrors.first_id == self.first_id)


class SeriesMatch(models.Model):
    """Which version was which team in a match. Ratings can be rebuilt from these rows and their matches."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="in_series")
    series = models.ForeignKey(Series, models.CASCADE, related_name="matches")
    team0 = models.ForeignKey(Version, models.CASCADE, related_name="+", db_index=False)
    team1 = models.ForeignKey(Version, models.CASCADE, related_name="+", db_index=False)
    # Set when it is rated, which happens once.
    season = models.ForeignKey(
        LadderSeason, models.CASCADE, null=True, related_name="matches", db_index=False
    )

    class Meta:
        verbose_name_plural = "series matches"
        indexes = [models.Index(fields=["team0", "-match"]), models.Index(fields=["team1", "-match"])]

    def __str__(self) -> str:
        return f"match {self.pk}"

    @property
    def teams(self) -> tuple[int, int]:
        """The ids of the versions, by team."""
        return self.team0_id, self.team1_id


class BotLog(models.Model):
    """What a version wrote in one match, and the full story of any fault. Only its owner reads it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="logs")
    match = models.ForeignKey("games.Match", models.CASCADE, null=True, related_name="+")
    # With no match, it is from a live table if this is set, and otherwise from the checking match.
    in_event = models.BooleanField(default=False)
    fault = models.TextField(blank=True)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"log {self.pk}"
