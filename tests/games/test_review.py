"""The coach's review."""

from engine import PUSH, TAKE, Discard, Rules
from engine.coach.review import judge
from games.matches import submit_record
from games.models import Match
from tests.engine.test_matches import some_record
from tests.support.positions import position

TABLE = ("7: 7H 7S 7C", "9: 9H 9S 9S")


def test_a_blunder_is_marked_with_the_better_play():
    view = position("KS", *TABLE, phase="draw", upcard="7D").view(0)
    view = view._replace(stock=94)
    mark = judge(view, [], [PUSH], 0)
    assert (mark.played, mark.better) == ("Push the seven of diamonds.", "Take the seven of diamonds.")
    assert mark.cost > mark.error
    assert judge(view, [], [TAKE], 0) is None


def test_it_is_silent_where_two_choices_come_to_the_same():
    view = position("KS KH 4D 5C QD", *TABLE, opened=False).view(0)._replace(stock=91)
    assert [judge(view, [], [Discard(card)], 0) for card in ("4D", "5C")] == [None, None]


def test_a_worker_reviews_a_match_once_and_its_page_shows_the_marks(db, client, run_jobs):
    match = submit_record(some_record(3, ("random", "greedy") * 2, Rules(deals=(1,))), origin="test:1")
    for _ in range(2):
        client.post(f"/replays/{match.pk}/review/")
    assert run_jobs("review_match") == 1
    marks = Match.objects.get().review
    assert marks and {mark["seat"] % 2 for mark in marks} >= {0}
    assert marks[0]["better"] in client.get(match.get_absolute_url()).text
