"""Many matches between two players, in this process."""

import random
import statistics
import time
from math import sqrt

from engine import Rules
from engine.players import Player, play_match
from tests.benchmarks.figures import verdict

HOUSE_RULES = Rules(distinct_suit_sets=True, all_wild_melds=True)
MOST_MILLISECONDS = 20


class Timed(Player):
    """Notes the processor time of each of a player's decisions."""

    def __init__(self, player, seconds):
        self.player = player
        self.seconds = seconds

    def see(self, events):
        self.player.see(events)

    def draw(self, view):
        return self.timed(self.player.draw, view)

    def play(self, view):
        return self.timed(self.player.play, view)

    def timed(self, decide, view):
        started = time.process_time()
        decision = decide(view)
        self.seconds.append(time.process_time() - started)
        return decision


def win_rate(player, opponent, matches, rules=None):
    """Prints it too. Match n always has the same decks, and the sides change seats each match."""
    margins = []
    seconds = []
    for number in range(matches):
        team = number % 2
        seats = [Timed(player(), seconds) if seat % 2 == team else opponent() for seat in range(4)]
        totals = play_match(seats, random.Random(f"2026/{number}"), rules or Rules()).totals
        margins.append(totals[1 - team] - totals[team])
    scores = [(margin > 0) + (margin == 0) / 2 for margin in margins]
    rate = statistics.fmean(scores)
    milliseconds = 1000 * statistics.fmean(seconds)
    print(
        f"{player.__name__} against {opponent.__name__}{', house rules' if rules else ''}, {matches} matches:",
        f"{rate:.1%} ± {196 * statistics.stdev(scores) / sqrt(matches):.1f},",
        f"margin {statistics.fmean(margins):+.0f} ± {1.96 * statistics.stdev(margins) / sqrt(matches):.0f},",
        f"{milliseconds:.1f} ms a decision ({verdict(milliseconds <= MOST_MILLISECONDS)}),",
        f"at most {1000 * max(seconds):.0f}",
        flush=True,
    )
    return rate
