"""The melds on the table as masks, and what a play does to them."""

from typing import NamedTuple

from engine.players.master.masks import (
    LADDERS,
    WILD,
    Hand,
    alone,
    cards_at,
    less,
    minus,
    same_rank,
    size,
)

NEW = -1
ANY_SIZE = 108


class Pile(NamedTuple):
    """A meld. `run` is a run's cells, and 0 for a set, which has `room` for so many more cards."""

    run: int
    fits: int  # the naturals that a set may take, or that a run's wilds stand for
    wilds: int
    room: int


class PileStep(NamedTuple):
    """`cards` go `onto` a pile, or make a NEW one. A `swapper` first frees one of the wilds from the pile `source`."""

    cards: Hand
    onto: int
    cells: int  # where they go in a run, and 0 in a set
    swapper: int
    source: int


class PileLine(NamedTuple):
    """Some plays to the table, and what they leave."""

    hand: Hand
    piles: list[Pile]
    steps: list[PileStep]


class Reach(NamedTuple):
    """What the table wants: cards for its sets, the cells above and below its runs, and cards that free a wild."""

    sets: int
    above: int
    below: int
    frees: int


def new_pile(cards: Hand, cells: int, distinct: bool) -> Pile:
    """A run of these cards in `cells`, or a set if there are none."""
    if cells:
        return Pile(cells, cards_at(cells) & ~cards.once, cards.wilds, 0)
    if distinct:
        return Pile(0, same_rank(cards.once) & ~cards.once, cards.wilds, 4 - size(cards))
    return Pile(0, same_rank(cards.once), cards.wilds, ANY_SIZE)


def ends(pile: Pile) -> int:
    """The cells that would lengthen a run."""
    return (pile.run << 1 | pile.run >> 1) & ~pile.run & LADDERS


def reach_of(piles: list[Pile]) -> Reach:
    """What all these piles want."""
    sets = above = below = frees = 0
    for run, fits, wilds, room in piles:
        if run:
            above |= run << 1 & ~run
            below |= run >> 1 & ~run
        elif room:
            sets |= fits
        if wilds:
            frees |= fits
    return Reach(sets, above & LADDERS, below & LADDERS, frees)


def takes(reach: Reach) -> int:
    """The naturals that can be laid off at once."""
    return reach.sets | cards_at(reach.above | reach.below)


def chained(cards: int, above: int, below: int) -> int:
    """Those of the cards that can follow one another up from the cells `above`, or down from `below`."""
    cells = 0
    while (above | below) & cards:
        above &= cards
        below &= cards
        cells |= above | below
        above <<= 1
        below >>= 1
    return cards_at(cells)


def stuck_in(hand: Hand, reach: Reach) -> Hand:
    """The naturals that cannot be laid off or swapped as the table stands."""
    rest = minus(hand, chained(hand.once, reach.above, reach.below) | reach.frees)
    return Hand(rest.once & ~reach.sets, rest.twice & ~reach.sets, 0)


def fork(line: PileLine) -> PileLine:
    """A copy to play on from."""
    return PileLine(line.hand, line.piles.copy(), line.steps.copy())


def play(line: PileLine, step: PileStep, distinct: bool) -> PileLine:
    """The line with one more step. Its lists are changed in place, so `fork` one that is still wanted."""
    hand, piles, steps = line
    cards = step.cards
    if step.swapper:
        run, fits, wilds, room = piles[step.source]
        piles[step.source] = Pile(run, fits & ~step.swapper if run or distinct else fits, wilds - 1, room)
        hand = less(Hand(hand.once, hand.twice, hand.wilds + 1), alone(step.swapper))
    if step.onto == NEW:
        piles.append(new_pile(cards, step.cells, distinct))
    else:
        run, fits, wilds, room = piles[step.onto]
        if run and cards.once == WILD:
            fits |= cards_at(step.cells)
        elif distinct and not run:
            fits &= ~cards.once
        piles[step.onto] = Pile(run | step.cells, fits, wilds + cards.wilds, max(room - 1, 0))
    steps.append(step)
    return PileLine(less(hand, cards), piles, steps)
