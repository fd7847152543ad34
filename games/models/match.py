from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.packing import unpack_record
from games.tables.wording import shares_json

Json = dict[str, Any]


class MatchQuerySet(models.QuerySet["Match"]):
    def scored(self) -> "MatchQuerySet":
        """Scored matches for a list, which has no use for their records."""
        return self.filter(scored_at__isnull=False).defer("packed_record", "review")


class Match(models.Model):
    """One finished match, from a table, the ladder or a score card. The scoring job fills in the result."""

    origin = models.CharField(max_length=120, unique=True)
    title = models.CharField(max_length=200, blank=True)
    rules = models.JSONField(default=dict)
    # The names are kept out of the packed record, so that deleting an account reaches them.
    players = models.JSONField(default=list)
    packed_record = models.BinaryField(null=True)
    private = models.BooleanField(default=False)
    key = models.CharField(max_length=32, blank=True)
    stopped = models.JSONField(null=True)
    # The seats that their holders did not play throughout, as `games.tables.machine.shares` gives them.
    stand_ins = models.JSONField(default=list)
    deals = models.JSONField(default=list)
    totals = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    # The coach's marks, once someone has asked for them and a worker has found them.
    review = models.JSONField(null=True)
    # For each deal, the points by which the cards favoured team 0, once a worker has found them.
    luck = models.JSONField(null=True)
    finished_at = models.DateTimeField(default=timezone.now)
    scored_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.origin

    def get_absolute_url(self) -> str:
        return f"/replays/{self.pk}/"

    @property
    def source(self) -> str:
        """What made the match: `table` for the origin `table:7`."""
        return self.origin.partition(":")[0]

    @property
    def record(self) -> Json | None:
        """None for a match scored from a card, and once the record has been pruned."""
        if self.packed_record is None:
            return None
        return unpack_record(bytes(self.packed_record), self.players)

    @property
    def shares(self) -> list[Json]:
        """`stand_ins`, each with a `text` that says it."""
        return shares_json(self.stand_ins, self.players)

    @property
    def scorecard(self) -> Json | None:
        if self.scored_at is None:
            return None
        return {"deals": self.deals, "totals": self.totals, "winner": self.winner}


class MatchSeat(models.Model):
    """An account's part in a match: all that a player's history and statistics need, in one row."""

    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        LOST = "lost", _("Lost")
        DRAWN = "drawn", _("Drawn")
        ABANDONED = "abandoned", _("Abandoned")
        LEFT = "left", _("Left")

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="match_seats", db_index=False
    )
    private = models.BooleanField(default=False)
    # The rest is empty until the match is scored.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    points = models.PositiveIntegerField(default=0)
    points_against = models.PositiveIntegerField(default=0)
    deals = models.PositiveSmallIntegerField(default=0)
    outs = models.PositiveSmallIntegerField(default=0)
    # The points by which the cards favoured this seat's team. It comes after the score.
    luck = models.FloatField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_account_a_match_seat")]
        indexes = [models.Index(fields=["user", "-match"])]

    def __str__(self) -> str:
        return f"seat {self.seat} of match {self.match_id}"
