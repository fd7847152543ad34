"""The sensible ways to play to the table, from holding everything to shedding everything."""

from engine.players.master.masks import (
    EACH_SUIT,
    LADDERS,
    NATURALS,
    WILD,
    Hand,
    alone,
    cards_at,
    copies,
    first,
    less,
    near,
    penalty,
    ranks_held,
    runs_held,
    same_rank,
    set_from,
    size,
    spans,
)
from engine.players.master.piles import (
    NEW,
    PileLine,
    PileStep,
    chained,
    ends,
    fork,
    play,
    reach_of,
    stuck_in,
    takes,
)
from engine.players.master.prospects import Terms, burden_of, plan_for, wilds_needed

NO_STEP = PileStep(Hand(0, 0, 0), NEW, 0, 0, 0)
MOST_OPENINGS = 12
TWOS_PLACES = EACH_SUIT << 1


def _melds_in(hand: Hand, length: int, most_wilds: int, wanted: int, distinct: bool) -> list[PileStep]:
    """The runs of `length`, or the sets if that is 0, that hold a wanted card. Sets use wanted cards first."""
    found = [NO_STEP]
    if length:
        lows = runs_held(hand.once, length)[max(length - most_wilds, 1)]
        while lows:
            cells = spans(lows & -lows, length)
            lows &= lows - 1
            cards = cards_at(cells) & hand.once
            if cards & wanted:
                found.append(
                    PileStep(Hand(cards, 0, length - copies(Hand(cards, 0, 0), cards)), NEW, cells, 0, 0)
                )
    else:
        ranks = ranks_held(hand, distinct)[max(3 - most_wilds, 1)] & wanted
        while ranks:
            rank = same_rank(first(ranks))
            ranks &= ~rank
            same = set_from(hand, rank, wanted & ~near(hand.once), distinct)
            if not same.once & wanted:
                same = set_from(hand, rank, wanted, distinct)
            found.append(PileStep(Hand(same.once, same.twice, 3 - size(same)), NEW, 0, 0, 0))
    return found[1:]


def _opened(start: PileLine, terms: Terms) -> PileLine:
    """The line that opens with fewest wilds and leaves the lightest burden, or `start` if there is none."""
    holes = plan_for(start.hand, terms).holes
    if holes > start.hand.wilds:
        return start
    kept = start.hand.wilds - holes
    partial = [start]
    for number in range(terms.runs + terms.sets):
        length = terms.length if number < terms.runs else 0
        last = number == terms.runs + terms.sets - 1
        longer = partial[:0]
        for line in partial:
            for step in _melds_in(line.hand, length, line.hand.wilds - kept, NATURALS, terms.distinct):
                # Of two melds of a kind, the one with fewer wilds goes first.
                in_order = number in (0, terms.runs) or step.cards.wilds >= line.steps[-1].cards.wilds
                if in_order and not (last and len(longer) == MOST_OPENINGS):
                    longer.append(play(fork(line), step, terms.distinct))
        partial = longer
    best = start
    lightest = 10**6
    for line in partial:
        burden = burden_of(line.hand, reach_of(line.piles), terms.distinct)
        weight = 40 * wilds_needed(burden) + penalty(burden.stuck)
        if weight < lightest:
            best = line
            lightest = weight
    return best


def _with_swap(line: PileLine, step: PileStep, frees: int) -> PileStep:
    """The step, with one of its wilds from the table if that can be had."""
    swappers = less(line.hand, step.cards).once & frees
    if step.cards.wilds and swappers:
        for source, pile in enumerate(line.piles):
            if pile.wilds and pile.fits & swappers and source != step.onto:
                return PileStep(step.cards, step.onto, step.cells, first(pile.fits & swappers), source)
    return step


def _freed_by(step: PileStep, stuck: Hand) -> int:
    """The stuck cards that a new meld holds, or that can then be laid off on it."""
    if not step.cells:
        return same_rank(step.cards.once) & stuck.once
    beyond = ~step.cells & LADDERS
    return step.cards.once & stuck.once | chained(
        stuck.once, step.cells << 1 & beyond, step.cells >> 1 & beyond
    )


def _next_step(line: PileLine, runs_first: bool, distinct: bool) -> PileStep:
    """The new meld, or the wild that bridges from a run, that frees most stuck cards for its wilds."""
    hand = line.hand
    reach = reach_of(line.piles)
    stuck = stuck_in(hand, reach)
    if not stuck.once:
        return NO_STEP
    most = min(hand.wilds + (hand.once & reach.frees != 0), 2)
    steps = _melds_in(hand, 3, most, stuck.once, distinct) + _melds_in(hand, 0, most, stuck.once, distinct)
    offers = [(step, _freed_by(step, stuck), step.cards.wilds) for step in steps]
    for gap in range(1, most + 1):
        for onto, pile in enumerate(line.piles):
            above = ends(pile) & pile.run << 1
            below = ends(pile) ^ above
            if above << gap & stuck.once:
                offers.append(
                    (PileStep(alone(WILD), onto, above, 0, 0), chained(stuck.once, above << gap, 0), gap)
                )
            if below >> gap & stuck.once:
                offers.append(
                    (PileStep(alone(WILD), onto, below, 0, 0), chained(stuck.once, 0, below >> gap), gap)
                )
    best = NO_STEP
    most_worth = 0
    for offer, freed, wilds in offers:
        gone = Hand(freed, 0 if offer.cells or distinct else freed & stuck.twice, 0)
        parted = copies(less(stuck, gone), same_rank(freed) | near(freed))
        worth = 100_000 * size(gone) // (5 * wilds + 1) - 30 * parted + penalty(gone)
        if (offer.cells != 0) == runs_first:
            worth += 40 if wilds else 200_000
        if worth > most_worth:
            step = _with_swap(line, offer, reach.frees)
            if step.cards.wilds <= hand.wilds + (step.swapper != 0):
                best = step
                most_worth = worth
    return best


def _lay_off(line: PileLine, kept: int, distinct: bool) -> PileLine:
    """Every natural that fits but those `kept`: on a run if it can, since the next card may follow it there."""
    while True:
        cards = line.hand.once & ~kept & takes(reach_of(line.piles))
        if not cards:
            return line
        step = NO_STEP
        for onto, pile in enumerate(line.piles):
            cells = ends(pile) & cards
            if cells:
                step = PileStep(alone(first(cells)), onto, cells & -cells, 0, 0)
                break
            if pile.room and pile.fits & cards:
                step = PileStep(alone(first(pile.fits & cards)), onto, 0, 0, 0)
        line = play(line, step, distinct)


def _wild_dump(line: PileLine, by_swap: bool) -> PileStep:
    """A wild laid off where it is hardest to swap out again: in a two's place, or else on a run."""
    frees = reach_of(line.piles).frees if by_swap else 0
    best = NO_STEP
    if not (line.hand.once & frees if by_swap else line.hand.wilds):
        return best
    safest = 0
    for onto, pile in enumerate(line.piles):
        cells = ends(pile) & TWOS_PLACES or ends(pile)
        safety = 3 if cells & TWOS_PLACES else 2 if cells else min(pile.room, 1)
        if safety > safest:
            step = _with_swap(line, PileStep(alone(WILD), onto, cells & -cells, 0, 0), frees)
            if step.swapper or not by_swap:
                best = step
                safest = safety
    return best


def _note(lines: list[PileLine], line: PileLine) -> None:
    for other in lines:
        if other.hand == line.hand:
            return
    lines.append(line)


def _shed(lines: list[PileLine], start: PileLine, runs_first: bool, distinct: bool) -> bool:
    """Adds the lines met on the way to the smallest hand. True if it had a meld or a bridge to choose."""
    line = fork(start)
    chose = False
    while True:
        step = _next_step(line, runs_first, distinct)
        if step.cards.wilds or step == NO_STEP:
            _note(lines, fork(line))
            _note(lines, _lay_off(fork(line), reach_of(line.piles).frees, distinct))
        if step == NO_STEP:
            break
        line = play(line, step, distinct)
        chose = True
    for by_swap in (True, False):
        while True:
            line = _lay_off(line, reach_of(line.piles).frees if by_swap else 0, distinct)
            step = _wild_dump(line, by_swap)
            if step == NO_STEP:
                break
            line = play(line, step, distinct)
        _note(lines, fork(line))
    return chose


def lines_from(start: PileLine, is_open: bool, terms: Terms) -> list[PileLine]:
    """One line for each hand that is worth leaving. The first plays nothing."""
    lines = [start]
    if not is_open:
        start = _opened(start, terms)
        if not start.steps:
            return lines
        lines.append(start)
    _note(lines, _lay_off(fork(start), reach_of(start.piles).frees, terms.distinct))
    for runs_first in (False, True):
        if not _shed(lines, start, runs_first, terms.distinct):
            break
    return lines
