"""The search for a way out: against brute force on small hands, and its time on big ones."""

import random
import statistics
import time
from collections import Counter
from unittest.mock import patch

from engine import CONTRACTS, shuffled
from engine.finder import ending, find_opening, going_out
from engine.finder.effort import Effort
from tests.benchmarks.figures import verdict
from tests.engine.test_going_out import TooMany, brute_force, empties_hand, some_position, view_of

POSITIONS = 10_000
HANDS = 100


def outcome_of(view):
    way_out = going_out(view)
    if way_out:
        return "found" if empties_hand(view, way_out) else "wrong"
    try:
        return "wrong" if brute_force(view) else "none, by brute force too"
    except TooMany:
        return "too big for brute force"


def search_of(size, chance):
    """The milliseconds for a random hand, and whether the search ran out of steps."""
    deck = shuffled(chance)
    contract = chance.choice(list(CONTRACTS))
    melds = find_opening(deck[-25:], CONTRACTS[contract]) or ()
    view = view_of(deck[:size], melds, contract, is_open=bool(melds) and chance.random() < 0.5)
    effort = Effort()
    with patch.object(ending, "Effort", lambda: effort):
        started = time.process_time()
        going_out(view)
        return 1000 * (time.process_time() - started), effort.steps_left < 0


def time_big_hands():
    chance = random.Random(2026)
    for size in (10, 20, 30, 40):
        times, stopped = zip(*(search_of(size, chance) for _ in range(HANDS)), strict=True)
        figures = f"median {statistics.median(times):.1f} ms, at most {max(times):.0f}"
        print(f"{size} cards: {figures}; {sum(stopped)} stopped at the limit", flush=True)


def main():
    chance = random.Random(2026)
    outcomes = Counter(outcome_of(some_position(chance)) for _ in range(POSITIONS))
    print(f"{dict(outcomes)}. None wrong: {verdict(not outcomes['wrong'])}", flush=True)
    time_big_hands()
