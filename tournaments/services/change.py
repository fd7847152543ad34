"""The one way to change a tournament: lock it, change it, let it carry on, and tell its pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from accounts.services.access import require_director
from core.live import publish
from tournaments.models import Tournament
from tournaments.services.access import lock
from tournaments.services.progress import carry_on


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = lock(tournament_id)
        yield tournament
        carry_on(tournament)
        tournament.save()
        publish(tournament.topic)


@contextmanager
def directing(user: Any, tournament: Tournament) -> Iterator[Tournament]:
    require_director(user, tournament.club)
    with changing(tournament.pk) as locked:
        yield locked
