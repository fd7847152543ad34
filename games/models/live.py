"""What web processes tell each other through the database."""

from django.db import models

from games.models.table import Table


class Topic(models.Model):
    """When a topic last changed, so that a listener that missed the hint finds out."""

    name = models.CharField(max_length=100, primary_key=True)
    changed_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Crowd(models.Model):
    """The spectators that one web process has at one table. The row lapses if the process dies."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="crowds", db_index=False)
    process = models.CharField(max_length=32)
    watchers = models.PositiveIntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "process"], name="one_crowd_a_process")]

    def __str__(self) -> str:
        return f"{self.watchers} watching table {self.table_id}"


class Uptime(models.Model):
    """One row: when a web process last ran, and for how long in all none did."""

    beat_at = models.DateTimeField()
    seconds_down = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"last beat at {self.beat_at}"
