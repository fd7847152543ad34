"""Every way in which some chosen cards can be declared."""

from collections.abc import Iterator, Sequence
from itertools import islice

from engine.cards import JOKER, RANKS, SUITS, WILDS, Card
from engine.errors import Illegal
from engine.melds import LADDER, LEAST_MELD, LONGEST_RUN, Meld, check_meld, run_of, set_of
from engine.plays import without
from engine.rules import RUN, SET, STANDARD, Contract, Rules

MOST_OPENINGS = 24


def declarations(cards: Sequence[Card], rules: Rules = STANDARD) -> list[Meld]:
    """One meld of all these cards for each rank of set, and each suit and lowest card of run, that they make."""
    naturals = [card for card in cards if card not in WILDS]
    wilds = [card for card in cards if card in WILDS]
    melds = [set_of(rank, naturals + wilds) for rank in (naturals[0][0] if naturals else RANKS)]
    for suit in naturals[0][1] if naturals else SUITS:
        for low in range(min(LONGEST_RUN - len(cards), len(RANKS) - 1) + 1):
            run = arranged(suit, low, len(cards), naturals, wilds)
            if run:
                melds.append(run)
    return [meld for meld in melds if _is_legal(meld, rules)]


def arranged(suit: str, low: int, size: int, naturals: Sequence[Card], wilds: Sequence[Card]) -> Meld | None:
    """The run from step `low` that has every natural that fits, or None if the wilds cannot fill the rest."""
    spare = [*naturals, *wilds]
    run: list[Card | None] = []
    for place in LADDER[suit][low : low + size]:
        run.append(spare.pop(spare.index(place)) if place in spare else None)
    fillers = [card for card in spare if card in WILDS]
    if len(fillers) < run.count(None):
        return None
    # Jokers go first, since a two may yet be another run's natural.
    fillers.sort(key=JOKER.__eq__)
    return run_of(suit, RANKS[low], [card or fillers.pop() for card in run])


def _is_legal(meld: Meld, rules: Rules) -> bool:
    try:
        check_meld(meld, rules)
    except Illegal:
        return False
    return True


def opening_declarations(
    cards: Sequence[Card], contract: Contract, rules: Rules = STANDARD
) -> list[tuple[Meld, ...]]:
    """Up to MOST_OPENINGS ways to lay exactly these cards as the contract."""
    return list(islice(_distinct(_splits(tuple(cards), contract[::-1], rules)), MOST_OPENINGS))


def _distinct(openings: Iterator[tuple[Meld, ...]]) -> Iterator[tuple[Meld, ...]]:
    seen = set()
    for melds in openings:
        reading = tuple(sorted((meld.kind, meld.rank, meld.suit, len(meld.cards)) for meld in melds))
        if reading not in seen:
            seen.add(reading)
            yield melds


def _splits(cards: tuple[Card, ...], parts: Contract, rules: Rules) -> Iterator[tuple[Meld, ...]]:
    kind, size = parts[0]
    rest = parts[1:]
    if not rest:
        if len(cards) >= size:
            yield from ((meld,) for meld in declarations(cards, rules) if meld.kind == kind)
        return
    naturals = [card for card in cards if card not in WILDS]
    wilds = [card for card in cards if card in WILDS]
    longest = len(cards) - sum(least for _, least in rest)
    if kind == SET and len({card[0] for card in naturals}) > len(parts):
        return
    for meld in (_runs_in if kind == RUN else _sets_in)(naturals, wilds, size, longest):
        if _is_legal(meld, rules):
            yield from ((*others, meld) for others in _splits(without(cards, meld.cards), rest, rules))


def _runs_in(naturals: list[Card], wilds: list[Card], shortest: int, longest: int) -> Iterator[Meld]:
    for suit in sorted({card[1] for card in naturals}) or SUITS:
        for size in range(shortest, min(longest, LONGEST_RUN) + 1):
            for low in range(LONGEST_RUN - size + 1):
                run = arranged(suit, low, size, naturals, wilds)
                if run:
                    yield run


def _sets_in(naturals: list[Card], wilds: list[Card], shortest: int, longest: int) -> Iterator[Meld]:
    # Some set must hold the first natural, so only its rank is tried. First copies come first.
    rank = naturals[0][0] if naturals else "A"
    same = sorted(card for card in naturals if card[0] == rank)
    firsts = sorted(set(same), key=lambda card: (-same.count(card), card))
    same = firsts + list(without(tuple(same), firsts))
    for count in range(len(same), -1, -1):
        for extra in range(max(max(shortest, LEAST_MELD) - count, 0), min(len(wilds), longest - count) + 1):
            yield set_of(rank, same[:count] + wilds[:extra])
