"""Describes a position, and each choice in it, from one seat's knowledge alone.

A description is a list of fields, each a small count. The network reads a count above LEVELS - 1 as that.
"""

from typing import NamedTuple

from engine.players.master.masks import (
    NATURALS,
    WHOLE_PACK,
    WILD,
    Hand,
    alone,
    beside,
    completers,
    copies,
    count,
    first,
    less,
    near,
    penalty,
    plus,
    same_rank,
    size,
)
from engine.players.master.piles import PileLine, Reach, reach_of, stuck_in, takes
from engine.players.master.prospects import Terms, burden_of, plan_for, reach_with, wilds_needed

LEVELS = 16
# One network for each kind of decision.
DRAWING = 0
SHEDDING = 1
DISCARDING = 2

Fields = list[int]


class Other(NamedTuple):
    """What is known of another seat: cards in its hand, and those that it has taken and turned down."""

    cards: int
    is_open: bool
    known: Hand
    taken: int
    refused: int


class SeatFacts(NamedTuple):
    """All that a seat goes by, but for its own hand and the melds."""

    terms: Terms
    stock: int
    lead: int
    deals_left: int
    unseen: Hand
    left: Other
    partner: Other
    right: Other


def unseen_by(hand: Hand, face_up: Hand, left: Other, partner: Other, right: Other) -> Hand:
    """The cards whose place a seat does not know."""
    return less(less(less(less(less(WHOLE_PACK, hand), face_up), left.known), partner.known), right.known)


def describe_match(terms: Terms, stock: int, lead: int, deals_left: int) -> Fields:
    """The contract, the stock and the score."""
    return [
        4 * terms.runs + terms.sets + terms.length - 3,
        int(terms.distinct),
        stock // 6,
        max(8 + lead // (30 + 15 * min(deals_left, 4)), 0),
        min(deals_left, 4),
    ]


def describe_situation(facts: SeatFacts, line: PileLine, is_open: bool) -> Fields:
    """What all the options of a decision share."""
    reach = reach_of(line.piles)
    fields = describe_match(facts.terms, facts.stock, facts.lead, facts.deals_left)
    fields += [
        int(is_open),
        size(line.hand),
        len(line.piles),
        copies(facts.unseen, takes(reach)) // 3,
        copies(facts.unseen, reach.frees) // 2,
        facts.unseen.wilds,
    ]
    for other in (facts.left, facts.partner, facts.right):
        fields += [
            other.cards if other.is_open else 0,
            0 if other.is_open else max(other.cards - 5, 1),
            other.cards - size(other.known),
            size(stuck_in(other.known, reach)),
            other.known.wilds + count(other.known.once & reach.frees),
            count(other.taken),
        ]
    return fields


def describe_hand(hand: Hand, is_open: bool, reach: Reach, terms: Terms, unseen: Hand) -> Fields:
    """How near a hand is to opening and to going out, and what it would cost."""
    rest = hand
    holes = outs = links = 0
    if not is_open:
        plan = plan_for(hand, terms)
        rest = plan.rest
        holes = plan.holes
        outs = copies(unseen, plan.outs)
        reach = reach_with(reach, plan)
        links = copies(
            unseen, completers(hand, terms.distinct) if terms.sets else beside(hand.once) & ~hand.once
        )
    burden = burden_of(rest, reach, terms.distinct)
    swappers = count(rest.once & reach.frees)
    short = wilds_needed(burden) + holes - hand.wilds - swappers
    singles = burden.singles.once
    helpers = completers(burden.stuck, terms.distinct)
    return [
        0 if is_open else max(holes - hand.wilds + 3, 1),
        (outs + 1) // 2,
        links // 3,
        hand.wilds,
        swappers,
        size(hand),
        penalty(hand) // 10,
        penalty(hand) // 30,
        burden.pairs,
        size(burden.singles),
        size(burden.stuck),
        penalty(burden.stuck) // 5,
        max(short + 4, 0),
        size(rest) - rest.wilds - size(burden.stuck),
        (copies(unseen, helpers) + 1) // 2,
        copies(unseen, (same_rank(singles) | near(singles)) & ~helpers) // 3,
        copies(unseen, helpers | takes(reach) | reach.frees) // 4,
    ]


def _describe_card(card: int, hand: Hand, reach: Reach, facts: SeatFacts) -> Fields:
    """A card that leaves the seat: for the opponent on the left or, if pushed on, for partner."""
    rank = same_rank(card)
    close = near(card)
    touching = beside(card)
    fields = [
        penalty(alone(card)) // 5,
        3 if card & reach.frees else 2 if card & takes(reach) else int(close & takes(reach) != 0),
        copies(hand, rank),
        count(hand.once & close) + count(hand.once & touching),
        copies(hand, card),
        copies(facts.unseen, rank),
        copies(facts.unseen, close) + copies(facts.unseen, touching),
        copies(facts.unseen, card),
    ]
    for other in (facts.left, facts.partner):
        fields += [
            copies(other.known, rank),
            count(other.known.once & close) + count(other.known.once & touching),
            int(card & completers(other.known, facts.terms.distinct) != 0),
            count(other.taken & rank),
            count(other.taken & close),
            count(other.refused & rank) + 2 * count(other.refused & card),
            count(other.refused & close),
        ]
    return fields


def describe_draws(facts: SeatFacts, line: PileLine, is_open: bool, upcard: int) -> list[Fields]:
    """Pushing the upcard, then taking it."""
    reach = reach_of(line.piles)
    card = _describe_card(upcard, line.hand, reach, facts)
    before = describe_hand(line.hand, is_open, reach, facts.terms, facts.unseen)
    after = describe_hand(plus(line.hand, upcard), is_open, reach, facts.terms, facts.unseen)
    # What the card changes says more than the two hands do apart.
    changes = [max(7 + after[field] - before[field], 0) for field in range(len(before))]
    both = before + after + changes + card
    return [[LEVELS - 1] * len(both), both]


def describe_line(facts: SeatFacts, line: PileLine, start: PileLine, is_open: bool) -> Fields:
    """The hand that a line leaves, and what it gives the other seats."""
    before = reach_of(start.piles)
    reach = reach_of(line.piles)
    gifts = takes(reach) & ~takes(before)
    wilds = reach.frees & ~before.frees
    fields = describe_hand(line.hand, is_open or len(line.steps) > 0, reach, facts.terms, facts.unseen)
    fields += [
        size(start.hand) - size(line.hand),
        len(line.piles) - len(start.piles),
        copies(facts.unseen, gifts) // 2,
        copies(facts.unseen, wilds),
        copies(facts.unseen, before.frees & ~reach.frees),
        copies(facts.unseen, takes(before) & ~takes(reach)),
    ]
    for other in (facts.left, facts.partner, facts.right):
        freed = size(stuck_in(other.known, before)) - size(stuck_in(other.known, reach))
        fields += [max(freed, 0), copies(other.known, wilds), count(gifts & near(other.taken))]
    return fields


def discards_from(hand: Hand) -> list[int]:
    """The hand's different cards."""
    found = [WILD]
    cards = hand.once & NATURALS
    while cards:
        found.append(first(cards))
        cards ^= found[-1]
    return found if hand.wilds else found[1:]


def describe_discard(facts: SeatFacts, hand: Hand, reach: Reach, is_open: bool, card: int) -> Fields:
    """The hand that a discard leaves, and what the card is worth to others."""
    rest = less(hand, alone(card))
    return describe_hand(rest, is_open, reach, facts.terms, facts.unseen) + _describe_card(
        card, rest, reach, facts
    )
