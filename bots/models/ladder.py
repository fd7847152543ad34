"""The ladder's seasons, and each version's results and rating in one."""

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bots import limits
from bots.ladder.bradley_terry import ANCHOR_RATING, UNKNOWN_MARGIN, is_provisional
from bots.models.bot import Version


class LadderSeason(models.Model):
    """Ratings start afresh each season. Its row is the ladder's one lock."""

    number = models.PositiveIntegerField(unique=True)
    name = models.CharField(max_length=limits.SEASON_NAME_LENGTH, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # How many matches the tallies hold, and how many of those the standings reflect.
    counted = models.PositiveIntegerField(default=0)
    fitted = models.PositiveIntegerField(default=0)
    # Each bot's playing version when it ended, and those of them that were paused.
    finishers = models.ManyToManyField(Version, related_name="+")
    paused_finishers = models.ManyToManyField(Version, related_name="+")

    class Meta:
        db_table = "bots_season"

    def __str__(self) -> str:
        return self.name or _("Season %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        """Its archive, or the ladder itself while it lasts."""
        return reverse("bots:season", args=[self.number]) if self.ended_at else reverse("bots:ladder")

    def link_to(self, version: Version) -> str:
        """The page of a version's figures in this season."""
        url = version.get_absolute_url()
        return f"{url}&season={self.number}" if self.ended_at else url

    def authors(self) -> dict[int, int]:
        """The author of each upload that has played in it. A bot whose author's account is gone stands alone."""
        author = Coalesce(
            "bot__owner", "bot__former_owner", -models.F("bot_id"), output_field=models.BigIntegerField()
        )
        played = Version.objects.filter(bot__built_in=False, pk__in=self.tallies.values("version"))
        return dict(played.values_list("pk", author))

    @classmethod
    def current(cls) -> "LadderSeason":
        """The season under way. The first is made when it is first wanted."""
        return cls.objects.order_by("-number").first() or cls.objects.get_or_create(number=1)[0]

    @classmethod
    def lock_current(cls) -> "LadderSeason":
        """The season under way, locked until this transaction ends."""
        while True:
            season = cls.objects.select_for_update().get(pk=cls.current().pk)
            # It may have been ended by the transaction that we waited for.
            if season.ended_at is None:
                return season


class WinsAndLosses(models.Model):
    """Counts of matches by their outcome. A forfeit is also a loss."""

    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    forfeits = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def matches(self) -> int:
        """How many were played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """One for a win, and a half for a draw."""
        return self.wins + self.draws / 2

    @property
    def percent(self) -> float:
        """The score as a percentage of the matches."""
        return 100 * self.score / self.matches if self.matches else 0


class Tally(WinsAndLosses):
    """One version's rated results against one opponent: all that a rating is made from."""

    season = models.ForeignKey(LadderSeason, models.CASCADE, related_name="tallies")
    version = models.ForeignKey(Version, models.CASCADE, related_name="tallies")
    opponent = models.ForeignKey(Version, models.CASCADE, related_name="+")
    # By contract number: [deals, deals with the lower score, own points, opponents' points].
    contracts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "version", "opponent"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.version_id} against {self.opponent_id}"


class LadderStanding(WinsAndLosses):
    """What the latest fit says of a version."""

    season = models.ForeignKey(LadderSeason, models.CASCADE, related_name="standings")
    version = models.ForeignKey(Version, models.CASCADE, related_name="standings")
    rating = models.FloatField(default=ANCHOR_RATING)
    margin = models.FloatField(default=round(UNKNOWN_MARGIN, 1))
    # Its matches at its last RatingPoint.
    charted = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "bots_standing"
        constraints = [models.UniqueConstraint(fields=["season", "version"], name="one_standing")]

    def __str__(self) -> str:
        return f"{self.rating:.0f} ± {self.margin:.0f}"

    @property
    def low(self) -> float:
        """The bottom of the rating's 95% interval."""
        return round(self.rating - self.margin, 1)

    @property
    def high(self) -> float:
        """The top of the rating's 95% interval."""
        return round(self.rating + self.margin, 1)

    @property
    def provisional(self) -> bool:
        """Whether the rating is still too uncertain to rely on."""
        return is_provisional(self.matches, self.margin)


class RatingPoint(models.Model):
    """A point on the chart of a version's rating."""

    season = models.ForeignKey(LadderSeason, models.CASCADE, related_name="+")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    matches = models.PositiveIntegerField()
    rating = models.FloatField()
    margin = models.FloatField()

    def __str__(self) -> str:
        return f"{self.rating:.0f} after {self.matches}"
