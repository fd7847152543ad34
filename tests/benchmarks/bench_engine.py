"""Actions a second on one core, beside the nearest engines there are. Those play gin rummy, a different game."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pyspiel
import rlcard

from engine import CONTRACTS, PACK, is_wild
from engine.finder import find_meld, find_opening, opening_declarations
from engine.players import Greedy, play_match
from tests.benchmarks.figures import verdict

ROUNDS, SECONDS = 7, 0.7
COMMAND = "pushtable match greedy greedy --jobs 1"


def push(chance):
    match = play_match([Greedy()] * 4, chance)
    return match.action_count


def open_spiel(game, chance):
    """Chance steps are timed but not counted, as Push's shuffles are. Gin rummy's are all uniform."""
    state, actions = game.new_initial_state(), 0
    while not state.is_terminal():
        actions += not state.is_chance_node()
        state.apply_action(chance.choice(state.legal_actions()))
    return actions


def rl_card(game, chance):
    state, actions = game.reset()[0], 0
    while not game.is_over():
        state, actions = game.step(chance.choice(list(state["legal_actions"])))[0], actions + 1
    return actions


def rate(play, chance):
    began, actions = time.process_time(), 0
    while time.process_time() < began + SECONDS:
        actions += play(chance)
    return actions / (time.process_time() - began)


def command_rate(folder, matches):
    """Gives a function that times the whole command, from Python's start to its exit."""
    command = [Path(sys.executable).with_name("pushtable"), "match", "greedy", "greedy", "--jobs", "1"]
    command += ["--matches", str(matches), "--seed", "1"]
    # An installed copy has its bytecode. The first run writes that, and the records that give the count.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    run = partial(subprocess.run, env=environment, check=True, capture_output=True)
    run([*command, "--record", folder / "records"])
    records = map(json.loads, (folder / "records").read_text().splitlines())
    actions = sum(len(deal["actions"]) for record in records for deal in record["deals"])

    def measure():
        began = sum(os.times()[2:4])
        run(command)
        return actions / (sum(os.times()[2:4]) - began)

    return measure


def microseconds(find, hands):
    times = []
    for hand in hands:
        began = time.process_time()
        for _ in range(3):
            find(hand)
        times.append((time.process_time() - began) / 3 * 1e6)
    return f"{statistics.fmean(times):8.0f}{max(times):8.0f}"


def main():
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        measures = {
            "OpenSpiel, random gin rummy": partial(
                rate, partial(open_spiel, pyspiel.load_game("gin_rummy")), chance
            ),
            COMMAND: command_rate(Path(folder), 100),
            "  with --matches 500": command_rate(Path(folder), 500),
            "play_match alone": partial(rate, push, chance),
            "RLCard, random gin rummy": partial(rate, partial(rl_card, rlcard.make("gin-rummy")), chance),
        }
        # In turns, so that a busy moment falls on all alike.
        rounds = [[measure() for measure in measures.values()] for _ in range(ROUNDS)]
    for column, name in enumerate(measures):
        actions = statistics.median(rates[column] for rates in rounds)
        ratio = statistics.median(rates[column] / rates[0] for rates in rounds)
        target = f". 1.3: {verdict(ratio >= 1.3)}" if name == COMMAND else ""
        print(f"{name:40}{actions:9,.0f} actions a second, {ratio:.2f} times OpenSpiel's{target}")

    wilds, naturals = ([card for card in PACK if is_wild(card) == wild] for wild in (True, False))
    print(f"\nMicroseconds, mean and worst of 300 hands{'open':>16}{'meld':>16}{'all as contract':>18}")
    for size, count in [(10, 3), (20, 6), (40, 12)]:
        hands = [chance.sample(wilds, count) + chance.sample(naturals, size - count) for _ in range(300)]
        finders = [
            lambda hand: find_opening(hand, CONTRACTS[5]),
            find_meld,
            lambda hand: opening_declarations(hand, CONTRACTS[5]),
        ]
        print(f"{f'{size} cards, {count} wild':41}" + "".join(microseconds(find, hands) for find in finders))
