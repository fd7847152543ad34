"""Clubs, their members and their invitations."""

import secrets
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from core.text import initial


class Club(models.Model):
    """A group of people who hold events together."""

    name = models.CharField(_("name"), max_length=100)
    about = models.TextField(
        _("about the club"), max_length=2000, blank=True, help_text=_("Where and when you meet, for example.")
    )
    is_public = models.BooleanField(
        _("public"),
        default=True,
        help_text=_("Anyone may follow a public club's events. Only its members see a private one."),
    )
    people_are_public = models.BooleanField(_("anyone may see the pages of its people"), default=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    season_start = models.PositiveSmallIntegerField(_("a season starts in"), choices=MONTHS, default=1)
    # By a moderator. It is then private, and its directors cannot change its settings.
    is_hidden = models.BooleanField(default=False, db_default=False)
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The club's front page."""
        # The club's front page lists its events, so the tournaments app serves it.
        return f"/clubs/{self.pk}/"

    @property
    def initial(self) -> str:
        """The letter on its crest."""
        letters = "".join(filter(str.isalpha, self.name.removeprefix("The ")))
        return initial(letters) or "♣"

    @property
    def zone(self) -> ZoneInfo:
        """The time zone that its pages show."""
        return ZoneInfo(self.time_zone)


class Membership(models.Model):
    """A person's place in a club."""

    class Role(models.TextChoices):
        """A director runs the club and its events. A scorer enters their results. A member may see them."""

        DIRECTOR = "director", _("Director")
        SCORER = "scorer", _("Scorer")
        MEMBER = "member", _("Member")

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["role", "id"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"

    @property
    def is_director(self) -> bool:
        """Whether this member runs the club."""
        return self.role == self.Role.DIRECTOR


def new_key() -> str:
    """The secret in a new invitation's link."""
    return secrets.token_urlsafe(18)


class Invitation(models.Model):
    """A link that admits whoever opens it. One for a director or a scorer works once."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=24, unique=True, default=new_key)
    role = models.CharField(max_length=10, choices=Membership.Role, default=Membership.Role.MEMBER)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation to {self.club}"

    def get_absolute_url(self) -> str:
        """The page that accepts it."""
        return reverse("clubs:invitation", args=[self.key])
