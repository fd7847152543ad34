"""The events that matches really emit agree with their declared types, key by key."""

import random
from types import UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import engine
from engine import Discard, Event, Rules, seen_by
from engine.players import Expert, Greedy, Player, Random, play_match
from engine.records import replay

KINDS = {get_args(get_type_hints(kind)["type"])[0]: kind for kind in get_args(Event)}
TABLE_EVENTS = [
    {"type": "stopped", "reason": "forfeit", "seat": 2},
    {"type": "stopped", "reason": "abandoned", "seat": None},
    {"type": "stopped", "reason": "forfeit", "seat": 1, "awarded": True},
    {"type": "scored"},
]


def fits(value, declared):
    """Exactly: no key is missing or undeclared, a tuple is no list, and True is no int."""
    origin = get_origin(declared)
    parts = get_args(declared)
    if is_typeddict(declared):
        keys = get_type_hints(declared, include_extras=True)
        return (
            type(value) is dict
            and declared.__required_keys__ <= value.keys() <= keys.keys()
            and all(fits(item, keys[key]) for key, item in value.items())
        )
    if origin in (Union, UnionType, NotRequired):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(
            fits(key, parts[0]) and fits(value[key], parts[1]) for key in value
        )
    return type(value) is declared


class Idler(Player):
    """Always draws the same way and never opens, so that the stock runs out or the deal stalls."""

    def __init__(self, draw):
        self.draw = lambda view: draw

    def play(self, view):
        return [Discard(view.hand[0])]


@pytest.fixture(scope="module")
def emitted():
    """Whole, and as each seat and a spectator see them."""
    events = []
    for seed, players in enumerate(
        [
            [Expert(), Greedy(), Random(), Greedy()],
            [Greedy(), Random(), Greedy(), Expert()],
            [Idler(engine.TAKE)] * 4,
            [Idler(engine.PUSH)] * 4,
        ]
    ):
        match = play_match(players, random.Random(seed), Rules(all_wild_melds=seed == 1))
        replay(match.record("abcd"), lambda deal, action, news: events.extend(news))
    return events + [event for seat in (0, 1, 2, 3, None) for event in seen_by(seat, events)]


def test_every_event_has_the_keys_and_values_of_its_kind(emitted):
    assert [event for event in emitted + TABLE_EVENTS if not fits(event, KINDS[event["type"]])] == []


def test_every_declared_kind_key_and_ending_occurs(emitted):
    occurring = {(event["type"], key) for event in emitted + TABLE_EVENTS for key in event}
    assert occurring == {(name, key) for name, kind in KINDS.items() for key in get_type_hints(kind)}
    endings = {event["end"] for event in emitted if event["type"] == "deal_end"}
    assert endings == set(get_args(get_type_hints(engine.DealEndEvent)["end"]))
    assert {event["then"]["type"] for event in emitted if event["type"] == "swap"} == {"meld", "layoff"}


@pytest.mark.parametrize(
    "wrong",
    [
        {"type": "take", "seat": 0},
        {"type": "take", "seat": 0, "card": "7H", "to": 1},
        {"type": "take", "seat": None, "card": "7H"},
        {"type": "meld", "seat": 0, "meld": {"kind": "run", "rank": "7", "cards": []}},
        {"type": "push", "seat": 0, "to": 1, "card": "7H", "private": {1: {"hand": []}}},
    ],
)
def test_the_comparison_refuses_a_wrong_event(wrong):
    assert not fits(wrong, Event)


def test_every_kind_is_public():
    assert {kind.__name__ for kind in KINDS.values()} <= set(engine.__all__)


def test_seen_by_passes_on_a_callers_own_events():
    own = iter([{"note": 1}, {"type": "whisper", "private": {2: {"text": "psst"}}}])
    assert seen_by(2, own) == [{"note": 1}, {"type": "whisper", "text": "psst"}]
