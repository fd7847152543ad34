"""The evaluation of a position, luck, and the chance of winning."""

import json
import random
from dataclasses import replace
from itertools import permutations
from statistics import fmean, variance

import numpy as np
import pytest

from bots.fitting.examples import examples_from
from bots.fitting.fit import fit
from bots.fitting.regression import Regression
from bots.fitting.sparring import sparring_record
from engine import PACK, PUSH, TAKE, Deal, Discard, Match, Rules, is_wild, shuffled
from engine.evaluation import (
    chances_along,
    expected_margin,
    luck_by_deal,
    public_chance,
    turning_points,
    win_chance,
    with_luck,
)
from engine.evaluation.forecast import FITTED
from engine.evaluation.luck import surprise
from engine.evaluation.network import Network
from engine.players import Greedy, Random, play_match
from engine.records import replay

NAMES = ["Ann", "Bo", "Cy", "Di"]
ONE_DEAL = Rules(deals=(1,))


def record_of(seed, rules=ONE_DEAL, players=(Greedy,) * 4):
    return play_match([player(seed) for player in players], random.Random(seed), rules).record(NAMES)


def positions_of(record):
    deals = [[] for _ in record["deals"]]
    replay(record, lambda deal, *led: deals[deal.number - 1].append((deal, *led)))
    return deals


def luck_after(deck, choose, rules=ONE_DEAL):
    """The luck of a deal that is stopped once `choose(deal)` gives no action."""
    match = Match(rules)
    match.start_deal(deck)
    while not match.deal.end and (action := choose(match.deal)):
        match.apply(action)
    if not match.is_over:
        match.stop("abandoned")
    return luck_by_deal(match.record(NAMES))[0]


def test_a_surprise_sums_to_zero_over_all_orders_whatever_the_cards_are_worth():
    cards = ["3C", "3C", "5D", "8H", "9S", "KD", "JK"]
    worth = {"3C": 7, "5D": -40, "8H": 1, "9S": 300, "KD": 12, "JK": 90}.get
    surprises = [surprise(order, {"JK"}, worth) for order in permutations(cards)]
    assert fmean(surprises) == pytest.approx(0, abs=1e-9) and max(surprises) > 100


def test_the_luck_of_a_dealing_sums_to_zero_over_the_seatings_of_its_hands():
    deck = shuffled(random.Random(4))
    hands = [deck[seat:24:4] for seat in range(4)]
    decks = [[card for round in zip(*order, strict=True) for card in round] for order in permutations(hands)]
    lucks = [luck_after([*dealt, *deck[24:]], lambda deal: None) for dealt in decks]
    assert fmean(lucks) == pytest.approx(0, abs=0.05) and max(lucks) > 1


def test_a_push_averages_zero_over_the_whole_stock_and_buried_wilds_are_not_among_it(monkeypatch):
    monkeypatch.setattr("engine.evaluation.luck.luck_of_dealing", lambda deal: 0)
    # With one group the mean is exact, so turning the stock through every place is as good as every order.
    monkeypatch.setattr("engine.evaluation.luck.IDLE_GROUPS", 1)
    monkeypatch.setattr("engine.evaluation.luck.movers_margin", lambda numbers: hash(tuple(numbers)) % 200)
    deck = sorted(shuffled(random.Random(2)), key=is_wild)
    top, stock = [*deck[:24], *deck[-3:], deck[24]], deck[25:-3]

    def push(deal):
        return PUSH if deal.phase == "draw" else None

    lucks = [luck_after([*top, *stock[turn:], *stock[:turn]], push) for turn in range(len(stock))]
    assert fmean(lucks) == pytest.approx(0, abs=0.05) and max(lucks) > 10


def test_taking_and_discarding_are_never_luck():
    deck = shuffled(random.Random(6))

    def take_and_discard(deal):
        return TAKE if deal.phase == "draw" else Discard(deal.hands[deal.turn][0])

    assert luck_after(deck, take_and_discard) == luck_after(deck, lambda deal: None)


def test_a_pushed_wild_is_its_receivers_luck_and_a_drawn_one_the_pushers():
    deck = sorted(shuffled(random.Random(2)), key=is_wild)

    def one_turn(deal):
        if deal.turn == 1:
            return PUSH if deal.phase == "draw" else Discard(deal.hands[1][0])
        return None

    def luck_with_a_wild_at(place):
        return luck_after([*deck[:place], deck[-1], *deck[place:-1]], one_turn)

    # Seat 1 pushes to seat 2, of team 0.
    assert luck_with_a_wild_at(25) > luck_after(deck, one_turn) > luck_with_a_wild_at(26)


def test_a_deal_that_empties_the_stock_has_its_luck():
    deck = sorted(shuffled(random.Random(2)), key=is_wild)
    deck[24:24] = [deck.pop() for _ in range(4)]

    def always_push(deal):
        return PUSH if deal.phase == "draw" else Discard(deal.hands[deal.turn][0])

    assert abs(luck_after(deck, always_push)) < 1000


def test_luck_explains_much_of_the_margin_and_a_record_with_it_still_replays():
    records = [with_luck(record_of(seed)) for seed in range(25)]
    deals = [record["deals"][0] for record in records]
    margins = [deal["points"][1] - deal["points"][0] for deal in deals]
    adjusted = [margin - deal["luck"] for margin, deal in zip(margins, deals, strict=True)]
    assert variance(adjusted) < 0.7 * variance(margins)
    assert list(replay(json.loads(json.dumps(records[0]))).totals) == records[0]["totals"]


def test_hidden_cards_change_the_open_chance_and_never_the_public_one():
    chance = random.Random(1)
    moved = 0
    for deal, *_ in positions_of(record_of(3, Rules(deals=(2,))))[0][:-1]:
        hidden = [card for cards in (*deal.hands, deal.stock) for card in cards]
        chance.shuffle(hidden)
        hands = tuple(tuple(hidden.pop() for _ in hand) for hand in deal.hands)
        other = replace(deal, hands=hands, stock=tuple(hidden))
        assert len({public_chance(one.view(seat)) for one in (deal, other) for seat in (None, 0, 1)}) == 1
        moved += abs(win_chance(deal) - win_chance(other)) > 0.02
        assert expected_margin(deal) == expected_margin(replace(deal, stock=deal.stock[::-1]))
    assert moved > 3


def test_the_chance_follows_the_lead_the_side_and_the_deals_to_come():
    def chance(totals, number=1, dealer=0):
        return win_chance(
            Deal.start(shuffled(random.Random(5)), dealer, Rules(deals=(1,) * 5), number, totals)[0]
        )

    assert chance((0, 0)) < chance((0, 200)) < chance((0, 200), number=5) < chance((0, 9000), number=5)
    assert chance((0, 200)) == pytest.approx(1 - chance((200, 0), dealer=1))
    assert chance((0, 0), number=7) == chance((0, 0), number=5)  # a deal that breaks a tie


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(distinct_suit_sets=True, all_wild_melds=True, deals=(4, 3))]
)
def test_chances_end_at_the_result_and_the_turning_points_are_named(rules):
    record = record_of(8, rules, (Greedy, Greedy, Random, Greedy))
    deals = positions_of(record)
    chances = [chances_along(positions) for positions in deals]
    assert list(map(len, chances)) == list(map(len, deals)) and chances[-1][-1] == 1 - record["winner"]
    points = turning_points(deals, chances, NAMES)
    assert 0 < len(points) <= 5 and points == sorted(points)
    for point in points:
        event = deals[point.deal - 1][point.action][2][0]
        assert abs(point.after - point.before) >= 0.07
        assert point.text.startswith(NAMES[event["seat"]]) if point.action else "dealt" in point.text


def test_the_largest_hand_overflows_nothing():
    deal = Deal.start(list(PACK), 0)[0]
    hands = (deal.hands[0] + deal.stock[1:], *deal.hands[1:])
    for turn in range(4):
        assert abs(expected_margin(replace(deal, hands=hands, stock=deal.stock[:1], turn=turn))) < 2000


def test_whole_numbers_give_what_the_fitted_network_does():
    chance = np.random.default_rng(1)
    inputs = chance.integers(0, 9, (200, 12))
    inputs[:, -1] = 3
    regression = Regression(inputs, [8, 6, 3], chance)
    network = Network(regression.stored(fixed=[3]))
    margins = [network.outputs(row[:-1].tolist())[0] for row in inputs]
    assert (
        margins == pytest.approx(regression.predict(inputs)[:, 0], abs=0.02)
        and max(margins) > min(margins) + 0.2
    )


def test_fitting_is_seeded_and_makes_networks_of_the_shape_that_is_shipped():
    examples = examples_from(map(sparring_record, (2, 3)))
    fitted, shipped = fit(examples, passes=2), json.loads(FITTED.read_text())
    assert fitted == fit(examples, passes=2)
    for name in ("open_hands", "public"):
        assert [np.shape(layer["weights"]) for layer in fitted[name]] == [
            np.shape(layer["weights"]) for layer in shipped[name]
        ]
