"""The counters behind rate limits."""

from django.db import models


class Allowance(models.Model):
    """How much of one rate limit has been used in its current window."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "accounts_allowance"

    def __str__(self) -> str:
        return self.key
