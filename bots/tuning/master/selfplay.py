"""Practice matches, played on the master's own masks and with its own choices. Written for Numba to compile."""

import math
from typing import NamedTuple

from bots.tuning.master.decisions import Learner, Trial, decide, learn_from
from bots.tuning.master.layers import as_variable
from bots.tuning.networks import Array
from engine.players.expert.features import DEAL_SPREAD
from engine.players.master.features import (
    DISCARDING,
    DRAWING,
    SHEDDING,
    Fields,
    Other,
    SeatFacts,
    describe_discard,
    describe_draws,
    describe_hand,
    describe_line,
    describe_match,
    describe_situation,
    discards_from,
    unseen_by,
)
from engine.players.master.lines import NO_STEP, lines_from
from engine.players.master.masks import EMPTY, WHOLE_PACK, WILD, Hand, alone, less, penalty, plus, size
from engine.players.master.network import POINTS_A_UNIT
from engine.players.master.piles import Pile, PileLine, reach_of
from engine.players.master.prospects import Terms
from engine.rules import STALL_TURNS

# The runs, their length and the sets of each deal.
CONTRACTS = ((0, 3, 2), (1, 4, 1), (2, 4, 0), (0, 3, 3), (2, 5, 0))
FIRST_HAND = 6
NO_CARD = -1
# The share of a reward that is for the chance of winning the match. The rest is for the deal's margin.
FOR_THE_MATCH = 0.65


class Practice(NamedTuple):
    """A deal in play. Its lists, which are by seat but for the last three, change in place."""

    terms: Terms
    lead: int  # team 0's
    deals_left: int
    hands: list[Hand]
    opened: list[bool]
    known: list[Hand]
    taken: list[int]
    refused: list[int]
    piles: list[Pile]
    stock: list[int]  # top last
    decisions: list[Trial]


def _other(deal: Practice, seat: int) -> Other:
    seat %= 4
    return Other(
        size(deal.hands[seat]), deal.opened[seat], deal.known[seat], deal.taken[seat], deal.refused[seat]
    )


def _stock_of(deal: Practice) -> Hand:
    stock = EMPTY
    for card in deal.stock:
        stock = plus(stock, card)
    return stock


def _facts(deal: Practice, seat: int) -> SeatFacts:
    face_up = less(WHOLE_PACK, _stock_of(deal))
    for hand in deal.hands:
        face_up = less(face_up, hand)
    left = _other(deal, seat + 1)
    partner = _other(deal, seat + 2)
    right = _other(deal, seat + 3)
    unseen = unseen_by(deal.hands[seat], face_up, left, partner, right)
    lead = -deal.lead if seat % 2 else deal.lead
    return SeatFacts(deal.terms, len(deal.stock), lead, deal.deals_left, unseen, left, partner, right)


def _describe_whole(deal: Practice, seat: int, facts: SeatFacts, network: int, upcard: int) -> Fields:
    """For the critic: every hand, and the next two with the upcard if there is one."""
    reach = reach_of(deal.piles)
    stock = _stock_of(deal)
    fields = describe_match(deal.terms, facts.stock, facts.lead, deal.deals_left)
    fields += [network, stock.wilds, len(deal.piles)]
    for step in range(4 if upcard == NO_CARD else 6):
        other = (seat + step) % 4
        hand = deal.hands[other] if step < 4 else plus(deal.hands[other], upcard)
        fields += describe_hand(hand, deal.opened[other], reach, deal.terms, stock)
    return fields


def _line_of(deal: Practice, seat: int) -> PileLine:
    return PileLine(deal.hands[seat], deal.piles.copy(), [NO_STEP][:0])


def _choose(
    learner: Learner,
    deal: Practice,
    seat: int,
    facts: SeatFacts,
    network: int,
    options: list[Fields],
    upcard: int,
) -> int:
    if len(options) == 1:
        return 0
    whole = _describe_whole(deal, seat, facts, network, upcard)
    situation = describe_situation(facts, _line_of(deal, seat), deal.opened[seat])
    deal.decisions.append(decide(learner, seat % 2, whole, network, situation, options))
    return deal.decisions[-1].chosen


def _draw(learner: Learner, deal: Practice, seat: int, upcard: int) -> bool:
    """True if it took the upcard."""
    facts = _facts(deal, seat)
    options = describe_draws(facts, _line_of(deal, seat), deal.opened[seat], upcard)
    took = _choose(learner, deal, seat, facts, as_variable(DRAWING), options, upcard) == 1
    receiver = seat if took else (seat + 1) % 4
    deal.hands[receiver] = plus(deal.hands[receiver], upcard)
    deal.known[receiver] = plus(deal.known[receiver], upcard)
    if took:
        deal.taken[seat] |= upcard
        return True
    deal.refused[seat] |= upcard
    deal.hands[receiver] = plus(deal.hands[receiver], deal.stock.pop())
    if deal.stock:
        deal.hands[seat] = plus(deal.hands[seat], deal.stock.pop())
    return False


def _keep(deal: Practice, seat: int, hand: Hand) -> None:
    deal.known[seat] = less(deal.known[seat], less(deal.hands[seat], hand))
    deal.hands[seat] = hand


def _finish_turn(learner: Learner, deal: Practice, seat: int) -> int:
    """The discard, or NO_CARD if the seat went out."""
    start = _line_of(deal, seat)
    lines = lines_from(start, deal.opened[seat], deal.terms)
    for line in lines:
        if size(line.hand) <= 1:
            return NO_CARD
    facts = _facts(deal, seat)
    no_card = as_variable(NO_CARD)
    if len(lines) > 1:
        options = [describe_line(facts, line, start, deal.opened[seat]) for line in lines]
        line = lines[_choose(learner, deal, seat, facts, as_variable(SHEDDING), options, no_card)]
        _keep(deal, seat, line.hand)
        deal.piles.clear()
        deal.piles.extend(line.piles)
        deal.opened[seat] = deal.opened[seat] or len(line.steps) > 0
    hand = deal.hands[seat]
    reach = reach_of(deal.piles)
    cards = discards_from(hand)
    options = [describe_discard(facts, hand, reach, deal.opened[seat], card) for card in cards]
    card = cards[_choose(learner, deal, seat, facts, as_variable(DISCARDING), options, no_card)]
    _keep(deal, seat, less(hand, alone(card)))
    deal.refused[seat] |= card
    return card


def _play_deal(learner: Learner, deal: Practice, seat: int) -> int:
    """Team 0's margin."""
    while deal.stock[-1] == WILD:
        deal.stock.insert(0, deal.stock.pop())
    upcard = deal.stock.pop()
    takes_in_a_row = 0
    while takes_in_a_row < STALL_TURNS:
        last_card = len(deal.stock) == 1
        takes_in_a_row = takes_in_a_row + 1 if _draw(learner, deal, seat, upcard) else 0
        if last_card and not takes_in_a_row:
            break
        upcard = _finish_turn(learner, deal, seat)
        if upcard == NO_CARD:
            deal.hands[seat] = EMPTY
            deal.hands[seat ^ 2] = EMPTY
            break
        seat = (seat + 1) % 4
    hands = deal.hands
    return penalty(hands[1]) + penalty(hands[3]) - penalty(hands[0]) - penalty(hands[2])


def _win_chance(lead: int, deals_left: int) -> float:
    return (1 + math.erf(lead / (DEAL_SPREAD * math.sqrt(2 * deals_left + 0.02)))) / 2


def _reward(lead: int, margin: int, deals_left: int) -> float:
    """The margin, mixed with what it did to the chance of winning, which is turned into points at the going rate."""
    spread = DEAL_SPREAD * math.sqrt(deals_left + 1)
    chance_a_point = math.exp(-min((lead / spread) ** 2, 1.5) / 2) / (spread * math.sqrt(2 * math.pi))
    swing = _win_chance(lead + margin, deals_left) - _win_chance(lead, deals_left + 1)
    return (FOR_THE_MATCH * swing / chance_a_point + (1 - FOR_THE_MATCH) * margin) / POINTS_A_UNIT


def practise(learner: Learner, decks: Array, distinct: bool) -> int:
    """Plays a match with these five decks, adds its gradients to the learner's, and gives how many decisions it had."""
    lead = decided = 0
    # Numba takes a list's type from its first item.
    no_decisions = [decide(learner, lead, [lead], lead, [lead], [[lead]])][:0]
    no_piles = [Pile(0, 0, 0, 0)][:0]
    for number in range(len(CONTRACTS)):
        runs, length, sets = CONTRACTS[number]
        stock = list(decks[number])
        hands = [EMPTY] * 4
        for dealt in range(4 * (FIRST_HAND + number)):
            hands[dealt % 4] = plus(hands[dealt % 4], stock.pop())
        deal = Practice(
            Terms(runs, length, sets, distinct),
            lead,
            len(CONTRACTS) - number - 1,
            hands,
            [False] * 4,
            [EMPTY] * 4,
            [0] * 4,
            [0] * 4,
            no_piles.copy(),
            stock,
            no_decisions.copy(),
        )
        margin = _play_deal(learner, deal, number % 4)
        learn_from(learner, deal.decisions, _reward(lead, margin, deal.deals_left))
        lead += margin
        decided += len(deal.decisions)
    return decided
