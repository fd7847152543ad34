"""The expert's strength, on decks that tuning never saw, and its time for a decision."""

import subprocess
import sys

from tests.support.server import ROOT

RIVAL = "tests/benchmarks/rival.py"


def main():
    for player, opponent, matches, rules in [
        ("expert", "greedy", 1000, "{}"),
        ("expert", "greedy", 300, '{"distinct_suit_sets": true, "all_wild_melds": true}'),
        ("expert", RIVAL, 500, "{}"),
        (RIVAL, "greedy", 500, "{}"),
    ]:
        print(f"Rules: {rules}", flush=True)
        command = ["match", player, opponent, "--matches", str(matches), "--seed", "2026", "--rules", rules]
        subprocess.run([sys.executable, "manage.py", *command], cwd=ROOT, check=True)
