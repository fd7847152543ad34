"""What an author gains from copies of one bot, or from friends who throw matches: today, and under 1.0's method."""

import math
import statistics
import sys
from functools import partial

from tests.benchmarks.figures import verdict
from tests.benchmarks.rating_methods import Release
from tests.support.ladder_simulation import Today, gains, with_copies, with_throwers

LADDERS = 60
MOST_RATIO = 0.5
FIELDS = {
    "12 copies": with_copies,
    "3 throwers": with_throwers,
    "who throw half": partial(with_throwers, throws=0.5),
    "who throw a quarter": partial(with_throwers, throws=0.25),
    "half, with 3 bots each": partial(with_throwers, throws=0.5, bots_each=3),
    "half, all rated 2200": partial(with_throwers, throws=0.5, strength=2200),
}


def described(found):
    doubt = 1.96 * statistics.stdev(found) / math.sqrt(len(found))
    return f"{statistics.mean(found):6.0f} ±{doubt:3.0f}{statistics.median(found):8.0f}"


def main(ladders=LADDERS):
    print(f"Points above its true strength, over {ladders} ladders of 20 uploads")
    print(f"{'':24}{'1.0':>11}{'median':>8}{'today':>11}{'median':>8}{'ratio':>7}")
    for name, field in FIELDS.items():
        before, now = (gains(method, field, ladders, seed=name) for method in (Release, Today))
        ratio = statistics.mean(now) / statistics.mean(before)
        print(
            f"{name:24}{described(before)}{described(now)}{ratio:7.2f}  {verdict(ratio <= MOST_RATIO)}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
