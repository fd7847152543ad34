"""What web processes tell each other through the database."""

from django.db import models


class Topic(models.Model):
    """When a topic last changed, so that a listener that missed the hint finds out."""

    name = models.CharField(max_length=100, primary_key=True)
    changed_at = models.DateTimeField()

    class Meta:
        db_table = "games_topic"

    def __str__(self) -> str:
        return self.name


class Uptime(models.Model):
    """One row: when a web process last ran, and for how long in all none did."""

    beat_at = models.DateTimeField()
    seconds_down = models.FloatField(default=0)

    class Meta:
        db_table = "games_uptime"

    def __str__(self) -> str:
        return f"last beat at {self.beat_at}"
