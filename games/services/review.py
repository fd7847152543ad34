"""The job behind "Review this match"."""

from typing import Any

from django.utils.translation import gettext as _

from core.jobs import MATCHES, Run, enqueue, job, retry
from core.live import publish
from core.models import Job
from core.ratelimit import spend
from core.refusals import Conflict
from engine.coach import Mark, review_deal
from engine.coach.review import Frame
from engine.records import replay
from games import limits
from games.models import Match

REVIEW = "review_match"
MARKS_A_SEAT = 3


def topic_of(match_id: int) -> str:
    return f"match.{match_id}"


def frames_by_deal(record: dict[str, Any]) -> list[list[Frame]]:
    deals: list[list[Frame]] = []

    def note(*frame: Any) -> None:
        if frame[1] is None:
            deals.append([])
        deals[-1].append(frame)

    replay(record, note)
    return deals


def status_of(match: Match) -> str:
    if match.review is not None:
        return "done"
    waiting = Job.objects.filter(
        kind=REVIEW, key=match.pk, status__in=[Job.Status.QUEUED, Job.Status.RUNNING]
    )
    return "working" if waiting.exists() else "none"


def request_review(match: Match, asker: str) -> None:
    """`asker` names whom to count it against."""
    if match.packed_record is None:
        raise Conflict(_("This match has no record of its play to review."))
    if status_of(match) == "none":
        spend(f"review:{asker}", limits.REVIEWS_PER_HOUR, 3600)
        retry(enqueue(REVIEW, match.pk))


@job(REVIEW, queue=MATCHES, lease=60, attempts=3)
def review_match(run: Run) -> None:
    match = Match.objects.filter(pk=int(run.key), review__isnull=True).first()
    if match is None or (record := match.record) is None:
        return
    deals, marks = frames_by_deal(record), []
    for seat in range(4):
        found: list[Mark] = []
        for frames in deals:
            run.renew()
            found += review_deal(frames, [seat])
        marks += sorted(found, key=lambda mark: -mark.cost)[:MARKS_A_SEAT]
    Match.objects.filter(pk=match.pk).update(review=[mark._asdict() for mark in sorted(marks)])
    publish(topic_of(match.pk))
