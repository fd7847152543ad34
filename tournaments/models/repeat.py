"""A night that comes round by itself."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Repeat(models.Model):
    """Keeps one night ahead, by copying the latest of its `nights`. Its days and time are the club's own."""

    class Every(models.TextChoices):
        WEEK = "week", _("Every week")
        FORTNIGHT = "fortnight", _("Every two weeks")
        MONTH = "month", _("Every month, such as on its second Tuesday")
        MONTH_END = "month_end", _("Every month, such as on its last Tuesday")

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="repeats")
    every = models.CharField(max_length=10, choices=Every)
    # Gives the day of the week, and which of those in a month.
    first_day = models.DateField()
    time = models.TimeField()
    # The day of the last night made. It only moves on, so a night that was deleted is not made again.
    last_day = models.DateField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_every_display()
