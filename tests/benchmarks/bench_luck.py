"""Whether luck averages zero, how much variance it leaves and what it costs; and whether chances come true.

Every match here is one that the evaluation was not fitted to.
"""

import math
import random
import statistics
import sys
import time
from collections import defaultdict

from bots.fitting.sparring import LINE_UPS, MATCHES, sparring_record
from engine.evaluation import luck_by_deal, public_chance, win_chance
from engine.players import BUILT_IN, play_match
from engine.records import replay
from tests.benchmarks.figures import verdict
from tests.benchmarks.rival import Rival

PLAYERS = {**BUILT_IN, "rival": Rival}
LUCK_MATCHES = 120
CALIBRATION_MATCHES = 2560
# Positions a few actions apart say nearly the same, and one in so many is enough.
POSITIONS_EVERY = 7


def later_sparring(line_ups, matches):
    """Matches of these line-ups, from among so many that follow those that were fitted to."""
    numbers = range(MATCHES, MATCHES + matches)
    return (sparring_record(number) for number in numbers if LINE_UPS[number % len(LINE_UPS)] in line_ups)


def strangers(line_up, matches):
    for number in range(matches):
        players = [PLAYERS[name](number) for name in line_up * 2]
        yield play_match(players, random.Random(f"{line_up}/{number}")).record(line_up * 2)


def measure_luck(line_up, records, target):
    margins, lucks, costs = [], [], []
    for record in records:
        started = time.process_time()
        lucks += luck_by_deal(record)
        costs.append(time.process_time() - started)
        margins += [deal["points"][1] - deal["points"][0] for deal in record["deals"]]
    adjusted = [margin - luck for margin, luck in zip(margins, lucks, strict=True)]
    left = statistics.variance(adjusted) / statistics.variance(margins)
    mean = statistics.fmean(lucks)
    error = 1.96 * statistics.stdev(lucks) / math.sqrt(len(lucks))
    cost = statistics.fmean(costs)
    print(
        f"{' v '.join(line_up):17} {len(lucks)} deals, margin {statistics.fmean(margins):+.1f},"
        f" luck {mean:+.1f} ± {error:.1f} (0: {verdict(abs(mean) <= error)}),"
        f" variance left {left:.2f} ({target}: {verdict(left <= target)}), spread {statistics.stdev(adjusted):.0f},"
        f" {cost:.2f} s a match, at most {max(costs):.2f} (1: {verdict(cost <= 1)})",
        flush=True,
    )


def measure_calibration(records):
    """Each position counts for both teams, so the upper five tenths mirror the lower."""
    tenths = defaultdict(lambda: [[] for _ in range(10)])
    for record in records:
        positions = []
        replay(record, lambda deal, *_, positions=positions: positions.append(deal))
        won = {0: 1, 1: 0, None: 0.5}[record["winner"]]
        for deal in positions[:-1:POSITIONS_EVERY]:
            for kind, chance in (
                ("open hands", win_chance(deal)),
                ("public", public_chance(deal.view(None))),
            ):
                for called, outcome in ((chance, won), (1 - chance, 1 - won)):
                    for players in ("all", record["players"][0]):
                        tenths[kind, players][min(int(10 * called), 9)].append((called, outcome))
    for (kind, players), bins in sorted(tenths.items()):
        means = [[100 * statistics.fmean(column) for column in zip(*one, strict=True)] for one in bins]
        worst = max(abs(called - won) for called, won in means)
        cells = "  ".join(f"{called:.1f}/{won:.1f}" for called, won in means[5:])
        print(
            f"{kind:11}{players:7} called/won {cells}  worst {worst:.1f} (5: {verdict(worst <= 5)})",
            flush=True,
        )


def main(scale=1.0):
    matches = round(scale * LUCK_MATCHES)
    for line_up in [("expert", "greedy"), ("expert", "expert")]:
        measure_luck(line_up, later_sparring([line_up], matches * len(LINE_UPS)), 0.5)
    for line_up in [("rival", "greedy"), ("rival", "rival")]:
        measure_luck(line_up, strangers(line_up, matches), 0.6)
    equals = [(first, second) for first, second in LINE_UPS if first == second]
    measure_calibration(later_sparring(equals, round(scale * CALIBRATION_MATCHES)))


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
