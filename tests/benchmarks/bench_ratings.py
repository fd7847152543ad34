"""Which rating method tells the truth about bots of known strength, under the ladder's own matchmaking?"""

from functools import partial

from bots.ladder.bradley_terry import win_chance
from tests.support.ladder_simulation import BradleyTerry, OpenSkill, normal_margins, study

LADDERS, UPLOADS = 150, 12
METHODS = {
    "Bradley-Terry (choix)": BradleyTerry,
    "OpenSkill": OpenSkill,
    "OpenSkill, tau=0": partial(OpenSkill, tau=0),
}


def main():
    for world, chance in [("logistic", win_chance), ("normal margins", normal_margins)]:
        print(f"{LADDERS} ladders of {UPLOADS} uploads; wins follow {world}")
        print(f"{'':24}{'order':>8}{'covered':>9}{'twins':>8}{'error':>7}{'margin':>8}{'matches':>9}")
        for name, method in METHODS.items():
            found = study(method, LADDERS, UPLOADS, seed="benchmark", chance=chance)
            print(
                f"{name:24}{found['ordered']:8.1%}{found['covered']:9.1%}{found['twins']:8.1%}"
                f"{found['error']:7.0f}{found['margin']:8.0f}{found['matches']:9.0f}",
                flush=True,
            )
