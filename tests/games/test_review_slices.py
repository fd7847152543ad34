"""A review that gives way to other jobs."""

import random

from core.jobs import Run, fairness
from core.jobs.worker import run_job
from core.models import Job
from engine import Rules
from engine.players import Greedy, Random, play_match
from games.services import review
from games.services.matches import submit_record


def test_a_review_in_slices_repeats_no_work_and_finds_the_same(run_jobs, monkeypatch):
    played = play_match([Random(1), Greedy(), Random(2), Greedy()], random.Random(3), Rules(deals=(1,)))
    whole, sliced = (submit_record(played.record("abcd"), origin=f"test:{number}") for number in range(2))
    found = {}
    asked = []
    real = review.mistakes_in

    def mistakes_in(frames, seats, skip):
        asked.append(seats[0])
        if seats[0] not in found:
            found[seats[0]] = list(real(frames, seats, skip))
        return found[seats[0]]

    monkeypatch.setattr(review, "mistakes_in", mistakes_in)
    with monkeypatch.context() as unhurried:
        unhurried.setattr(Run, "turn_is_over", lambda run: False)
        review.request_review(whole, "203.0.113.9")
        run_jobs("review_match")

    monkeypatch.setattr(fairness, "TURN", 0 * fairness.TURN)
    review.request_review(sliced, "203.0.113.10")
    run_job(Job.objects.get(kind="review_match", key=sliced.pk).pk)
    assert (asked[4:], review.status_of(sliced)) == ([0], "working")
    run_jobs("review_match")
    whole.refresh_from_db()
    sliced.refresh_from_db()
    assert asked[4:] == [0, 1, 2, 3]
    assert sliced.review == whole.review != []
    accounts = set(Job.objects.filter(kind="review_match").values_list("account", flat=True))
    assert len(accounts) == 2 and not any("203." in account for account in accounts)
