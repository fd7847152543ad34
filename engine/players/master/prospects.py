"""How near a hand is to opening, and to going out."""

from typing import NamedTuple

from engine.players.master.masks import (
    EMPTY,
    LADDERS,
    NATURALS,
    Hand,
    cards_at,
    completers,
    copies,
    count,
    first,
    less,
    minus,
    near,
    plus,
    ranks_held,
    runs_held,
    same_rank,
    set_from,
    spans,
)
from engine.players.master.piles import Reach, stuck_in


class Terms(NamedTuple):
    """The contract, as so many runs of one length and so many sets; and the house rule for sets."""

    runs: int
    length: int
    sets: int
    distinct: bool


class ContractPlan(NamedTuple):
    """The best melds to work toward. They have `holes`, and any of the cards `outs` would leave one fewer."""

    holes: int
    outs: int
    rest: Hand
    ranks: int
    runs: int


class Burden(NamedTuple):
    """The naturals that only wilds can shed: `pairs` need one each, and `singles` two."""

    stuck: Hand
    pairs: int
    singles: Hand


def _plan_sets(hand: Hand, terms: Terms) -> ContractPlan:
    holes = outs = ranks = 0
    for _ in range(terms.sets):
        held = ranks_held(hand, terms.distinct)
        most = 3
        while not held[most]:
            most -= 1
        if most < 3:
            holes += 3 - most
            outs |= held[most] & ~(hand.once if terms.distinct else 0)
        apart = ~near(hand.once)
        rank = same_rank(first(held[most] & hand.once & apart or held[most]))
        ranks |= rank
        hand = less(hand, set_from(hand, rank, apart, terms.distinct))
    return ContractPlan(holes, outs, hand, ranks, 0)


def _plan_last(hand: Hand, terms: Terms) -> ContractPlan:
    """All of the contract but its first run."""
    if terms.sets:
        return _plan_sets(hand, terms)
    held = runs_held(hand.once, terms.length)
    most = terms.length
    while not held[most]:
        most -= 1
    lows = held[most]
    run = spans(lows & -lows, terms.length)
    outs = cards_at(spans(lows, terms.length)) & ~hand.once
    return ContractPlan(terms.length - most, outs, minus(hand, cards_at(run)), 0, run)


def plan_for(hand: Hand, terms: Terms) -> ContractPlan:
    """A plan with the fewest holes, and the outs of every such plan."""
    best = _plan_last(hand, terms)
    if not terms.runs:
        return best
    floor = best.holes
    fewest = 99
    outs = tried = 0
    held = runs_held(hand.once, terms.length)
    for holes in range(terms.length + 1):
        # The other meld does no better once this run has taken its cards. Of two runs, the fuller is first.
        if holes + (floor if terms.sets else holes) > fewest:
            break
        lows = held[terms.length - holes] & ~tried
        tried |= lows
        while lows:
            run = spans(lows & -lows, terms.length)
            lows &= lows - 1
            cards = cards_at(run)
            other = _plan_last(minus(hand, cards), terms)
            if holes + other.holes < fewest:
                fewest = holes + other.holes
                outs = 0
                best = ContractPlan(fewest, 0, other.rest, other.ranks, other.runs | run)
            if holes + other.holes == fewest:
                outs |= other.outs | cards & ~hand.once
    return ContractPlan(fewest, outs, best.rest, best.ranks, best.runs)


def reach_with(reach: Reach, plan: ContractPlan) -> Reach:
    """What the table would want with the plan's melds on it."""
    free = ~plan.runs & LADDERS
    above = reach.above | plan.runs << 1 & free
    return Reach(reach.sets | plan.ranks, above, reach.below | plan.runs >> 1 & free, reach.frees)


def _in_runs(cards: int) -> int:
    lows = cards & cards >> 1 & cards >> 2
    return cards_at(lows | lows << 1 | lows << 2)


def _less_sets(hand: Hand, distinct: bool) -> Hand:
    ranks = ranks_held(hand, distinct)[3]
    return minus(hand, ranks) if distinct else Hand(hand.once & ~ranks, hand.twice & ~ranks, 0)


def _less_melds(hand: Hand, distinct: bool) -> Hand:
    sets_first = _less_sets(hand, distinct)
    in_runs = _in_runs(hand.once)
    if not in_runs:
        return sets_first
    sets_first = minus(sets_first, _in_runs(sets_first.once))
    runs_first = _less_sets(minus(hand, in_runs), distinct)
    return sets_first if copies(sets_first, NATURALS) < copies(runs_first, NATURALS) else runs_first


def burden_of(hand: Hand, reach: Reach, distinct: bool) -> Burden:
    """A quick estimate: it pairs cards off greedily, those with one possible partner first."""
    loose = stuck_in(hand, reach)
    spare = hand.once & ~loose.once & ~reach.frees
    stuck = _less_melds(loose, distinct)
    bridged = cards_at((reach.above << 1 | reach.below >> 1) & LADDERS)
    rest = stuck
    singles = EMPTY
    pairs = waiting = 0
    while rest.once:
        choosy = rest.once & ~waiting
        card = first(choosy or rest.once)
        others = minus(rest, card)
        kin = (same_rank(card) | near(card)) & ~(card if distinct else 0)
        partners = others.once & kin
        if choosy and count(partners) > 1:
            waiting |= card
        elif partners:
            partner = first(partners & ~bridged or partners)
            rest = minus(others, partner)
            third = spare and spare & completers(plus(Hand(card, 0, 0), partner), distinct)
            if third:
                spare ^= first(third)
                stuck = minus(minus(stuck, card), partner)
            else:
                pairs += 1
        else:
            rest = others
            if card & bridged or kin & spare:
                pairs += 1
            else:
                singles = plus(singles, card)
    return Burden(stuck, pairs, singles)


def wilds_needed(burden: Burden) -> int:
    """How many wilds would shed it all."""
    return burden.pairs + 2 * copies(burden.singles, NATURALS)
