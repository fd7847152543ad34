"""The coach's review."""

import random

from engine import Discard, Rules
from engine.coach.review import judge
from engine.players import Greedy, Random, play_match
from games.models import Match
from games.services.matches import submit_record
from games.services.review import marks_of
from tests.support.positions import position


def test_it_is_silent_where_two_choices_come_to_the_same():
    view = position("KS KH 4D 5C QD", "7: 7H 7S 7C", "9: 9H 9S 9S", opened=False).view(0)._replace(stock=91)
    assert [judge(view, [], [Discard(card)], 0) for card in ("4D", "5C")] == [None, None]


def test_a_worker_reviews_a_match_once_and_marks_the_wild_that_was_thrown_away(client, make_user, run_jobs):
    played = play_match([Random(1), Greedy(), Random(2), Greedy()], random.Random(3), Rules(deals=(1,)))
    match = submit_record(played.record("abcd"), origin="test:1", users=[None, (bo := make_user("bo")).pk])
    for _ in range(2):
        client.post(f"/replays/{match.pk}/review/")
    assert run_jobs("review_match") == 1
    mark = marks_of(Match.objects.get())[0]
    assert (mark["seat"], mark["played"]) == (2, "Discard the two of spades.") and mark["cost"] > mark[
        "error"
    ]
    client.force_login(bo)
    page = client.get(match.get_absolute_url()).text
    assert mark["why"] in page and "None of your own decisions" in page
