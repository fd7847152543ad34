"""The expert's strength, on decks that tuning never saw, and its time for a decision."""

from engine.players import Expert, Greedy
from tests.benchmarks.contest import HOUSE_RULES, win_rate
from tests.benchmarks.rival import Rival


def main():
    win_rate(Expert, Greedy, 1000)
    win_rate(Expert, Greedy, 300, HOUSE_RULES)
    win_rate(Expert, Rival, 400)
    win_rate(Rival, Greedy, 400)
