"""A club's seasons, and what each event gave each person towards them."""

import uuid
from datetime import date, timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from tournaments import limits
from tournaments.models.entry import Entry
from tournaments.models.person import Person
from tournaments.models.tournament import Tournament, between


class Season(models.Model):
    """A table over many events. One that is not stored stands for a club's year: see `of_year`."""

    class Scoring(models.TextChoices):
        MATCH_POINTS = "match_points", _("By match: 1 for a win, and a half for a draw")
        PLACING = "placing", _("By placing in each event")

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=limits.SEASON_NAME)
    start = models.DateField(_("first day"))
    end = models.DateField(_("last day"))
    scoring = models.CharField(_("points"), max_length=12, choices=Scoring, default=Scoring.MATCH_POINTS)
    # For first place, second, and so on. Later places get nothing.
    placing_points = models.JSONField(_("points for each place"), default=list, blank=True)
    best = models.PositiveSmallIntegerField(
        _("nights that count"),
        null=True,
        blank=True,
        validators=between(1, limits.BEST_NIGHTS),
        help_text=_("With 8, each person's best 8 count, and the rest are dropped. Left empty, all count."),
    )
    byes_count = models.BooleanField(_("a bye or a win by forfeit scores as a win"), default=False)
    venue = models.CharField(_("count events"), max_length=10, choices=Tournament.Venue, blank=True)
    named = models.CharField(
        _("only events whose name has"),
        max_length=limits.TOURNAMENT_NAME,
        blank=True,
        help_text=_("Such as “Tuesday”. Left empty, any name will do."),
    )
    left_out = models.ManyToManyField(Tournament, blank=True, related_name="+")

    class Meta:
        ordering = ["-start", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Its table."""
        return f"/seasons/{self.pk}/" if self.pk else f"/clubs/{self.club_id}/season/?year={self.start.year}"

    @classmethod
    def of_year(cls, club: Club, year: int) -> "Season":
        """The season that a club has without defining any: every event of the year that starts in `year`."""
        start = date(year, club.season_start, 1)
        end = start.replace(year=year + 1) - timedelta(days=1)
        name = str(year) if end.year == year else f"{year}–{end:%y}"
        return cls(club=club, name=name, start=start, end=end)

    @property
    def by_placing(self) -> bool:
        """Whether an event's places give its points, rather than its matches."""
        return self.scoring == self.Scoring.PLACING

    def eligible_events(self) -> models.QuerySet[Tournament]:
        """The events that its dates and rules take in, even those that are left out by hand."""
        wanted = Q(club=self.club_id, played_on__range=(self.start, self.end))
        if self.venue:
            wanted &= Q(venue=self.venue)
        else:
            # What people's bots win is not their own play.
            wanted &= ~Q(venue=Tournament.Venue.BOTS)
        if self.named:
            wanted &= Q(name__icontains=self.named)
        return Tournament.objects.filter(wanted)

    def events(self) -> models.QuerySet[Tournament]:
        """The events that count, played or not."""
        events = self.eligible_events()
        return events.exclude(pk__in=self.left_out.values("pk")) if self.pk else events


class EventScore(models.Model):
    """What one person did in one event. `services.event_scores` works it out again whenever the event changes."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="scores", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="event_scores")
    # Null until the event is finished.
    place = models.PositiveIntegerField(null=True)
    # From matches that were played. Null for the disqualified, who score nothing by any rule.
    points = models.FloatField(null=True, default=0)
    # Byes, and wins by forfeit.
    byes = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    # Their opponents' totals less their own.
    margin = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "person"], name="one_score_an_event")]

    def __str__(self) -> str:
        return f"{self.person} in {self.tournament}"


class ScoreStamp(models.Model):
    """Changes whenever a club's event scores do. Cached season tables are filed under it."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="+")
    value = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return str(self.value)


class PastTotal(models.Model):
    """An entry's total for a night that was imported without its matches."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="past_total")
    total = models.FloatField()
    # Otherwise it is points won, which count as match points do.
    low_wins = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.entry}: {self.total:g}"
