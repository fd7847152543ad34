"""The match that an event's broadcast shows."""

from django.db import models

from tournaments.models.pairing import Pairing
from tournaments.models.tournament import Tournament


class Feature(models.Model):
    """An event's featured match. It is stored, so that every screen shows the same one, and holds to it."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="feature")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    # A director chose it, so it stays until it ends.
    is_picked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.pairing} in {self.tournament}"
