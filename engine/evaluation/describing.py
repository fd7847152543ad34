"""Describes a position as small whole numbers, from the side of the seat whose turn it is."""

from engine.cards import WILDS, Card
from engine.deal import SEATS, Deal
from engine.evaluation.hands import Openings, Prospects, openings_of, prospects, tally
from engine.finder.grid import BIT, grid_of, size_of
from engine.finder.table import table_wants
from engine.rules import CONTRACTS, Contract
from engine.view import DRAW, View

# The stock matters only once it may run out.
SHORT_STOCK = 24


def _wilds_in(cards: tuple[Card, ...]) -> int:
    return sum(map(WILDS.__contains__, cards))


def _which(contract: Contract) -> list[int]:
    return [contract == known for known in CONTRACTS.values()]


class OpenHands:
    """A position with every hand known. It describes itself quickly with any one more card in the mover's hand.

    `owed` says that the next seat has been pushed a face-down card, which is still counted in the stock.
    """

    def __init__(self, deal: Deal, owed: bool = False) -> None:
        seats = [(deal.turn + step) % 4 for step in SEATS]
        self._distinct = deal.rules.distinct_suit_sets
        self._grids = [grid_of(deal.hands[seat]) for seat in seats]
        self._wilds = [_wilds_in(deal.hands[seat]) for seat in seats]
        self._contracts = [None if deal.opened[seat] else deal.contract for seat in seats]
        self._upcard = deal.upcard if deal.phase == DRAW else None
        self._table = openings_of(deal.melds, self._distinct)
        self._stock = tally(grid_of(deal.stock))
        self._stock_size = len(deal.stock) or 1
        self._others: dict[Openings, tuple[list[int], list[Prospects]]] = {}
        self._setting = [
            *_which(deal.contract),
            deal.phase == DRAW,
            owed,
            self._distinct,
            min(len(deal.stock), SHORT_STOCK) // 2,
            len(deal.stock) // 8,
            50 * _wilds_in(deal.stock) // self._stock_size,
            len(self._table.swaps),
        ]

    def numbers(self, card: Card | None = None) -> list[int]:
        """The description, with `card` added to the hand of the seat whose turn it is."""
        drawn = (card,) if card else ()
        mover = self._prospects(0, self._table, drawn)
        own = self._of_hand(mover)
        if self._upcard:
            after_draw = self._of_hand(self._prospects(0, self._table, (*drawn, self._upcard)))
            own += after_draw + [0] * len(own)
        else:
            own = [0] * 2 * len(own) + own
        others, (left, partner, right) = self._against(mover.table)
        # Stuck cards are the likely discards. The next seat may take one, or push it to the seat after.
        gifts = [
            (mover.stuck & left.wanted).bit_count(),
            (mover.stuck & partner.wanted).bit_count(),
            (right.stuck & mover.wanted).bit_count(),
            (partner.stuck & mover.wanted).bit_count(),
        ]
        return self._setting + own + gifts + others

    def needs(self) -> set[Card]:
        """The cards that plainly help the seat whose turn it is, now or with the upcard."""
        wanted = self._prospects(0, self._table).wanted
        if self._upcard:
            wanted |= self._prospects(0, self._table, (self._upcard,)).wanted
        for frees in self._table.swaps:
            wanted |= frees
        return {card for card, bit in BIT.items() if bit & wanted or card in WILDS}

    def _against(self, table: Openings) -> tuple[list[int], list[Prospects]]:
        """The three other hands, which will meet the table as the mover leaves it."""
        if table not in self._others:
            hands = left, partner, right = [self._prospects(step, table) for step in (1, 2, 3)]
            pushed = self._prospects(1, table, (self._upcard,)) if self._upcard else left
            numbers = [number for hand in (*hands, pushed) for number in self._of_hand(hand)]
            numbers += [
                (left.stuck & partner.wanted).bit_count(),
                (left.stuck & right.wanted).bit_count(),
                (partner.stuck & right.wanted).bit_count(),
                (right.stuck & left.wanted).bit_count(),
            ]
            self._others[table] = numbers, hands
        return self._others[table]

    def _prospects(self, step: int, table: Openings, more: tuple[Card, ...] = ()) -> Prospects:
        grid = self._grids[step]
        wilds = self._wilds[step]
        for card in more:
            grid += BIT[card]
            wilds += card in WILDS
        return prospects(grid, wilds, self._contracts[step], table, self._distinct)

    def _of_hand(self, hand: Prospects) -> list[int]:
        # How much of the stock would help it, in twenty-fifths.
        return [*hand.numbers, 25 * (self._stock & hand.wanted).bit_count() // self._stock_size]


def public_numbers(view: View) -> list[int]:
    """Describes what lies face up, and how many cards lie face down. It never reads the view's hand."""
    assert view.turn is not None
    takes, frees = table_wants(view.melds, view.rules.distinct_suit_sets)
    upcard = BIT[view.upcard] if view.upcard else 0
    numbers = [
        *_which(view.contract),
        view.phase == DRAW,
        view.rules.distinct_suit_sets,
        min(view.stock, SHORT_STOCK) // 2,
        view.stock // 4,
        len(view.melds),
        size_of(takes) // 2,
        size_of(frees) // 2,
        sum(_wilds_in(meld.cards) for meld in view.melds),
        view.upcard in WILDS,
        bool(upcard & takes),
        bool(upcard & frees),
    ]
    for step in SEATS:
        seat = (view.turn + step) % 4
        size = view.hand_sizes[seat]
        opened = view.opened[seat]
        numbers += [opened, size, opened * size, opened * min(size, 6), *(size <= few for few in (1, 2, 3))]
    return numbers
