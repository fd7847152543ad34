"""Would the ladder need fewer matches if it played each set of decks twice, with the teams' seats swapped?"""

import math
import random
import statistics
import sys

from engine import PUSH, TAKE
from engine.players import Expert, Greedy, play_match


class Sloppy(Greedy):
    """`greedy`, but for one draw in ten."""

    def draw(self, view):
        return self.chance.choice([TAKE, PUSH]) if self.chance.random() < 0.1 else super().draw(view)


# Near copies are the method's best case. One author's bots never meet on the ladder, so the second is the usual one.
PAIRINGS = [(Greedy, Sloppy, 1.0), (Expert, Greedy, 0.4)]
PAIRS = 1000


def score(first, second, team, decks):
    """What `first` scores as that team. Each match has new players, who can remember nothing of its twin."""
    kinds = [first, second] * 2 if team == 0 else [second, first] * 2
    players = [
        kind(random.Random(f"{decks}:{team}:{seat}").getrandbits(32)) for seat, kind in enumerate(kinds)
    ]
    winner = play_match(players, random.Random(decks)).winner
    return 0.5 if winner is None else float(winner == team)


def main(pairs=PAIRS):
    print(f"{'':20}{'pairs':>7}{'wins':>8}   variance of the win rate, as a share of that with fresh decks")
    for first, second, share in PAIRINGS:
        count = round(pairs * share)
        scores = [[score(first, second, team, f"decks:{pair}") for pair in range(count)] for team in (0, 1)]
        correlation = statistics.correlation(*scores)
        doubt = 1.96 * (1 - correlation**2) / math.sqrt(count)
        print(
            f"{first.__name__ + ' v ' + second.__name__:20}{count:7}{statistics.mean(scores[0] + scores[1]):8.1%}"
            f"   {1 + correlation:.2f} ± {doubt:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
