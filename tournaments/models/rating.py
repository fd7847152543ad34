"""What the ratings and people's pages show. All of it can be worked out again from the results.

In these rows a player is a `key`: a person's id as text, or `bot:NAME`.
"""

from django.db import models

from tournaments.models.person import Person
from tournaments.models.tournament import Tournament


class RatingBook(models.Model):
    """Counts the updates of a club's ratings, so that of two made at once only one is stored."""

    club = models.OneToOneField("accounts.Club", models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Ratings of {self.club}"


class RatedEvent(models.Model):
    """An event's matches as they were last counted, so that they can be taken out again."""

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="+", db_index=False)
    # Null once the event is deleted, until its matches have been taken out.
    tournament = models.OneToOneField(Tournament, models.SET_NULL, null=True, related_name="+")
    day = models.DateField()
    # Each is a `ranking.skill.RatedMatch`, as a list.
    matches = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(fields=["club", "day"]),
            models.Index(fields=["club"], condition=models.Q(tournament=None), name="rated_event_deleted"),
        ]

    def __str__(self) -> str:
        return f"Matches of {self.day}"


class ClubRating(models.Model):
    """One player's rating and record in a club. A bot has one so that beating it counts, but is never listed."""

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="ratings", db_index=False)
    key = models.CharField(max_length=120)
    person = models.OneToOneField(Person, models.SET_NULL, null=True, related_name="rating")
    rating = models.FloatField(default=0)
    doubt = models.FloatField(default=0)
    # What their last day of play did to the rating.
    change = models.FloatField(default=0)
    wins = models.IntegerField(default=0)
    draws = models.IntegerField(default=0)
    losses = models.IntegerField(default=0)
    events = models.IntegerField(default=0)
    last_played = models.DateField(null=True)
    # Sorts as their first match and seat do, which settles the order of equal ratings.
    debut = models.CharField(max_length=60, blank=True)
    # [day, mu, sigma] after each day that they played, oldest first.
    history = models.JSONField(default=list)
    # [wins, draws, losses] with, and against, each other player's key.
    partners = models.JSONField(default=dict)
    opponents = models.JSONField(default=dict)

    class Meta:
        ordering = ["-rating", "debut"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_rating_a_player")]

    def __str__(self) -> str:
        return f"{self.key}: {self.rating:.0f}"

    @property
    def matches(self) -> int:
        """How many they have played."""
        return self.wins + self.draws + self.losses
