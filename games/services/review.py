"""The job behind "Review this match"."""

from collections import Counter, defaultdict
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from core.jobs import Run, enqueue, retry
from core.live import publish
from core.models import Job
from core.ratelimit import spend
from core.refusals import Conflict
from engine.coach import mistakes_in
from engine.coach.decisions import Frame
from engine.records import replay
from games import limits, marks
from games.models import Match, Table
from games.models.match import Json
from games.tables.machine.state import StepKind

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


def marks_of(match: Match) -> list[Json]:
    """The match's marks in the reader's language, in the order of play."""
    return [marks.in_words(mark, match.players) for mark in match.review or ()]


def mark_at(match: Match, deal: int, action: int) -> Json | None:
    """The stored mark on this position, if it has one."""
    return next((one for one in match.review or () if (one["deal"], one["action"]) == (deal, action)), None)


def review_on(match_id: int, run: Run) -> None:
    """Carry a review on, a seat's deal at a time. What has been found travels in the job's payload."""
    match = Match.objects.filter(pk=match_id, review__isnull=True).first()
    record = match.record if match else None
    if match is None or record is None:
        return
    steps = [(frames, seat) for frames in frames_by_deal(record) for seat in range(4)]
    not_theirs = _played_for_others(match)
    done = run.payload.get("steps_done", 0)
    found = run.payload.get("mistakes", [])
    for frames, seat in steps[done:]:
        run.pulse()
        skip = not_theirs[frames[0][0].number]
        found += [mistake.to_json() for mistake in mistakes_in(frames, [seat], skip)]
        done += 1
        if done < len(steps) and run.turn_is_over():
            run.give_way(steps_done=done, mistakes=found)
    Match.objects.filter(pk=match_id).update(review=costliest(found))
    publish(topic_of(match_id))


def costliest(found: list[Json]) -> list[Json]:
    """Each seat's worst few, in the order of play."""
    by_cost = sorted(found, key=lambda mark: -mark["cost"])
    kept = []
    for seat in range(4):
        kept += [mark for mark in by_cost if mark["seat"] == seat][:MARKS_A_SEAT]
    return sorted(kept, key=lambda mark: (mark["deal"], mark["action"]))


def _played_for_others(match: Match) -> defaultdict[int, set[int]]:
    """By deal, the actions for which a seat's holder does not answer: a stand-in's, and those before a substitute."""
    found: defaultdict[int, set[int]] = defaultdict(set)
    table = Table.objects.filter(match=match).first() if match.stand_ins else None
    if table is None:
        return found
    came_in = {change["seat"]: change["seq"] for change in table.substitutions}
    counts: Counter[int] = Counter()
    for move in table.entries.filter(kind=StepKind.MOVE).order_by("seq"):
        first = counts[move.deal]
        counts[move.deal] += len(move.data["actions"])
        if move.data.get("stand_in") or move.seq <= came_in.get(move.seat, 0):
            found[move.deal].update(range(first, counts[move.deal]))
    return found
