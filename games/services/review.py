"""The job behind "Review this match"."""

from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.jobs import Run, enqueue, retry
from core.live import publish
from core.models import Job
from core.ratelimit import spend
from core.refusals import Conflict
from engine.coach import Mark, review_deal
from engine.coach.review import Frame
from engine.records import replay
from games import limits
from games.models import Match

REVIEW_MATCH = "review_match"
MARKS_A_SEAT = 3


def topic_of(match_id: int) -> str:
    """The topic that changes when a match's review is ready."""
    return f"match.{match_id}"


def frames_by_deal(record: dict[str, Any]) -> list[list[Frame]]:
    """Every position of a record, with the action and events that led to it, deal by deal."""
    deals: list[list[Frame]] = []

    def note(*frame: Any) -> None:
        if frame[1] is None:
            deals.append([])
        deals[-1].append(frame)

    replay(record, note)
    return deals


def status_of(match: Match) -> str:
    """Whether the match's review is `done`, `working`, or `none`."""
    if match.review is not None:
        return "done"
    waiting = Job.objects.filter(
        kind=REVIEW_MATCH, key=match.pk, status__in=[Job.Status.QUEUED, Job.Status.RUNNING]
    )
    return "working" if waiting.exists() else "none"


def request_review(match: Match, asker: str) -> None:
    """Queue a review, unless there is one. `asker` is the user or address to count it against."""
    if match.packed_record is None:
        raise Conflict(_("This match has no record of its play to review."))
    if status_of(match) == "none":
        spend(f"review:{asker}", limits.REVIEWS_PER_HOUR, 3600)
        # A job's row may be kept for long, and an address should not be.
        account = salted_hmac("review", asker, algorithm="sha256").hexdigest()[:16]
        retry(enqueue(REVIEW_MATCH, match.pk, account=account))


def review_on(match_id: int, run: Run) -> None:
    """Carry a review on, a seat's deal at a time. What has been found travels in the job's payload."""
    match = Match.objects.filter(pk=match_id, review__isnull=True).first()
    record = match.record if match else None
    if record is None:
        return
    steps = [(frames, seat) for frames in frames_by_deal(record) for seat in range(4)]
    done = run.payload.get("done", 0)
    found = [Mark(*fields) for fields in run.payload.get("found", [])]
    for frames, seat in steps[done:]:
        run.pulse()
        found += review_deal(frames, [seat])
        done += 1
        if done < len(steps) and run.turn_is_over():
            run.give_way(done=done, found=found)
    Match.objects.filter(pk=match_id).update(review=[mark._asdict() for mark in _costliest(found)])
    publish(topic_of(match_id))


def _costliest(found: list[Mark]) -> list[Mark]:
    """Each seat's worst few, in the order of play."""
    by_cost = sorted(found, key=lambda mark: -mark.cost)
    kept = []
    for seat in range(4):
        kept += [mark for mark in by_cost if mark.seat == seat][:MARKS_A_SEAT]
    return sorted(kept)
