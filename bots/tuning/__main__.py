import argparse
import json
import random
import statistics
from pathlib import Path

import numpy as np

from bots.tuning.learning import judge_states, learn
from bots.tuning.networks import Adam, Weights, new_critic
from bots.tuning.practice import practise
from engine.players.expert.judge import WEIGHTS

MATCHES_A_LESSON = 100
REPORT_EVERY = 20
FIRST_RATE = 3e-3


def save(policies: dict[str, Weights], path: Path) -> None:
    plain = {
        kind: {name: array.round(3).tolist() for name, array in policy.items()}
        for kind, policy in policies.items()
    }
    path.write_text(json.dumps(plain, separators=(",", ":"), sort_keys=True) + "\n", encoding="utf-8")


def tune(lessons: int, output: Path) -> None:
    # `pushtable match` seeds its decks with numbers, so it never meets these.
    decks, chance = random.Random("tuning"), np.random.default_rng(0)
    policies: dict[str, Weights] = {}
    learners: dict[str, Adam] = {}
    critic = None
    margins: list[int] = []
    for lesson in range(1, lessons + 1):
        notes = practise(policies, MATCHES_A_LESSON, decks)
        critic = critic or Adam(new_critic(len(notes.states[0]), chance))
        surprise = judge_states(notes, critic, chance)
        for kind, decisions in notes.decisions.items():
            learner = learners.setdefault(kind, Adam(policies[kind]))
            learn(learner, decisions, surprise, FIRST_RATE * (1.03 - lesson / lessons), chance)
        margins += notes.margins
        if lesson % REPORT_EVERY == 0 or lesson == lessons:
            won = statistics.fmean(margin > 0 for margin in margins)
            print(f"Lesson {lesson}: beat greedy {won:.1%}, by {statistics.fmean(margins):+.0f}", flush=True)
            margins.clear()
            save(policies, output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bots.tuning", description="Learns the expert's weights.")
    parser.add_argument("--lessons", type=int, default=400, help=f"of {MATCHES_A_LESSON} matches each")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    tune(**vars(parser.parse_args()))
