from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bots import limits
from bots.ladder.ratings import ANCHOR_RATING, UNKNOWN_MARGIN, is_provisional
from bots.models.bot import Version


class Season(models.Model):
    """Ratings start afresh each season. Its row is the ladder's one lock."""

    number = models.PositiveIntegerField(unique=True)
    name = models.CharField(max_length=limits.SEASON_NAME_LENGTH, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # How many matches the tallies hold, and how many of those the standings reflect.
    counted = models.PositiveIntegerField(default=0)
    fitted = models.PositiveIntegerField(default=0)
    finishers = models.ManyToManyField(Version, related_name="+")

    def __str__(self) -> str:
        return self.name or _("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("bots:season", args=[self.number]) if self.ended_at else reverse("bots:ladder")

    @classmethod
    def current(cls) -> "Season":
        return cls.objects.order_by("-number").first() or cls.objects.get_or_create(number=1)[0]

    @classmethod
    def lock_current(cls) -> "Season":
        while True:
            season = cls.objects.select_for_update().get(pk=cls.current().pk)
            # It may have been ended by the transaction that we waited for.
            if season.ended_at is None:
                return season


class Record(models.Model):
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    forfeits = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return self.wins + self.draws / 2

    @property
    def percent(self) -> float:
        return 100 * self.score / self.matches if self.matches else 0


class Tally(Record):
    """One version's rated results against one opponent: all that a rating is made from."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="tallies")
    version = models.ForeignKey(Version, models.CASCADE, related_name="tallies")
    opponent = models.ForeignKey(Version, models.CASCADE, related_name="+")
    # By contract number: [deals, deals with the lower score, own points, opponents' points].
    contracts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "version", "opponent"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.version_id} against {self.opponent_id}"


class Standing(Record):
    """What the latest fit says of a version."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings")
    version = models.ForeignKey(Version, models.CASCADE, related_name="standings")
    rating = models.FloatField(default=ANCHOR_RATING)
    margin = models.FloatField(default=round(UNKNOWN_MARGIN, 1))
    # Its matches at its last RatingPoint.
    charted = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "version"], name="one_standing")]

    def __str__(self) -> str:
        return f"{self.rating:.0f} ± {self.margin:.0f}"

    @property
    def low(self) -> float:
        return round(self.rating - self.margin, 1)

    @property
    def high(self) -> float:
        return round(self.rating + self.margin, 1)

    @property
    def provisional(self) -> bool:
        return is_provisional(self.matches, self.margin)


class RatingPoint(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField()
    rating = models.FloatField()
    margin = models.FloatField()

    def __str__(self) -> str:
        return f"{self.rating:.0f} after {self.matches}"
