"""Duplicate decks: two versions' next series replays the decks of their last, with the teams' seats swapped.

Each series has new processes, and an upload can store nothing, so no bot remembers the decks.
"""

import random

from django.db.models import Q
from django.utils.crypto import salted_hmac

from bots.models import LadderSeason, Series, Version


def series_to_mirror(season: LadderSeason, one: int, other: int) -> Series | None:
    """These versions' last series, if its decks have been played once, and no program can know them."""
    between = Series.objects.filter(Q(first=one, second=other) | Q(first=other, second=one), rated=True)
    last = between.filter(created_at__gte=season.started_at).order_by("-pk").first()
    if last is None or last.mirrors_id or last.status != Series.Status.FINISHED:
        return None
    # Its replays are public. A later upload could hold their decks, and try to signal them to a bot in play.
    newest = Version.objects.order_by("-pk").values_list("created_at", flat=True).first()
    return last if newest and newest < last.created_at else None


def chance_for(series: Series, number: int) -> random.Random | None:
    """What deals one match of a rated series, and the same match of its mirror. Only the site can work it out."""
    if not series.rated:
        return None
    original = series.mirrors or series
    name = f"{original.pk}/{original.created_at.timestamp()}/{number}"
    return random.Random(salted_hmac("bots.ladder.decks", name, algorithm="sha256").digest())
