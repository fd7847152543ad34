"""Between the engine's cards, views and actions, and the master's masks."""

from collections.abc import Iterable
from functools import lru_cache, reduce

from engine.actions import Lay, LayOff, Open, Swap, TablePlay
from engine.cards import PACK, RANKS, SUITS, WILDS, Card
from engine.finder.declaring import arranged
from engine.finder.opening import SHAPES
from engine.finder.table import swap_places
from engine.melds import HIGH, LOW, Meld, set_of
from engine.players.master.features import Other, SeatFacts, unseen_by
from engine.players.master.masks import EACH_SUIT, EMPTY, LANE, WILD, Hand, cards_at, plus
from engine.players.master.piles import ANY_SIZE, NEW, Pile, PileLine, PileStep
from engine.players.master.prospects import Terms
from engine.players.memory import Memory
from engine.plays import without
from engine.rules import SET
from engine.view import View


def _cell(rank: str, suit: str) -> int:
    return 1 << LANE * SUITS.index(suit) + RANKS.index(rank)


MASK = {card: WILD if card in WILDS else cards_at(_cell(card[0], card[1])) for card in PACK}


def hand_of(cards: Iterable[Card]) -> Hand:
    """These cards as masks."""
    return reduce(plus, map(MASK.__getitem__, cards), EMPTY)


@lru_cache(maxsize=4096)
def _pile_of(meld: Meld, distinct: bool) -> Pile:
    cards = hand_of(meld.cards)
    if meld.kind != SET:
        gaps = hand_of(place for card, place in zip(meld.cards, meld.places, strict=True) if card in WILDS)
        return Pile(_cell(meld.rank, meld.suit) * ((1 << len(meld.cards)) - 1), gaps.once, cards.wilds, 0)
    rank = cards_at(EACH_SUIT << RANKS.index(meld.rank))
    if distinct:
        return Pile(0, rank & ~cards.once, cards.wilds, len(SUITS) - len(meld.cards))
    return Pile(0, rank, cards.wilds, ANY_SIZE)


def line_of(view: View) -> PileLine:
    """The seat's hand and the melds, with nothing played yet."""
    return PileLine(
        hand_of(view.hand), [_pile_of(meld, view.rules.distinct_suit_sets) for meld in view.melds], []
    )


def facts_of(view: View, memory: Memory) -> SeatFacts:
    """What the seat's view and memory say."""
    left, partner, right = (
        Other(
            view.hand_sizes[seat],
            view.opened[seat],
            hand_of(memory.known[seat][-view.hand_sizes[seat] :]),
            hand_of(memory.taken[seat]).once,
            hand_of(memory.refused[seat]).once,
        )
        for seat in ((view.seat + step) % 4 for step in (1, 2, 3))
    )
    face_up = [card for meld in view.melds for card in meld.cards] + ([view.upcard] if view.upcard else [])
    _, runs, length, sets = SHAPES[view.contract]
    team = view.seat % 2
    return SeatFacts(
        Terms(runs, length, sets, view.rules.distinct_suit_sets),
        view.stock,
        view.totals[1 - team] - view.totals[team],
        max(len(view.rules.deals) - view.deal, 0),
        unseen_by(hand_of(view.hand), hand_of(face_up), left, partner, right),
        left,
        partner,
        right,
    )


def _cards_for(step: PileStep, hand: Iterable[Card]) -> list[Card]:
    """The step's naturals, then its wilds: the first that the hand has."""
    different = [card for card in dict.fromkeys(hand) if card not in WILDS]
    naturals = [
        card for part in (step.cards.once, step.cards.twice) for card in different if MASK[card] & part
    ]
    return naturals + [card for card in hand if card in WILDS][: step.cards.wilds]


def _meld_for(step: PileStep, hand: tuple[Card, ...]) -> Meld:
    cards = _cards_for(step, hand)
    if not step.cells:
        return set_of(cards[0][0], cards)
    lane, low = divmod((step.cells & -step.cells).bit_length() - 1, LANE)
    run = arranged(SUITS[lane], low, len(cards), cards, [])
    assert run
    return run


def _placing(step: PileStep, hand: tuple[Card, ...], view: View) -> Lay | LayOff:
    if step.onto == NEW:
        return Lay(_meld_for(step, hand))
    [card] = _cards_for(step, hand)
    if not step.cells:
        return LayOff(card, step.onto)
    run = view.melds[step.onto]
    return LayOff(card, step.onto, LOW if step.cells < _cell(run.rank, run.suit) else HIGH)


def _play_for(step: PileStep, view: View) -> TablePlay:
    if not step.swapper:
        return _placing(step, view.hand, view)
    card = next(card for card in view.hand if MASK[card] == step.swapper)
    index = next(
        index for source, index in swap_places(card, view.melds, view.rules) if source == step.source
    )
    wild = view.melds[step.source].cards[index]
    return Swap(card, step.source, index, _placing(step, (wild, *view.hand), view))


def plays_for(line: PileLine, view: View) -> tuple[list[TablePlay], View]:
    """The line's steps as the engine's plays, and the view after them."""
    steps = line.steps
    plays: list[TablePlay] = []
    if steps and not view.is_open:
        hand = view.hand
        melds = []
        for step in steps[: len(view.contract)]:
            melds.append(_meld_for(step, hand))
            hand = without(hand, melds[-1].cards)
        steps = steps[len(melds) :]
        plays.append(Open(tuple(melds)))
        view = view.after(plays[-1])
    for step in steps:
        plays.append(_play_for(step, view))
        view = view.after(plays[-1])
    return plays, view
