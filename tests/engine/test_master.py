"""The master's choices and costs, and that its masks agree with the engine."""

import random

import pytest

from engine import CONTRACTS, PACK, Discard, Rules, points
from engine.cards import WILDS
from engine.finder import shortfall
from engine.finder.opening import SHAPES
from engine.players import Master, play_match
from engine.players.master import masks
from engine.players.master.lines import lines_from
from engine.players.master.piles import reach_of
from engine.players.master.prospects import Terms, plan_for
from engine.players.master.translation import MASK, facts_of, hand_of, line_of, plays_for


class Examined(Master):
    """Checks every decision that it makes."""

    def __init__(self, wild_costs):
        super().__init__()
        self.wild_costs = wild_costs

    def draw(self, view):
        best, other = self.choices(view)
        assert best.actions == (super().draw(view),)
        assert (best.cost, self.cost_of(view, other.actions)) == (0, other.cost)
        return best.actions[0]

    def play(self, view):
        choices = self.choices(view)
        assert list(choices[0].actions) == super().play(view)
        for choice in (choices[0], choices[-1]):
            assert self.cost_of(view, choice.actions) == pytest.approx(choice.cost)
        for line in lines_from(line_of(view), view.is_open, facts_of(view, self.memory).terms):
            after = line_of(plays_for(line, view)[1])
            assert (after.hand, reach_of(after.piles)) == (line.hand, reach_of(line.piles))
        if not view.is_open:
            self.wild_costs += [self.cost_of(view, [Discard(card)]) for card in view.hand if card in WILDS]
        return choices[0].actions


@pytest.mark.parametrize("rules", [Rules(), Rules(distinct_suit_sets=True, all_wild_melds=True)])
def test_it_plays_its_first_choice_and_every_line_is_what_it_thinks(rules):
    wild_costs = []
    assert play_match([Examined(wild_costs) for _ in range(4)], random.Random(1), rules).is_over
    assert sum(wild_costs) / len(wild_costs) > 15


def test_a_plans_holes_and_outs_are_the_finders():
    chance = random.Random(0)
    naturals = sorted(set(PACK) - WILDS)
    for _ in range(200):
        cards = chance.sample(PACK, chance.randint(5, 18))
        contract = chance.choice(list(CONTRACTS.values()))
        rules = Rules(distinct_suit_sets=chance.random() < 0.3)
        hand = hand_of(cards)
        plan = plan_for(hand, Terms(*SHAPES[contract][1:], rules.distinct_suit_sets))
        short = shortfall(cards, contract, rules)
        assert (plan.holes - hand.wilds, masks.size(hand), masks.penalty(hand)) == (
            short,
            len(cards),
            points(cards),
        )
        if not rules.distinct_suit_sets:
            drawable = [card for card in naturals if cards.count(card) < 2]
            outs = [card for card in drawable if shortfall([*cards, card], contract, rules) < short]
            assert [card for card in drawable if MASK[card] & plan.outs] == outs, (cards, contract)
