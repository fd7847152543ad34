"""Would the ladder need fewer matches if it played each set of decks twice, with the teams' seats swapped?"""

import math
import random
import statistics
import sys

from engine import PUSH, TAKE, Discard, is_wild, points
from engine.players import Expert, Greedy, play_match


class Sloppy(Greedy):
    """`greedy`, but for one draw in ten."""

    def draw(self, view):
        return self.chance.choice([TAKE, PUSH]) if self.chance.random() < 0.1 else super().draw(view)


class Collector(Greedy):
    """It melds as `greedy` does, but draws and discards by rules of its own, so their deals soon differ."""

    def draw(self, view):
        return TAKE if is_wild(view.upcard) or self.company(view.upcard, view.hand) > 1 else PUSH

    def play(self, view):
        actions = super().play(view)
        if not isinstance(actions[0], Discard) or not any(kind == "set" for kind, _size in view.contract):
            return actions
        return [Discard(min(view.hand, key=lambda card: self.worth(card, view.hand)))]

    def worth(self, card, hand):
        return is_wild(card), self.company(card, hand), -points([card])

    def company(self, card, hand):
        return sum(other[0] == card[0] for other in hand)


# From near copies, which are the method's best case, to bots with nothing in common.
PAIRINGS = [(Greedy, Sloppy, 1.0), (Greedy, Collector, 1.0), (Expert, Greedy, 0.4)]
PAIRS = 600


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
