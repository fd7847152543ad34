"""The master's strength beside the expert's, on decks that training never saw, and its time for a decision."""

import sys

from engine.players import Expert, Master
from tests.benchmarks.contest import HOUSE_RULES, win_rate
from tests.benchmarks.figures import verdict
from tests.benchmarks.rival import Rival

LEAST_WIN_RATE = 0.57


def against_expert(matches):
    print(f"At least {LEAST_WIN_RATE:.0%}:", verdict(win_rate(Master, Expert, matches) >= LEAST_WIN_RATE))


def under_house_rules(matches):
    print("No worse under the house rules:", verdict(win_rate(Master, Expert, matches, HOUSE_RULES) >= 0.5))


def against_rival(matches):
    print(
        "No worse against rival:",
        verdict(win_rate(Master, Rival, matches) >= win_rate(Expert, Rival, matches)),
    )


def main(matches=2000):
    against_expert(matches)
    under_house_rules(matches // 5)
    against_rival(matches // 5)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
