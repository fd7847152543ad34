"""The coach's hints and review, and the screen that shows it."""

import json
import random
from dataclasses import replace

import pytest

from engine import PUSH, TAKE, Discard, Rules
from engine.coach import hint_for, mistakes_in, review_deal
from engine.coach.decisions import goes_out
from engine.coach.review import judge
from engine.players import Greedy, Master, Random, play_match
from games.models import Match, Table
from games.services.matches import submit_record
from games.services.review import frames_by_deal
from tests.support.positions import position
from tests.support.tables import BOTS, Player

RECORD = play_match([Random(1), Greedy(), Random(2), Greedy()], random.Random(3), Rules(deals=(1,))).record(
    ["Ann", "Bo", "<Cy>", "Di"]
)


def early(hand):
    return position(hand, opened=False).view(0)._replace(stock=108 - 6 - len(hand.split()))


@pytest.mark.parametrize("adviser", [Master, Greedy, Random])
def test_a_hint_never_misses_going_out(adviser):
    melds = "5S: 5S 6S 7S 8S", "K: KH KS KC"
    view = position("6S TD 9S TS 2D JK", *melds).view(0)
    assert goes_out(view, hint_for(view, [], adviser).actions)
    before = position("6S TD 9S TS 2D", *melds, phase="draw", upcard="JK").view(0)
    assert hint_for(before, [], adviser) == ([TAKE], "Take the joker. With it you can go out.")


def test_it_marks_a_wild_thrown_away_and_is_silent_where_two_choices_come_to_the_same():
    view = early("KS KH JK 7H 7S 4D 5S")
    assert [judge(view, [], [Discard(card)], 0) for card in ("4D", "5S")] == [None, None]
    mark = judge(view, [], [Discard("JK")], 0)
    assert mark.played == "Discard the joker." and mark.cost > mark.error


def test_it_marks_a_push_of_the_card_with_which_a_last_card_would_go_out():
    view = position("4S", "7: 7H 7S 7C", phase="draw", upcard="7D").view(0)
    view = view._replace(hand_sizes=(1, 12, 6, 1), opened=(True, False, False, True), stock=84)
    assert judge(view, [], [PUSH], 0).better == "Take the seven of diamonds."


def test_a_mark_does_not_depend_on_cards_that_its_player_could_not_see():
    frames = frames_by_deal(RECORD)[0]
    shuffled = [
        (replace(deal, stock=deal.stock[::-1], hands=(*deal.hands[1::-1], *deal.hands[2:])), *rest)
        if deal.turn == 2
        else (deal, *rest)
        for deal, *rest in frames
    ]
    swapped = [
        (replace(deal, hands=real.hands) if len(deal.hands[0]) != len(deal.hands[1]) else deal, *rest)
        for (deal, *rest), (real, *_) in zip(shuffled, frames, strict=True)
    ]
    assert list(review_deal(swapped, [2])) == list(review_deal(frames, [2])) != []


def test_a_worker_reviews_a_match_once_and_the_screen_fills_in(client, make_user, run_jobs):
    match = submit_record(RECORD, origin="test:1", users=[None, None, (cy := make_user("cy")).pk])
    screen = f"/replays/{match.pk}/review/"
    client.force_login(cy)
    assert "Review this match" in client.get(screen).text
    for _ in range(2):
        waiting = client.post(screen, follow=True).text
    assert "The coach is going through" in waiting and f"/ws/replays/{match.pk}/" in waiting
    assert run_jobs("review_match") == 1
    run_jobs()
    run_jobs("weigh_luck")

    marks = client.get(f"/api/v1{screen}").json()["marks"]
    own = sorted((mark for mark in marks if mark["seat"] == 2), key=lambda mark: -mark["cost"])
    page = client.get(screen).text
    assert (
        f"You lost by {RECORD['totals'][0] - RECORD['totals'][1]}" in page and "With luck taken out" in page
    )
    assert page.count("Try it again") == len(own) > 0
    assert all(mark["why"] in page and mark["advice"] in page for mark in own)
    assert own[0]["played"] in client.get(match.get_absolute_url()).text
    stored = json.dumps(Match.objects.get().review)
    assert own[0]["why"] not in stored and "Discard" not in stored

    client.logout()
    page = client.get(f"{screen}?seat=2").text
    assert "<bdi>Bo</bdi> and <bdi>Di</bdi> won by" in page and "What <bdi>&lt;Cy&gt;</bdi> could do" in page
    client.post(f"/replays/{match.pk}/retry/", {"deal": 1, "action": own[0]["action"]})
    [table] = Table.objects.all()
    assert client.get(f"/api/v1/tables/{table.pk}/").json()["retry"]["advice"].endswith(own[0]["advice"])


def test_a_review_that_release_1_stored_opens_and_can_be_tried_again(client, db):
    match = submit_record(RECORD, origin="test:1")
    mark = {"deal": 1, "action": 0, "seat": 2, "cost": 31, "error": 12, "played": "Push the two of clubs."}
    mark |= {"better": "Take the two of clubs.", "reason": "Take the two of clubs. It is wild."}
    Match.objects.update(review=[mark])
    assert client.get(f"/api/v1/replays/{match.pk}/review/").json()["marks"][0].items() >= mark.items()
    assert "It is wild. <strong>Better: Take the two" in client.get(f"/replays/{match.pk}/review/").text
    table = client.post(f"/replays/{match.pk}/retry/", {"deal": 1, "action": 0}).url
    assert client.get(f"/api/v1{table}").json()["retry"]["advice"] == "Better: Take the two of clubs."


def test_a_stand_ins_moves_are_not_held_against_the_player(api, make_user, run_jobs, monkeypatch):
    monkeypatch.setattr("games.tables.croupier.STAND_IN", "random")
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    ann = Player(api(make_user("ann")))
    deck = {"deck": RECORD["deals"][0]["deck"], "dealer": 3}
    ann.create(["ann", None, *BOTS[1:]], rules={"deals": [1]})
    Table.objects.update(fixed_deals=[deck])
    ann.post("bots")
    ann.post("leave")
    run_jobs()
    match = Match.objects.get()
    assert list(mistakes_in(frames_by_deal(match.record)[0], [0]))
    ann.client.post(f"/api/v1/replays/{match.pk}/review/")
    run_jobs()
    assert 0 not in [mark["seat"] for mark in Match.objects.get().review]
