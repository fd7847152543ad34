"""`greedy`: works toward the contract, then sheds all that it can. It remembers nothing."""

from engine.actions import PUSH, TAKE, Action, Discard, Lay, Open, Push, Swap, TablePlay, Take
from engine.cards import POINTS, RANKS, WILDS, Card
from engine.finder.grid import BIT, CELL, COLUMN, LANE, SHIFT, WINDOWS, by_rank, grid_of, held
from engine.finder.opening import SHAPES, best_plan, opening_from
from engine.finder.table import layoffs, meld_from, swap_places, swaps, table_wants
from engine.players.base import Player
from engine.view import View

# Multiplying by this puts in each cell a count of its neighbours in suit, the next ones counting double.
NEIGHBOURS = 0x12021
DISCARDS = {card: (Discard(card),) for card in POINTS}
# Of each natural: its cell, its rank's cell, its bit and its points as a loss.
FACTS = {card: (SHIFT[card], SHIFT[card] % LANE, BIT[card], -POINTS[card]) for card in POINTS if BIT[card]}


class Greedy(Player):
    """A quick player with no memory, which also plays out deals for reviews."""

    def draw(self, view: View) -> Take | Push:
        """Takes a card that it can use at once. Anything else is better in the next opponent's hand."""
        upcard = view.upcard
        hand = view.hand
        distinct = view.rules.distinct_suit_sets
        assert upcard
        if upcard in WILDS:
            return TAKE
        bit = BIT[upcard]
        if view.opened[view.seat]:
            takes, frees = table_wants(view.melds, distinct)
            if bit & (takes | frees):
                return TAKE
            meld = meld_from(grid_of(hand) + bit, (*hand, upcard), [], distinct) if len(hand) > 1 else None
            return TAKE if meld and upcard in meld.cards else PUSH
        grid = grid_of(hand)
        _, runs, size, sets = SHAPES[view.contract]
        if not (sets and grid & COLUMN[upcard[0]]) and not (runs and held(grid) * NEIGHBOURS >> 8 & bit * 15):
            return PUSH
        filled, lows, cells = best_plan(grid + bit, runs, size, sets, distinct)
        if not bit & _cards_of_plan(lows, size, cells):
            return PUSH
        return TAKE if filled > best_plan(grid, runs, size, sets, distinct)[0] else PUSH

    def play(self, view: View) -> tuple[Action, ...]:
        """Opens or sheds if it can, and otherwise discards its least useful card."""
        hand = view.hand
        distinct = view.rules.distinct_suit_sets
        grid = grid_of(hand)
        wilds = [] if WILDS.isdisjoint(hand) else list(filter(WILDS.__contains__, hand))
        if view.opened[view.seat]:
            takes, frees = table_wants(view.melds, distinct)
            play = _shed(view, grid, wilds, takes, frees)
            return (play,) if play else DISCARDS[_least_useful(hand, grid, 0, runs=2, sets=2)]
        places, runs, size, sets = SHAPES[view.contract]
        filled, lows, cells = best_plan(grid, runs, size, sets, distinct)
        if filled + len(wilds) >= places:
            opening = opening_from(hand, lows, size, cells, view.rules)
            if opening:
                return (Open(opening),)
        return DISCARDS[_least_useful(hand, grid, _cards_of_plan(lows, size, cells), runs, sets)]


def _cards_of_plan(lows: tuple[int, ...], size: int, cells: tuple[int, ...]) -> int:
    """As a grid, every card that has a place in these runs and sets."""
    cards = 0
    for low in lows:
        cards |= WINDOWS[size][low]
    for cell in cells:
        cards |= COLUMN[RANKS[cell // CELL]]
    return cards


def _first_in(hand: tuple[Card, ...], wanted: int) -> Card:
    """The first of the hand's cards that is in the grid `wanted`."""
    for card in hand:
        if BIT[card] & wanted:
            return card
    raise ValueError("The hand holds none of them.")


def _shed(view: View, grid: int, wilds: list[Card], takes: int, frees: int) -> TablePlay | None:
    """Natural melds, then swaps and lay-offs, and wilds last, where they take most cards with them."""
    hand = view.hand
    rules = view.rules
    distinct = rules.distinct_suit_sets
    if len(hand) > 2:
        meld = meld_from(grid, hand, [], distinct)
        if meld:
            return Lay(meld)
    single = held(grid)
    if single & frees:
        swap = _best_swap(view, _first_in(hand, frees), takes)
        if swap:
            return swap
    if single & takes:
        return next(layoffs(_first_in(hand, takes), view.melds, rules))
    if not wilds:
        return None
    meld = meld_from(grid, hand, wilds, distinct)
    if meld:
        return Lay(meld)
    return next(layoffs(wilds[0], view.melds, rules), None)


def _best_swap(view: View, card: Card, takes: int) -> Swap | None:
    """The freed wild melds with cards that have nowhere else to go, if it can."""
    stuck = [other for other in view.hand if not BIT[other] & takes and other not in WILDS]
    if card in stuck:
        stuck.remove(card)
    source, index = next(swap_places(card, view.melds, view.rules))
    wild = view.melds[source].cards[index]
    meld = meld_from(grid_of(stuck), stuck, [wild], view.rules.distinct_suit_sets)
    if meld:
        return Swap(card, source, index, Lay(meld)) if wild in meld.cards else None
    return None if BIT[card] & takes else next(swaps(card, (card,), view.melds, view.rules), None)


def _least_useful(hand: tuple[Card, ...], grid: int, keep: int, runs: int, sets: int) -> Card:
    """The card with least to do with the others; of those, the one that would cost most."""
    ranks = sets and by_rank(grid)
    near = runs and held(grid) * NEIGHBOURS >> 8
    worst = hand[0]
    least = 1000
    for card in hand:
        if card in WILDS:
            continue
        shift, rank, bit, use = FACTS[card]
        if keep and keep & bit and (sets or not grid >> shift & 2):
            if least < 400:
                continue
            use += 500
        if sets:
            use += 40 * (ranks >> rank & 15)
        if runs and use < least:
            use += 16 * (near >> shift & 15)
        if use < least:
            worst = card
            least = use
    return worst
