from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has just come, and its answer once it has one. See `core.sent_twice`."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"form sent at {self.sent_at}"
