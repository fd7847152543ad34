"""Which rating method tells the truth about bots of known strength, under the ladder's own matchmaking?"""

import random
import sys
from functools import partial

from bots.ladder.bradley_terry import win_chance
from bots.ladder.fitting import fit
from tests.benchmarks.rating_methods import OpenSkill, Release
from tests.support.ladder_simulation import GREEDY, Today, normal_margins, run, study, with_twins

LADDERS, UPLOADS = 100, 12
METHODS = {"Today": Today, "1.0": Release, "OpenSkill, tau=0": partial(OpenSkill, tau=0)}


def difference_from_choix():
    """The most by which the fit with no weights differs from 1.0's, which is choix's, on one ladder."""
    rng, method = random.Random(0), Release()
    theirs, _ = run(with_twins(rng, UPLOADS), method, rng)
    ours = fit(method.wins, GREEDY, {})
    return max(
        abs(getattr(ours[bot], name) - getattr(theirs[bot], name))
        for bot in theirs
        for name in ("rating", "margin")
    )


def main(ladders=LADDERS):
    print(f"With no weights, the fit is within {difference_from_choix():.3f} points of choix's")
    for world, chance in [("logistic", win_chance), ("normal margins", normal_margins)]:
        print(f"{ladders} ladders of {UPLOADS} uploads; wins follow {world}")
        print(f"{'':24}{'order':>8}{'covered':>9}{'twins':>8}{'error':>7}{'margin':>8}{'matches':>9}")
        for name, method in METHODS.items():
            found = study(method, ladders, UPLOADS, seed="benchmark", chance=chance)
            print(
                f"{name:24}{found['ordered']:8.2%}{found['covered']:9.1%}{found['twins']:8.1%}"
                f"{found['error']:7.0f}{found['margin']:8.0f}{found['matches']:9.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]))
