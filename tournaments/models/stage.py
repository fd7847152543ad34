"""The stages of an event, and the field of each."""

from django.db import models
from django.utils.translation import gettext as _

from tournaments.formats import FORMATS
from tournaments.formats.base import PLATE, Format
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament


class Stage(models.Model):
    """A part of an event that one field plays in one format, such as a Swiss, or the knockout after its cut."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    # The stages of one phase run side by side. A phase begins when the one before it is over.
    phase = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(max_length=20)
    group = models.PositiveSmallIntegerField(null=True, blank=True)
    format = models.CharField(max_length=20)
    # Empty in a stage that is open to whoever has checked in.
    field = models.ManyToManyField(Entry, through="StageEntry", related_name="stages")

    # These three are fixed when its first round is published.
    started_at = models.DateTimeField(null=True, blank=True)
    size = models.PositiveIntegerField(default=0)
    # What the setting `rounds` came to, if it was left empty.
    usual_rounds = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_a_number")]

    def __str__(self) -> str:
        return f"{self.name} {self.group}" if self.group else self.name

    @property
    def title(self) -> str:
        """What tells it from the stages beside it. An event's main line needs none."""
        if self.group:
            return _("Group %(number)d") % {"number": self.group}
        return _("Plate") if self.name == PLATE else ""

    @property
    def format_class(self) -> type[Format]:
        """The rules that it is played by."""
        return FORMATS[self.format]


class StageEntry(models.Model):
    """An entry that was picked for a stage, with its seed there."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="picked")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    seed = models.PositiveIntegerField()

    class Meta:
        ordering = ["seed"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="once_in_a_stage")]
        verbose_name_plural = "stage entries"

    def __str__(self) -> str:
        return f"{self.seed}. {self.entry}"
