"""The bots that are sent to a competition, and the matches that they play."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core.stored_text import retold
from tournaments.models.entry import Entry
from tournaments.models.pairing import Pairing
from tournaments.ranking.series import SideResult


class BotSubmission(models.Model):
    """One version that an entrant sent. The last of theirs to have passed its check is the one that plays."""

    class Status(models.TextChoices):
        CHECKING = "checking", _("Being checked")
        ACCEPTED = "accepted", _("Passed")
        REJECTED = "rejected", _("Rejected")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="submissions")
    version = models.ForeignKey("bots.Version", models.CASCADE, related_name="+")
    # The version's first verdict. It is copied, so that nothing that happens on the ladder changes who plays.
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    # The rules let directors read sources when this was sent, and the entrant agreed.
    source_shared = models.BooleanField()
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["entry"], condition=models.Q(status="checking"), name="submission_unchecked")
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk} of {self.entry}"

    @property
    def is_readable(self) -> bool:
        """Whether directors can read its source: it was shared, and its author has not deleted it."""
        return self.source_shared and not self.version.bot.deleted

    @property
    def source_url(self) -> str:
        """Where directors read it."""
        return reverse("tournaments:source", args=[self.entry.tournament_id, self.pk])


class PairingMatch(models.Model):
    """One match of a pairing's series."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="in_pairing")
    # Null once its series is set aside. A chore then deletes the match, with no event locked.
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="series_matches")
    number = models.PositiveSmallIntegerField()
    # Side 0 held seats 1 and 3.
    turned = models.BooleanField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["pairing", "number"], name="one_match_a_number")]
        verbose_name_plural = "pairing matches"

    def __str__(self) -> str:
        return f"Match {self.number + 1} of {self.pairing}"

    @property
    def result(self) -> SideResult:
        """Its scorecard, by the pairing's sides."""
        match = self.match
        totals = match.totals or [0, 0]
        winner = None if match.winner is None else match.winner ^ self.turned
        forfeited_by = match.stopped["seat"] % 2 ^ self.turned if match.stopped else None
        return SideResult(winner, totals[::-1] if self.turned else totals, forfeited_by)

    @property
    def fault(self) -> str:
        """Why it was forfeited, in a line that anyone may read."""
        return retold(self.match.stopped["detail"]) if self.match.stopped else ""

    @property
    def replay_url(self) -> str:
        """Where to watch it."""
        return self.match.get_absolute_url() + (f"?key={self.match.key}" if self.match.key else "")
