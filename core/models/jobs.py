"""Background work: jobs, their shares of the workers, periodic chores, and the workers themselves."""

from django.db import models
from django.utils import timezone

ACCOUNT_LENGTH = 60


class Job(models.Model):
    """Work that must happen. The Celery message that names this row is only a hint."""

    class Status(models.TextChoices):
        """How far it has got. A failed job has used all its attempts."""

        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=60)
    key = models.CharField(max_length=200)
    queue = models.CharField(max_length=20)
    payload = models.JSONField(default=dict)
    # Whose share of the workers it uses.
    account = models.CharField(max_length=ACCOUNT_LENGTH, blank=True, default="", db_default="")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    attempts = models.PositiveIntegerField(default=0)
    # While queued, when to send the message again; while running, when the lease ends.
    due_at = models.DateTimeField()
    # No worker takes it until the sweeper finds it due, as after a failed attempt.
    delayed = models.BooleanField(default=False, db_default=False)
    worker = models.CharField(max_length=100, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "games_job"
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_a_key")]
        indexes = [
            models.Index(fields=["status", "due_at"]),
            models.Index(fields=["status", "kind", "account"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Share(models.Model):
    """Until when a kind of job, or one account's jobs of that kind, should let others go first."""

    name = models.CharField(max_length=130, primary_key=True)
    rests_until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name


class Schedule(models.Model):
    """When a periodic function is next due. Whoever moves `due_at` on runs it."""

    name = models.CharField(max_length=60, primary_key=True)
    due_at = models.DateTimeField()

    class Meta:
        db_table = "games_schedule"

    def __str__(self) -> str:
        return self.name


class Worker(models.Model):
    """A worker process, as it last answered the roll."""

    name = models.CharField(max_length=100, primary_key=True)
    queues = models.CharField(max_length=60)
    seen_at = models.DateTimeField()

    class Meta:
        db_table = "games_worker"

    def __str__(self) -> str:
        return self.name
