"""Bots, their versions, and their files."""

import hashlib
import unicodedata

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bots import limits


def key_of(name: str) -> str:
    """The same for names that differ only in case. A hash, so that it can outlive a deleted name."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()


class Bot(models.Model):
    """A name on the ladder. A deleted bot's row stays, nameless, because others' results refer to it."""

    class Status(models.TextChoices):
        """Where a bot stands, as its page shows it."""

        CHECKING = "checking", _("Being checked")
        ACTIVE = "active", _("Active")
        REJECTED = "rejected", _("Rejected")
        PAUSED = "paused", _("Paused")

    name = models.CharField(max_length=limits.NAME_LENGTH)
    key = models.CharField(max_length=64, db_index=True)
    # Its name until a new built-in bot took that. Its author is told so, until they use the new one.
    former_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True, db_default="")
    rename_is_news = models.BooleanField(default=False, db_default=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="bots")
    # A deleted bot's author, never shown: the ladder still counts its results as one author's.
    former_owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    built_in = models.BooleanField(default=False)
    # The version last uploaded or rolled back to, and the one that plays: they differ until a check passes.
    latest = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    playing = models.ForeignKey("Version", models.SET_NULL, null=True, related_name="+")
    paused = models.BooleanField(default=False)
    pause_reason = models.TextField(blank=True)
    # The site paused it, and not its author, so another version ends the pause.
    paused_for_faults = models.BooleanField(default=False, db_default=False)
    # Why an earlier version has taken over from a faulty one.
    fallback_reason = models.TextField(blank=True, db_default="")
    # People may seat it at friendly tables.
    open_to_play = models.BooleanField(default=True, db_default=True)
    resumed_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, db_default=False)
    deleted = models.BooleanField(default=False)
    # It was uploaded to a competition. Until its author lists it, it is off the ladder, and only they can find it.
    is_unlisted = models.BooleanField(default=False, db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=models.Q(deleted=False), name="one_bot_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Its page."""
        return reverse("bots:bot", args=[self.pk])

    @property
    def status(self) -> "Bot.Status":
        """Its latest version's status until that is accepted, and then active or paused."""
        if self.latest and self.latest.status != Version.Status.ACCEPTED:
            return self.Status(self.latest.status)
        return self.Status.PAUSED if self.paused or self.barred_because else self.Status.ACTIVE

    @property
    def barred_because(self) -> str:
        """Why moderation keeps it from playing, whatever its author does. Empty if it does not."""
        if self.is_hidden:
            return str(_("A moderator has hidden it."))
        if self.owner and not self.owner.is_active:
            return str(_("Its author's account is suspended."))
        return ""


class VersionQuerySet(models.QuerySet["Version"]):
    """Queries about versions."""

    def entered(self) -> "VersionQuerySet":
        """Those that are on the ladder, or would be if they were not paused."""
        playing = self.filter(bot__playing=models.F("pk"), bot__is_hidden=False, bot__is_unlisted=False)
        return playing.exclude(bot__owner__is_active=False)

    def on_ladder(self) -> "VersionQuerySet":
        """Those that play rated matches now."""
        return self.entered().filter(bot__paused=False)


class Version(models.Model):
    """One upload. Its files never change, so its results always describe the same program."""

    class Status(models.TextChoices):
        """How its checking match went."""

        CHECKING = "checking", _("Being checked")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    # It passed its check, and was then taken off the ladder for its forfeits.
    is_faulty = models.BooleanField(default=False, db_default=False)
    # When it last became its bot's playing version.
    chosen_at = models.DateTimeField(null=True)
    # Why it was rejected: in a line for anyone, and in full, with its own output, for the owner.
    reason = models.TextField(blank=True)
    report = models.TextField(blank=True)
    digest = models.CharField(max_length=64, blank=True)
    size = models.PositiveIntegerField(default=0)
    # Seconds that its two seats think in a match, as a moving average.
    cost = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return self.ref

    def get_absolute_url(self) -> str:
        """Its bot's page, showing this version."""
        return f"{self.bot.get_absolute_url()}?version={self.number}"

    @property
    def ref(self) -> str:
        """Names this version for good, in a record, a tournament entry or a seat."""
        return self.bot.name if self.bot.built_in else f"{self.bot.name}@{self.number}"


class Upload(models.Model):
    """A version's files, in the database because match workers share no disk with the web tier."""

    version = models.OneToOneField(Version, models.CASCADE, primary_key=True, related_name="upload")
    archive = models.BinaryField()
    entry = models.CharField(max_length=limits.PATH_BYTES)

    def __str__(self) -> str:
        return f"Files of version {self.pk}"
