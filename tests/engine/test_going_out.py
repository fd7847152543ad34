"""The search for going out, against one that tries every play that the rules accept."""

import random
from functools import cache
from itertools import combinations, count, permutations

import pytest

from engine import CONTRACTS, PACK, RANKS, SUITS, Discard, Illegal, Lay, LayOff, Open, Rules, Swap, View
from engine.cards import WILDS
from engine.coach.hints import hint_for
from engine.finder import effort, ending, going_out
from engine.melds import LADDER, check_meld, run_of, set_of
from engine.players import Expert, Master, finish_turn
from engine.plays import play_to_table, without

HOUSE_RULES = [Rules(distinct, all_wild) for distinct in (False, True) for all_wild in (False, True)]


def view_of(hand, melds=(), contract=1, is_open=True, rules=HOUSE_RULES[0]):
    hand = tuple(hand.split() if isinstance(hand, str) else hand)
    opened = (is_open, True, False, False)
    sizes = (len(hand), 5, 9, 9)
    return View(
        0, 0, "play", 1, 3, CONTRACTS[contract], hand, None, 41, sizes, opened, tuple(melds), (0, 0), rules
    )


def meld(text):
    """ "9 9C 9D JK" is a set of nines, and "5S 5S JK 7S" a run from the five of spades."""
    name, *cards = text.split()
    return run_of(name[1], name[0], cards) if name[1:] else set_of(name, cards)


def is_sound(declared, rules):
    try:
        check_meld(declared, rules)
    except Illegal:
        return False
    return True


def fills(card, place):
    return card == place or card in WILDS


@cache
def melds_of(cards, rules):
    """Every declaration of just these cards."""
    naturals = [card for card in cards if card not in WILDS]
    found = {set_of(rank, cards) for rank in (naturals[0][0] if naturals else RANKS)}
    for suit in {card[1] for card in naturals} or SUITS:
        for low, rank in enumerate(RANKS):
            places = LADDER[suit][low : low + len(cards)]
            if set(naturals) <= set(places):
                orders = set(permutations(cards))
                found |= {run_of(suit, rank, order) for order in orders if all(map(fills, order, places))}
    return sorted(one for one in found if is_sound(one, rules))


def melds_in(hand, size, rules):
    return [one for cards in sorted(set(combinations(sorted(hand), size))) for one in melds_of(cards, rules)]


def openings(hand, contract, rules):
    if not contract:
        yield ()
        return
    for one in melds_in(hand, contract[0][1], rules):
        if one.kind == contract[0][0]:
            yield from ((one, *rest) for rest in openings(without(hand, one.cards), contract[1:], rules))


def layoffs_of(card, melds):
    """All but those that are plainly wrong. The rules refuse the rest."""
    for onto, target in enumerate(melds):
        if (
            card in WILDS or card[0] == target.rank
            if not target.suit
            else card in WILDS or card[1] == target.suit
        ):
            yield from (LayOff(card, onto, end) for end in (("low", "high") if target.suit else (None,)))


def attempts(hand, melds, rules):
    yield from map(Lay, melds_in(hand, 3, rules))
    for card in sorted(set(hand)):
        yield from layoffs_of(card, melds)
    for source, target in enumerate(melds):
        for index, wild in enumerate(target.cards):
            for card in sorted(set(hand)) if wild in WILDS else ():
                if card == target.places[index] if target.suit else card[0] == target.rank:
                    lays = [
                        Lay(one)
                        for one in melds_in((*without(hand, [card]), wild), 3, rules)
                        if wild in one.cards
                    ]
                    yield from (Swap(card, source, index, then) for then in (*lays, *layoffs_of(wild, melds)))


class TooMany(Exception):
    pass


def brute_force(view, most_plays=20_000):
    """Melds are laid at their least sizes, since a longer one is the same as laying off on that."""
    rules = view.rules
    tried = count()

    @cache
    def can(hand, melds):
        if len(hand) <= 1:
            return True
        for play in attempts(hand, melds, rules):
            if next(tried) > most_plays:
                raise TooMany
            try:
                left, table = play_to_table(play, hand, melds, True, (), rules)
            except Illegal:
                continue
            if can(tuple(sorted(left)), tuple(sorted(table))):
                return True
        return False

    if view.is_open:
        return can(view.hand, view.melds)
    starts = (view.after(Open(melds)) for melds in openings(view.hand, view.contract, rules))
    return any(can(start.hand, start.melds) for start in starts)


def empties_hand(view, actions):
    for action in actions:
        if isinstance(action, Discard):
            return view.hand == (action.card,)
        view = view.after(action)
    return not view.hand


def some_position(chance):
    """Few ranks and suits, and many wilds, so that cards have several uses."""
    rules = chance.choice(HOUSE_RULES)
    low = chance.choice([0, 0, 3, 7])
    pool = [card for suit in "HHSSD"[: chance.randint(3, 5)] for card in LADDER[suit][low : low + 7]]
    pack = list(PACK)

    def deal(wanted, wildness):
        card = chance.choice(["JK", "2H", "2S", "2C"]) if chance.random() < wildness else wanted
        card = card if card in pack else chance.choice(pack)
        pack.remove(card)
        return card

    def some_meld(kind, size):
        card = chance.choice(pool)
        if kind == "set":
            return set_of(card[0], [deal(card[0] + suit, 0.25) for suit in chance.sample(SUITS, size)])
        step = min(RANKS.index(card[0]), 14 - size)
        return run_of(
            card[1], RANKS[step], [deal(place, 0.25) for place in LADDER[card[1]][step : step + size]]
        )

    melds = [
        some_meld(chance.choice(["set", "run"]), chance.randint(3, 4)) for _ in range(chance.randint(2, 3))
    ]
    melds = [one for one in melds if is_sound(one, rules)]
    contract = chance.choice([1, 1, 2, 2, 3, 4])
    is_open = chance.random() < 0.8
    hand = [
        deal(chance.choice(pool), 0.15)
        for _ in range(chance.randint(3, 6) if is_open else chance.randint(1, 3))
    ]
    if not is_open:
        hand += [card for part in CONTRACTS[contract] for card in some_meld(*part).cards]
    return view_of(hand, melds, contract, is_open, rules)


def test_nobody_misses_a_way_out_that_brute_force_finds():
    chance = random.Random(15)
    outcomes = []
    for _ in range(200):
        view = some_position(chance)
        try:
            possible = brute_force(view, most_plays=1000)
        except TooMany:
            # Too big to be sure that there is no way out. One that is found must still be real.
            way_out = going_out(view)
            assert way_out is None or empties_hand(view, way_out)
            continue
        outcomes.append((view.is_open, possible))
        assert (going_out(view) is not None) == possible, view
        for actions in (finish_turn(Expert(), view), finish_turn(Master(), view), hint_for(view, []).actions):
            assert empties_hand(view, actions) == possible, view
    assert all(outcomes.count((is_open, possible)) >= 5 for is_open in (0, 1) for possible in (0, 1))


@pytest.mark.parametrize(
    ("hand", "melds", "rules", "possible"),
    [
        # One natural with two wilds, though the six could share a run with the nine and ten.
        ("6S TD 9S TS 2D JK", ["9 9C 9D 9H", "JS JS QS KS"], Rules(), True),
        # The freed wild may not go back on its own run, until it has been through the kings.
        ("6H 9H KD 3C", ["5H 5H JK 7H", "K KC KS KH"], Rules(), True),
        ("6H 9H 3C", ["5H 5H JK 7H", "K KC KS KH"], Rules(), False),
        # Two swaps free two wilds, but never both at once.
        ("6H KD 9C 3S", ["5H 5H JK 7H", "K KC KS 2H"], Rules(), False),
        # Full sets leave nowhere for wilds, unless they make a meld of their own.
        ("JK JK JK 5C", ["9 9C 9D 9H 9S", "K KC KD KH KS"], Rules(distinct_suit_sets=True), True),
        ("JK JK JK", ["9 9C 9D 9H 9S", "K KC KD KH KS"], Rules(distinct_suit_sets=True), False),
        ("JK JK 2C", ["9 9C 9D 9H 9S", "K KC KD KH KS"], Rules(distinct_suit_sets=True), True),
        ("JK JK JK", ["9 9C 9D 9H 9S", "K KC KD KH KS"], Rules(True, True), True),
    ],
)
def test_awkward_ways_out(hand, melds, rules, possible):
    view = view_of(hand, map(meld, melds), rules=rules)
    assert brute_force(view) == possible
    assert (going_out(view) is not None) == possible
    for actions in (finish_turn(Expert(), view), finish_turn(Master(), view), hint_for(view, []).actions):
        assert empties_hand(view, actions) == possible


@pytest.fixture
def efforts(monkeypatch):
    """The effort of each search that the test makes."""
    made = []

    def new_effort():
        made.append(effort.Effort())
        return made[-1]

    monkeypatch.setattr(ending, "Effort", new_effort)
    ending._bounded_search.cache_clear()
    yield made
    ending._bounded_search.cache_clear()


BIG_HAND = view_of(
    "AC 3C 5C 6C 9C QC AD AD 3D 3D 4D 5D 6D KD 5H 7H 7H 9H TH JH QH JK JK JK AS 5S TS JS",
    map(meld, ["TS TS 2C QS KS 2D", "4S 4S 2C 6S 2H 8S"]),
    contract=5,
    is_open=False,
)


def test_a_big_hand_is_settled_within_the_limit():
    assert empties_hand(BIG_HAND, going_out(BIG_HAND))


def test_a_search_stops_at_its_limit_and_a_hint_makes_only_one(efforts, monkeypatch):
    monkeypatch.setattr(effort, "MOST_STEPS", 20)
    assert going_out(BIG_HAND) is None
    assert isinstance(hint_for(BIG_HAND, []).actions[-1], Discard)
    [only] = efforts
    assert -20 < only.steps_left < 0
