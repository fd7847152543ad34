"""Topics whose changes are noted in the database, so that a lost hint only delays a page."""

import asyncio
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core.background import runs_in_web
from core.jobs import periodic
from core.live.hub import hint, hub
from core.live.pool import in_pool, outlasting_outages
from core.models import Topic

MEND_EVERY = 3
# Longer than a note takes to commit, and than machines' clocks differ.
MEND_WINDOW = timedelta(minutes=2)
# Drawings are cached under a topic's last change, so it is remembered for as long as its pages may be busy.
REMEMBERED = timedelta(hours=12)


def publish(topic: str) -> None:
    """Tell the pages that follow `topic` to refresh, once the current transaction has committed."""

    def note_and_hint() -> None:
        row = Topic(name=topic, changed_at=timezone.now())
        Topic.objects.bulk_create(
            [row], update_conflicts=True, unique_fields=["name"], update_fields=["changed_at"]
        )
        hint(topic, row.changed_at.isoformat())

    transaction.on_commit(note_and_hint, robust=True)


def last_change(topic: str) -> datetime | None:
    """When `topic` was last published, unless that was long ago."""
    return Topic.objects.filter(name=topic).values_list("changed_at", flat=True).first()


def _recent_changes() -> list[tuple[str, datetime]]:
    recent = Topic.objects.filter(changed_at__gt=timezone.now() - MEND_WINDOW)
    return list(recent.values_list("name", "changed_at"))


@runs_in_web
async def mend_lost_hints() -> None:
    """Wake the listeners of each topic whose last change they have not heard of."""
    while True:
        await asyncio.sleep(MEND_EVERY)
        with outlasting_outages():
            for name, changed_at in await in_pool(_recent_changes):
                hub().deliver(name, changed_at.isoformat())


@periodic("forget_quiet_topics", every=600)
def forget_quiet_topics() -> None:
    Topic.objects.filter(changed_at__lt=timezone.now() - REMEMBERED).delete()
