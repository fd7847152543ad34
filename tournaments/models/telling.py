"""What a club tells people: an event's announcements, and a member's key to the club's calendar."""

from django.db import models

from accounts.models.club import new_key
from tournaments import limits
from tournaments.models.tournament import Tournament


class Announcement(models.Model):
    """A few words from a director, shown on an event's pages until they are taken down."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    text = models.CharField(max_length=limits.ANNOUNCEMENT_LENGTH)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class CalendarKey(models.Model):
    """The secret in a member's link to a private club's calendar, since a calendar program cannot sign in."""

    membership = models.OneToOneField("accounts.Membership", models.CASCADE, related_name="calendar_key")
    key = models.CharField(max_length=24, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"Calendar key of {self.membership}"
