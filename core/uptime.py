"""Site time, which stands still while no web process runs. Nobody's clock is charged for an outage."""

from datetime import datetime, timedelta

from django.utils import timezone

from core.jobs import periodic
from core.models import Uptime

LONGEST_GAP = timedelta(seconds=2.5)


def now() -> datetime:
    row, wall = Uptime.objects.filter(pk=1).values_list("beat_at", "seconds_down").first(), timezone.now()
    if row is None:
        return wall
    return min(wall, row[0] + LONGEST_GAP) - timedelta(seconds=row[1])


@periodic("beat", every=0.9)
def beat() -> None:
    wall = timezone.now()
    row = Uptime.objects.get_or_create(pk=1, defaults={"beat_at": wall})[0]
    missed = max((wall - row.beat_at - LONGEST_GAP).total_seconds(), 0)
    # Of two processes that find the same gap, one counts it.
    Uptime.objects.filter(pk=1, beat_at=row.beat_at).update(
        beat_at=wall, seconds_down=row.seconds_down + missed
    )
