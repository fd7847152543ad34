"""A searching bot's inner loop, beside OpenSpiel's for gin rummy: sample a position, and play it out."""

import random
import statistics
import time

import numpy as np
import pyspiel

from bots.environment import env
from engine import Deal, seen_by, shuffled
from engine.players import Greedy, finish_turn
from engine.search import Knowledge, legal_actions, rollout, sample_deal

ROUNDS, SECONDS, POSITIONS = 5, 0.3, 100


def push_positions(chance):
    """Views with their events, from anywhere in a deal."""
    found = []
    for number in range(POSITIONS):
        deal, events = Deal.start(shuffled(chance), 0, number=number % 5 + 1)
        passed = []
        while not deal.end:
            view = deal.view(deal.turn)
            passed.append((view, seen_by(deal.turn, events)))
            deal, news = deal.apply(finish_turn(Greedy(), view)[0])
            events += news
        found.append(chance.choice(passed))
    return found


def gin_positions(chance):
    game = pyspiel.load_game("gin_rummy")
    found = []
    for _ in range(POSITIONS):
        state, passed = game.new_initial_state(), []
        while not state.is_terminal():
            if not state.is_chance_node():
                passed.append(state.clone())
            state.apply_action(chance.choice(state.legal_actions()))
        found.append(chance.choice(passed))
    return found


def rate(work, positions):
    began, count = time.process_time(), 0
    while time.process_time() < began + SECONDS:
        for position in positions:
            work(position)
        count += len(positions)
    return count / (time.process_time() - began)


def main():
    chance = random.Random(0)
    ours, theirs = push_positions(chance), gin_positions(chance)
    sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
    game = env()
    game.reset(seed=0)

    def resample(state):
        return state.resample_from_infostate(state.current_player(), sampler)

    def resample_and_play(state):
        state = resample(state)
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))

    def step(_):
        seen, _, over, _, _ = game.last()
        game.reset() if over else game.step(chance.choice(np.flatnonzero(seen["action_mask"])))

    works = {
        "sample_deal": (lambda one: sample_deal(*one, chance), ours),
        "OpenSpiel's resample_from_infostate": (resample, theirs),
        "sample_deal and a greedy rollout": (lambda one: rollout(sample_deal(*one, chance)), ours),
        "OpenSpiel's, and a random rollout": (resample_and_play, theirs),
        "Knowledge.sample": (lambda one: one.sample(chance), [Knowledge(*one) for one in ours]),
        "legal_actions": (lambda one: legal_actions(one[0]), ours),
        "Environment: observe and step": (step, ours),
    }
    # In turns, so that a busy moment falls on all alike.
    rounds = [[rate(*work) for work in works.values()] for _ in range(ROUNDS)]
    for name, rates in zip(works, zip(*rounds, strict=True), strict=True):
        print(f"{name:40}{statistics.median(rates):9,.0f} a second")
    for name, first in (("Samples", 0), ("Samples with a rollout", 2)):
        print(
            f"{name}: {statistics.median(one[first] / one[first + 1] for one in rounds):.2f} times OpenSpiel's."
        )
