"""Reports, what moderators did, blocks, and invitations to the site."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models.club import new_key


class About(models.Model):
    """A row about one subject, of a kind that `accounts.moderation.kinds` knows."""

    kind = models.CharField(max_length=20)
    subject_id = models.PositiveBigIntegerField()
    # The subject's name or words at the time.
    label = models.CharField(max_length=limits.LABEL_LENGTH)
    reason = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} {self.subject_id}"

    def get_absolute_url(self) -> str:
        """The moderators' page of its subject."""
        return reverse("moderation:subject", args=[self.kind, self.subject_id])


class ActQuerySet(models.QuerySet["Act"]):
    """Queries about what moderators did."""

    def in_force(self) -> "ActQuerySet":
        """Those that have neither been undone nor run out."""
        return self.filter(undone_at=None).exclude(until__lte=timezone.now())


class Act(About):
    """One line of the moderators' log. A mute is in force for as long as its line is."""

    class Action(models.TextChoices):
        """What was done."""

        RENAME = "rename", _("Renamed")
        HIDE = "hide", _("Hidden")
        MUTE = "mute", _("Muted")
        SUSPEND = "suspend", _("Suspended")
        APPOINT = "appoint", _("Made a moderator")
        DISMISS = "dismiss", _("Reports dismissed")
        UNDO = "undo", _("Undone")

    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    # The account that answers for the subject, if one does.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="acts_on")
    # The fields that a rename or a hiding changed.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    until = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    objects = ActQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["kind", "subject_id"])]

    @property
    def can_be_undone(self) -> bool:
        """Whether it is in force, and is not itself an undoing."""
        has_run_out = self.until is not None and self.until <= timezone.now()
        return self.action != self.Action.UNDO and self.undone_at is None and not has_run_out

    @property
    def new_names(self) -> list[str]:
        """The names that it gave."""
        return [value for value in self.after.values() if value and isinstance(value, str)]


class Report(About):
    """Somebody's complaint. It is open until an act answers it."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports")
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # It is about what a person is called, and not what they did.
    of_name = models.BooleanField(default=False)
    answer = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="reports")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["kind", "subject_id"])]

    @property
    def status(self) -> str:
        """`open`, `dismissed` or `acted`."""
        if self.answer is None:
            return "open"
        return "dismissed" if self.answer.action == Act.Action.DISMISS else "acted"


class Block(models.Model):
    """One person keeps another from their tables."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"


class SiteInvitation(models.Model):
    """A link that lets one person make an account where sign-up is by invitation."""

    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=24, unique=True, default=new_key)
    note = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        """The page that accepts it."""
        return reverse("accounts:welcome", args=[self.key])
