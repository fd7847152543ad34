"""Whose job is next. Workers' time is shared between kinds of job, and within a kind between accounts.

After a turn, a share rests for as long as the turn took. The share that has been ready longest goes next,
rested or not, so no worker idles. A waiting share's place is fixed and every newcomer's is later,
so nobody starves.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from core.jobs.kinds import KINDS, Kind
from core.models.jobs import Job, Share

# How long a long job keeps a worker that others are waiting for.
TURN = timedelta(seconds=1)
# One account's slow job must not keep the other accounts of its kind waiting.
LONGEST_KIND_REST = 2 * TURN


@dataclass(frozen=True)
class Backlog:
    """One account's unfinished jobs of one kind. They are taken oldest first."""

    kind: str
    account: str
    first_job: int
    waiting_since: datetime
    running: int


def share_name(kind: str, account: str | None = None) -> str:
    """The name of a kind's share, or of one account's share of that kind."""
    return kind if account is None else f"{kind}/{account}"


def next_job(kinds: Iterable[Kind]) -> int | None:
    """The id of the waiting job, among these kinds, that has the best claim to a worker."""
    backlogs = _backlogs(kinds)
    if len(backlogs) < 2:
        return backlogs[0].first_job if backlogs else None
    rests = Share.objects.filter(rests_until__gt=min(backlog.waiting_since for backlog in backlogs))
    return _fairest(backlogs, dict(rests.values_list("name", "rests_until"))).first_job


def charge(kind: str, account: str, took: timedelta) -> None:
    """Note that this account's job has just had a worker for so long."""
    now = timezone.now()
    shares = [
        Share(name=share_name(kind), rests_until=now + min(took, LONGEST_KIND_REST)),
        Share(name=share_name(kind, account), rests_until=now + took),
    ]
    Share.objects.bulk_create(
        shares, update_conflicts=True, unique_fields=["name"], update_fields=["rests_until"]
    )


def waiting(kinds: Iterable[Kind]) -> QuerySet[Job]:
    """The jobs of these kinds that could start now."""
    return Job.objects.filter(status=Job.Status.QUEUED, kind__in=[kind.name for kind in kinds], delayed=False)


def _backlogs(kinds: Iterable[Kind]) -> list[Backlog]:
    unfinished = Job.objects.filter(
        status__in=[Job.Status.QUEUED, Job.Status.RUNNING], kind__in=[kind.name for kind in kinds]
    )
    ready = Q(status=Job.Status.QUEUED, delayed=False)
    rows = unfinished.values("kind", "account").annotate(
        first_job=Min("pk", filter=ready),
        waiting_since=Min("created_at", filter=ready),
        running=Count("pk", filter=Q(status=Job.Status.RUNNING)),
    )
    return [Backlog(**row) for row in rows if row["first_job"]]


def _fairest(backlogs: Sequence[Backlog], rests: Mapping[str, datetime]) -> Backlog:
    now = timezone.now()

    def ready_at(backlog: Backlog) -> datetime:
        since = backlog.waiting_since
        since = max(since, rests.get(share_name(backlog.kind, backlog.account), since))
        if backlog.running:  # those turns have not been charged yet
            since = max(since, now + backlog.running * TURN)
        return since + KINDS[backlog.kind].patience

    def place(backlog: Backlog) -> tuple[datetime, datetime, int]:
        own = ready_at(backlog)
        return max(own, rests.get(share_name(backlog.kind), own)), own, backlog.first_job

    return min(backlogs, key=place)
