"""What holds over whole matches, whoever plays."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import PACK, Match, Rules, View, seen_by
from engine.fairness import fair_deck, first_dealer, proof_of
from engine.players import BUILT_IN, Greedy, finish_turn, play_deal, play_match
from engine.players.memory import Memory
from engine.records import BadRecord, replay
from engine.search import sample_deal
from tests.support.leaks import cards_in

house_rules = st.builds(Rules, st.booleans(), st.booleans())
line_ups = st.lists(st.sampled_from(sorted(BUILT_IN)), min_size=4, max_size=4)


def positions_of(record):
    seen = []
    replay(record, lambda deal, action, events: seen.append((deal, events)))
    return seen


def some_record(seed=1, names=("greedy",) * 4, rules=Rules()):  # noqa: B008
    players = [BUILT_IN[name](seed + seat) for seat, name in enumerate(names)]
    return json.loads(json.dumps(play_match(players, random.Random(seed), rules).record(names)))


@settings(max_examples=25)
@given(st.integers(), line_ups, house_rules)
def test_every_deal_ends_with_108_cards_throughout_and_replays_to_the_same_record(seed, names, rules):
    record = some_record(seed, names, rules)
    assert [bool(deal["end"]) for deal in record["deals"]] == [True] * 5
    assert replay(record).record(names) == record
    for deal, _ in positions_of(record):
        piles = [
            *deal.hands,
            deal.stock,
            *(meld.cards for meld in deal.melds),
            [deal.upcard] if deal.upcard else [],
        ]
        assert sorted(card for pile in piles for card in pile) == sorted(PACK)


@settings(max_examples=10)
@given(st.integers(), line_ups, house_rules)
def test_no_view_or_event_holds_a_card_that_its_seat_may_not_know(seed, names, rules):
    face_up = None
    for deal, events in positions_of(some_record(seed, names, rules)):
        table = [card for meld in deal.melds for card in meld.cards]
        for seat in (0, 1, 2, 3, None):
            own = [] if seat is None else deal.hands[seat]
            view = deal.view(seat).to_json()
            assert Counter(cards_in(view)) == Counter([*own, *table, *filter(None, [deal.upcard])])
            assert View.from_json(view, rules) == deal.view(seat)
            during = [event for event in seen_by(seat, events) if event["type"] != "deal_end"]
            assert set(cards_in(during)) <= {*own, *table, deal.upcard, face_up}
        face_up = deal.upcard


@pytest.mark.parametrize("name", ["expert", "master"])
def test_a_player_chooses_alike_whatever_the_hidden_cards_are(name):
    chance, memory, history, changed = random.Random(0), Memory(), [], 0
    for deal, events in positions_of(some_record(names=("expert",) * 4)):
        history += seen_by(0, events)
        memory.see(seen_by(0, events))
        if deal.turn == 0 and not deal.end:
            other = sample_deal(deal.view(0), history, chance)
            assert other.view(0) == deal.view(0) and other.quiet_turns == deal.quiet_turns
            assert all(not Counter(memory.known[seat]) - Counter(deal.hands[seat]) for seat in range(4))
            changed += other.hands != deal.hands
            choices = []
            for world in (deal, other):
                player = BUILT_IN[name]()
                player.see(history)
                choices.append(finish_turn(player, world.view(0)))
            assert choices[0] == choices[1]
    assert changed > 30


@pytest.mark.parametrize(("better", "worse", "matches"), [("greedy", "random", 30), ("expert", "greedy", 80)])
def test_the_built_in_players_come_in_order(better, worse, matches):
    records = [some_record(seed, (better, worse) * 2) for seed in range(matches)]
    assert sum(record["winner"] == 0 for record in records) > 0.55 * matches


def spoil(path, value):
    record = node = some_record()
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return record


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["format"], "push-record/2", "format"),
        (["rules"], {"jokers": 1}, "not a house rule"),
        (["players"], ["a"], "four names"),
        (["totals"], [1, 2], '"totals" is \\[1, 2\\]'),
        (["winner"], None, '"winner"'),
        (["deals"], [], "ends before"),
        (["stopped"], {"reason": "forfeit", "seat": 1}, "played to its end"),
        (["deals", 1, "dealer"], 9, '^Deal 2 is wrong. "dealer"'),
        (["deals", 1, "contract"], 1, '"contract"'),
        (["deals", 1, "points"], [0, 0], '"points"'),
        (["deals", 1, "end"], "stock", '"end"'),
        (["deals", 1, "deck"], ["7H"] * 108, "two packs"),
        (["deals", 1, "actions"], [], "stop before"),
        (["deals", 1, "actions", 0], {"type": "discard", "card": "7H"}, "^deal 2, action 1: First take"),
        (
            ["deals", 2, "actions", 3],
            {"type": "discard", "card": "1H"},
            '^deal 3, action 4: "1H" is not a card',
        ),
    ],
)
def test_a_wrong_record_is_told_why(path, value, words):
    with pytest.raises(BadRecord, match=words):
        replay(spoil(path, value))


@pytest.mark.parametrize(("reason", "seat", "winner"), [("forfeit", 3, 0), ("abandoned", None, None)])
def test_a_match_cut_short_in_mid_deal_verifies(reason, seat, winner):
    match = Match()
    play_deal(match, [Greedy()] * 4, match.start_deal(fair_deck("a", [])))
    match.start_deal(fair_deck("b", []))
    assert len(replay(match.record("abcd")).sheet) == len(match.record("abcd")["deals"]) == 1
    match.stop(reason, seat)
    record = match.record("abcd")
    assert (record["deals"][1]["end"], record["totals"], replay(record).winner) == (
        None,
        record["deals"][0]["points"],
        winner,
    )


def test_a_proof_of_fairness_is_checked():
    secret, values = "ab" * 32, ["01", "", "", "ff"]

    def dealt_by(dealer):
        match = Match(Rules(deals=(1,)), dealer)
        play_deal(
            match, [Greedy()] * 4, match.start_deal(fair_deck(secret, values), proof_of(secret, values))
        )
        return match.record("abcd")

    record = dealt_by(first_dealer(secret, values))
    assert replay(record).is_over
    with pytest.raises(BadRecord, match="dealer is not"):
        replay(dealt_by(first_dealer(secret, values) ^ 1))
    for change, words in [
        ({"secret": "cd" * 32}, "published"),
        ({"values": ["02", "", "", "ff"]}, "deck is not"),
    ]:
        record["deals"][0]["fairness"] = {**proof_of(secret, values), **change}
        with pytest.raises(BadRecord, match=words):
            replay(record)
