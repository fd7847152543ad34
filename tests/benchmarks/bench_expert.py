"""The expert's strength, on decks that tuning never saw, and its time for a decision."""

import subprocess
import sys

from tests.support.server import ROOT


def main():
    for opponent, matches, rules in [
        ("greedy", 1000, "{}"),
        ("bots/starter.py", 300, "{}"),
        ("greedy", 300, '{"distinct_suit_sets": true, "all_wild_melds": true}'),
    ]:
        print(f"Rules: {rules}", flush=True)
        command = ["match", "expert", opponent, "--matches", str(matches), "--seed", "2026", "--rules", rules]
        subprocess.run([sys.executable, "manage.py", *command], cwd=ROOT, check=True)
