"""A sample must be a position that the deal could really have reached, for all that the seat has seen."""

import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from engine import PACK, PUSH, TAKE, Deal, Discard, Malformed, Push, Rules, is_wild, seen_by, shuffled
from engine.events import cards_played
from engine.players import Greedy, finish_turn
from engine.search import Knowledge, legal_actions, margin_for, rollout, sample_deal


def played(seed, choose=None):
    """Each position of a deal, with the actions and events that led to it."""
    chance = random.Random(seed)
    rules = Rules(seed % 2 == 1, seed % 3 == 1)
    deal, events = Deal.start(shuffled(chance), seed % 4, rules, seed % 5 + 1, (35, 80))
    actions = []
    yield deal, actions, events
    while not deal.end:
        view = deal.view(deal.turn)
        action = choose(view) if choose else finish_turn(Greedy(), view)[0]
        if not choose and chance.random() < 0.2:
            action = chance.choice(legal_actions(view))
        deal, news = deal.apply(action)
        actions, events = [*actions, action], events + news
        yield deal, actions, events


def always(draw):
    return lambda view: draw if view.phase == "draw" else Discard(view.hand[0])


def deck_behind(sample, seat, seen):
    """A deck that leads to the sample. Face-down cards are blanks, named when they show or by the sample."""
    size = sum(part["size"] for part in seen[0]["contract"])
    first = (sample.dealer + 1) % 4
    deck = [None] * 4 * size + [seen[0]["upcard"]]
    blanks = [list(range((one - first) % 4, 4 * size, 4)) for one in range(4)]
    shown = [[] for _ in range(4)]

    def name(holder, card):
        deck[blanks[holder].pop(0)] = card
        shown[holder].append(card)

    for card in seen[0].get("hand", ()):
        name(seat, card)
    for event in seen[1:]:
        if event["type"] == "take":
            shown[event["seat"]].append(event["card"])
        elif event["type"] == "push":
            shown[event["to"]].append(event["card"])
            for holder, key in ((event["to"], "hidden"), (event["seat"], "drawn")):
                if len(deck) < len(PACK):
                    blanks[holder].append(len(deck))
                    deck.append(None)
                    if key in event:
                        name(holder, event[key])
        elif event["type"] != "deal_end":
            for card in [event["card"]] if event["type"] == "discard" else cards_played(event):
                if card not in shown[event["seat"]]:
                    name(event["seat"], card)
                shown[event["seat"]].remove(card)
    for holder, hand in enumerate(sample.hands):
        for card in (Counter(hand) - Counter(shown[holder])).elements():
            name(holder, card)
    return deck + list(sample.stock)


def unordered(deal):
    return replace(deal, hands=tuple(map(sorted, deal.hands)))


def check(deal, actions, events, seat, chance):
    seen = seen_by(seat, events)
    sample = sample_deal(deal.view(seat), seen, chance)
    assert sample.view(seat) == deal.view(seat)
    again, told = Deal.start(
        deck_behind(sample, seat, seen), deal.dealer, deal.rules, deal.number, deal.totals
    )
    for action in actions:
        again, news = again.apply(action)
        told += news
    assert unordered(again) == unordered(sample)
    if deal.end:
        assert sample.hands == deal.hands
    else:
        assert seen_by(seat, told) == seen


def test_a_sample_has_a_deck_that_gives_the_seat_the_same_history():
    chance = random.Random(0)
    kinds = set()
    deals = [*map(played, range(10)), played(1, always(TAKE)), played(2, always(PUSH))]
    for positions in deals:
        for deal, actions, events in positions:
            check(deal, actions, events, chance.choice([0, 1, 2, 3, None]), chance)
        kinds |= {event["type"] for event in events} | {deal.end}
    assert kinds >= {"take", "push", "open", "meld", "layoff", "swap", "out", "stock", "stalled"}


def test_what_is_held_for_certain_is_really_held():
    for seed in range(6):
        for deal, _, events in played(seed):
            held = Knowledge(deal.view(0), seen_by(0, events)).held
            assert all(Counter(known) <= Counter(hand) for known, hand in zip(held, deal.hands, strict=True))


def test_other_seats_secrets_and_earlier_deals_change_nothing():
    *_, (_, _, before) = played(4)
    deal, _, events = list(played(7))[12]
    view = deal.view(1)
    sample = sample_deal(view, seen_by(1, events), random.Random(1))
    assert sample == sample_deal(view, before + events, random.Random(1))
    assert sample != sample_deal(view, events, random.Random(2))


def test_wilds_lie_where_real_deals_put_them():
    """Wilds that were turned up went under the stock, so its last card is wild twice as often as any other."""
    chance = random.Random(0)
    real, sampled = Counter(), Counter()
    for _ in range(2500):
        deal, events = Deal.start(shuffled(chance), 0)
        for counts, one in ((real, deal), (sampled, sample_deal(deal.view(0), events, chance))):
            places = {"hand": one.hands[1][0], "top": one.stock[0], "bottom": one.stock[-1]}
            counts.update(place for place, card in places.items() if is_wild(card))
    assert sampled["bottom"] > 1.6 * sampled["top"]
    assert all(abs(real[place] - sampled[place]) < 80 for place in real)


def test_a_view_may_run_ahead_of_the_events_by_planned_plays():
    checked = set()
    for seed in range(10):
        for (deal, _, events), (after, actions, _) in pairwise(played(seed)):
            if deal.phase == "play" and not isinstance(actions[-1], Discard | Push):
                view = deal.view(deal.turn).after(actions[-1])
                sample = sample_deal(view, seen_by(deal.turn, events), random.Random(0))
                assert (sample.quiet_turns, sample.end, sample.melds) == (0, after.end, after.melds)
                checked.add((deal.quiet_turns > 0, after.end))
    assert checked >= {(True, None), (False, "out")}


def test_events_of_another_deal_are_refused():
    deal, _, _ = list(played(1))[10]
    for seed in (2, 6):
        *_, (_, _, events) = played(seed)
        with pytest.raises(Malformed, match="do not lead to this view"):
            sample_deal(deal.view(0), events, random.Random(0))


def test_a_rollout_ends_the_deal_and_leaves_its_start_alone():
    deal, _ = Deal.start(shuffled(random.Random(1)), 0)
    ended = rollout(deal)
    assert ended.end == "out" and not deal.end
    assert margin_for(ended.turn, ended) == sum(ended.points) == -margin_for(ended.turn + 1, ended)


def test_it_can_be_imported_before_the_players():
    subprocess.run([sys.executable, "-S", "-c", "import engine.search, engine.players"], check=True)
