"""Every smallest meld and opening of a hand, made one at a time, since a big hand has millions.

A shape is a meld with a GAP wherever a wild will stand. Shapes are few, and filling their gaps gives the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from engine.cards import RANKS, SUITS, WILDS, Card
from engine.melds import LADDER, LEAST_MELD, LONGEST_RUN, Meld, run_of, set_of
from engine.plays import Melds
from engine.rules import SET, Contract, Rules

GAP = ""
SET_RANKS = RANKS.replace("2", "")
_WILD_KINDS = sorted(WILDS)


def shapes_for(hand: Sequence[Card], parts: Contract, rules: Rules) -> Iterator[Melds]:
    """Each way to give every part a shape from the hand, those with the fewest gaps first."""
    spare = Counter(hand)
    wilds = sum(map(WILDS.__contains__, hand))
    shapes = {part: _shapes(spare, *part, wilds, rules) for part in set(parts)}
    for gaps in range(wilds + 1):
        yield from _together([shapes[part] for part in parts], spare, gaps, wilds, (), (0, 0))


def fillings(shapes: Melds, hand: Sequence[Card]) -> Iterator[Melds]:
    """Each way to fill the shapes' gaps with the hand's wilds."""
    wilds = [card for card in hand if card in WILDS]
    for shape in shapes:
        for card in shape.cards:
            if card in WILDS:  # a two in its own place
                wilds.remove(card)
    return _fill_all(shapes, tuple(sorted(wilds)), None)


def _shapes(spare: Counter[Card], kind: str, size: int, wilds: int, rules: Rules) -> list[list[Meld]]:
    """The shapes of one part, by their number of gaps."""
    by_gaps: list[list[Meld]] = [[] for _ in range(size + 1)]
    for shape in _set_shapes(spare, wilds, rules) if kind == SET else _run_shapes(spare, size, wilds):
        gaps = shape.cards.count(GAP)
        if gaps <= wilds and (gaps < size or rules.all_wild_melds):
            by_gaps[gaps].append(shape)
    return by_gaps


def _set_shapes(spare: Counter[Card], wilds: int, rules: Rules) -> Iterator[Meld]:
    copies = 1 if rules.distinct_suit_sets else 2
    by_rank: dict[str, list[Card]] = {rank: [] for rank in SET_RANKS}
    for card in sorted(spare.keys() - WILDS):
        by_rank[card[0]] += [card] * min(spare[card], copies)
    for rank, naturals in by_rank.items():
        for count in range(max(LEAST_MELD - wilds, 0), min(len(naturals), LEAST_MELD) + 1):
            for cards in dict.fromkeys(combinations(naturals, count)):
                yield set_of(rank, cards + (GAP,) * (LEAST_MELD - count))


def _run_shapes(spare: Counter[Card], size: int, wilds: int) -> Iterator[Meld]:
    for suit in SUITS:
        ladder = LADDER[suit]
        held = [place in spare for place in ladder]
        for low in range(LONGEST_RUN - size + 1):
            if sum(held[low : low + size]) + wilds >= size:
                choices = [(place, GAP) if place in spare else (GAP,) for place in ladder[low : low + size]]
                for cards in product(*choices):
                    yield run_of(suit, RANKS[low], cards)


def _together(
    parts: list[list[list[Meld]]],
    spare: Counter[Card],
    gaps: int,
    wilds: int,
    chosen: Melds,
    first: tuple[int, int],
) -> Iterator[Melds]:
    """Shapes for the parts with exactly so many gaps, whose naturals are all in `spare`.

    Like parts take their shapes in order, from `first` (gaps, place) on, so that no pair comes both ways round.
    """
    by_gaps, *rest = parts
    for own in range(first[0] if rest else max(first[0], gaps), min(gaps + 1, len(by_gaps))):
        for place in range(first[1] if own == first[0] else 0, len(by_gaps[own])):
            shapes = (*chosen, by_gaps[own][place])
            naturals = [card for shape in shapes for card in shape.cards if card]
            left = wilds - own - sum(map(WILDS.__contains__, shapes[-1].cards))
            if left < gaps - own or any(naturals.count(card) > spare[card] for card in naturals):
                continue
            if rest:
                then = (own, place) if rest[0] is by_gaps else (0, 0)
                yield from _together(rest, spare, gaps - own, left, shapes, then)
            else:
                yield shapes


def _fill_all(shapes: Melds, wilds: tuple[Card, ...], twin: Meld | None) -> Iterator[Melds]:
    """`twin` is the meld before, if it had the same shape: the two are kept in order."""
    if not shapes:
        yield ()
        return
    shape = shapes[0]
    rest = shapes[1:]
    for cards, left in _fill(shape, (), wilds):
        meld = shape._replace(cards=cards)
        if twin is None or twin <= meld:
            for others in _fill_all(rest, left, meld if rest[:1] == (shape,) else None):
                yield (meld, *others)


def _fill(
    shape: Meld, cards: tuple[Card, ...], wilds: tuple[Card, ...]
) -> Iterable[tuple[tuple[Card, ...], tuple[Card, ...]]]:
    """Each way to finish a meld that begins with `cards`, and the wilds that it leaves."""
    at = len(cards)
    while at < len(shape.cards) and shape.cards[at]:
        at += 1
    cards += shape.cards[len(cards) : at]
    if at == len(shape.cards):
        yield cards, wilds
        return
    for wild in _WILD_KINDS:
        if wild not in wilds:
            continue
        # A set's wilds have no order, and a two in its own place belongs to another shape.
        if shape.kind == SET and at and cards[-1] in WILDS and wild < cards[-1]:
            continue
        if shape.kind != SET and wild == shape.places[at]:
            continue
        index = wilds.index(wild)
        yield from _fill(shape, (*cards, wild), wilds[:index] + wilds[index + 1 :])
