"""Luck and chances on the site: the job, the pages and the routes."""

import random

import pytest
from django.contrib.auth.models import AnonymousUser

from core.jobs import SCORING
from core.models import Job
from engine import Rules
from engine.evaluation import luck_by_deal
from engine.players import Greedy, play_match
from games.models import Match, MatchSeat
from games.services import luck, matches
from games.services.chances import turns_to_list
from games.tables import sight, store
from tests.support.tables import BOTS, Player, is_own_turn

NAMES = ["Ann", "Bo", "Cy", "<Di>"]


def old_match(number, run_jobs, **details):
    record = play_match([Greedy()] * 4, random.Random(number), Rules(deals=(1,))).record(NAMES)
    match = matches.submit_record(record, origin=f"test:{number}", **details)
    run_jobs()
    match.refresh_from_db()
    return match


def play_until(players, done):
    while not done(state := players[0].state):
        if state["view"]["turn"] is None:
            for player in players:
                player.post("ready")
        else:
            players[state["view"]["turn"]].move()


def test_luck_follows_the_scorecard_on_another_queue_and_changes_nothing(ann, run_jobs, client):
    ann.create(["ann", *BOTS], rules={"deals": [1]})
    while not (state := ann.state)["scorecard"]:
        ann.move() if is_own_turn(state) else run_jobs()
    match = Match.objects.get()
    assert match.luck is None and Job.objects.get(kind="weigh_luck").queue != SCORING
    route = f"/api/v1/replays/{match.pk}/luck/"
    assert ann.client.get(route).json() == {"status": "working", "deals": [], "luck": None, "text": None}

    assert run_jobs("weigh_luck") == 1
    answer = ann.client.get(route).json()
    assert answer["deals"] == luck_by_deal(match.record) == [answer["luck"]] == [MatchSeat.objects.get().luck]
    assert answer["text"].startswith("You won by" if match.winner == 0 else "You lost by")
    assert ann.state["scorecard"] == state["scorecard"] and Match.objects.get().record == match.record
    client.force_login(MatchSeat.objects.get().user)
    assert answer["text"] in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize(
    ("team", "deals", "lucks", "said"),
    [
        (0, [[120, 0]], [-181.0], "You lost by 120. The cards were worth 180 to them."),
        (1, [[120, 0]], [-181.0], "You won by 120. The cards were worth 180 to you."),
        (0, [[50, 0], [0, 50]], [2.4, -0.1], "The match was drawn. The cards favoured neither side."),
        (None, [[120, 0]], [31.0], "Bo & <Di> won by 120. The cards were worth 30 to Ann & Cy."),
    ],
)
def test_the_sentence_speaks_from_the_readers_side(team, deals, lucks, said):
    assert luck.luck_for(Match(players=NAMES, deals=deals, totals=[0, 0], luck=lucks), team).sentence == said


def test_a_bot_that_holds_both_seats_is_named_once():
    names = ["mine@1", "Bo", "mine@1", "Di"]
    told = luck.luck_for(Match(players=names, deals=[[0, 120]], totals=[0, 120], luck=[30.0]), None)
    assert told.sentence == "mine@1 won by 120. The cards were worth 30 to mine@1."
    assert told.without_luck == "With luck taken out, mine@1 was about 90 ahead."
    turns = [{"deal": 1, "before": 0.5, "after": after} for after in (0.7, 0.2)]
    assert [turn["swing"] for turn in turns_to_list({"turning_points": turns}, names)] == [
        "Deal 1: mine@1 goes from 50% to 70%.",
        "Deal 1: Bo & Di go from 50% to 80%.",
    ]


def test_the_deals_add_up_to_the_match():
    told = luck.luck_for(Match(players=NAMES, deals=[[0, 20]] * 3, totals=[0, 60], luck=[12.0] * 3), 0)
    assert sum(deal.luck for deal in told.deals) == told.luck == 35
    assert told.without_luck == "With luck taken out, you were about 25 ahead."


def test_an_old_match_gets_its_luck_when_first_looked_at_and_one_cut_short_never(client, run_jobs):
    match = old_match(1, run_jobs)
    assert run_jobs("weigh_luck") == 0
    for _ in range(2):
        assert "Working out how much was luck" in client.get(match.get_absolute_url()).text
    assert run_jobs("weigh_luck") == 1
    page = client.get(match.get_absolute_url()).text
    assert "The cards " in page and "Turning points" in page and "<Di>" not in page

    stopped = old_match(2, run_jobs)
    Match.objects.filter(pk=stopped.pk).update(stopped={"reason": "abandoned", "seat": None, "detail": ""})
    assert "how much was luck" not in client.get(stopped.get_absolute_url()).text
    assert run_jobs("weigh_luck") == 0


def test_a_players_page_takes_luck_out_and_keeps_private_matches_private(client, api, make_user, run_jobs):
    bo = make_user("bo")
    played = [old_match(number, run_jobs, users=[None, bo.pk], private=number == 2) for number in range(3)]
    page, route = f"/players/{bo.pk}/", f"/api/v1/players/{bo.pk}/luck/"
    assert api(bo).get(route).json()["working"] == 3
    assert "The luck of 2 matches is still" in client.get(page).text
    run_jobs("weigh_history")

    own = api(bo).get(route).json()
    margin = sum(match.totals[0] - match.totals[1] for match in played) / 3
    lucky = -sum(Match.objects.get(pk=match.pk).luck[0] for match in played) / 3
    assert [own[key] for key in ("matches", "margin", "luck", "adjusted_margin", "working")] == pytest.approx(
        [3, margin, lucky, margin - lucky, 0]
    )
    assert client.get(route).json()["matches"] == 2 and "from 2 matches" in client.get(page).text
    for secret in ("luck", "chances"):
        assert client.get(f"/api/v1/replays/{played[2].pk}/{secret}/").status_code == 404
    assert client.get("/api/v1/players/999999/luck/").status_code == 404


def test_the_give_or_take_is_two_standard_errors_once_there_are_many_matches(make_user):
    bo, chance = make_user("bo"), random.Random(1)
    rows = Match.objects.bulk_create(Match(origin=f"test:{number}") for number in range(400))
    MatchSeat.objects.bulk_create(
        MatchSeat(match=match, seat=0, user=bo, outcome="won", deals=4, luck=chance.gauss(-80, 100))
        for match in rows
    )
    figures = luck.luck_of_history(matches.history_of(bo, AnonymousUser()))
    assert figures.give_or_take == pytest.approx(2 * 100 / 4 / 20, rel=0.1)
    assert abs(figures.adjusted_margin - 20) < figures.give_or_take and figures.verdict.startswith("Ahead")


def test_only_spectators_are_given_a_chance_and_only_they_cost_one(four, api, make_user, monkeypatch):
    players = four()
    watcher = Player(api(make_user("watcher")), players[0].table)
    seen = [watcher.state["chance"]]
    for _ in range(3):
        players[players[0].state["view"]["turn"]].move()
        seen.append(watcher.state["chance"])
    assert (
        watcher.get("chances/").json() == {"seq": watcher.state["seq"], "deals": [seen]}
        and len(set(seen)) > 1
    )

    calls = []
    monkeypatch.setattr(sight, "public_chance", lambda view: calls.append(view) or 0.5)
    scene = sight.Scene(store.load(watcher.table))
    assert [scene.state(seat)["chance"] for seat in range(4)] == [None] * 4 and calls == []
    assert [scene.state(None)["chance"] for _ in range(3)] == [0.5] * 3
    assert [view.hand for view in calls] == [()]


def test_a_broadcast_has_open_chances_only_for_the_deals_that_it_shows(four):
    players = four(rules={"deals": [1, 5, 5]})
    assert players[0].get("broadcast/").status_code == 404
    play_until(players, lambda state: state["view"]["deal"] == 2)
    first = players[0].get("broadcast/").json()
    assert [len(along) for along in first["chances"]["deals"]] == [len(first["frames"])]
    assert {point["deal"] for point in first["chances"]["turning_points"]} <= {1}
