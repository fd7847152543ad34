"""The PettingZoo environment."""

import hashlib
import random
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from bots.environment import AGENTS, env
from engine import Illegal, Match, Rules, seen_by, shuffled
from engine.players import Expert, finish_turn, play_match
from engine.policy import OBSERVATION_PARTS, STEPS, PolicyPlayer, steps_for
from engine.records import replay
from engine.search import sample_deal
from tests.engine.test_policy_steps import outcome

SHORT = Rules(deals=(1, 2))


def test_pettingzoos_own_tests():
    api_test(env(SHORT), num_cycles=1000)
    seed_test(env, num_cycles=60)
    render_test(env)


@pytest.mark.parametrize("rules", [Rules(), Rules(True, True)])
def test_whole_matches_of_the_expert_can_be_played_in_steps(rules):
    used = set()
    for seed in range(2):
        game = env(rules)
        game.reset(seed=seed)
        earned = dict.fromkeys(AGENTS, 0)
        frames = []
        played = play_match([Expert() for _ in AGENTS], random.Random(seed), rules)
        replay(played.record(AGENTS), lambda deal, action, _, frames=frames: frames.append((deal, action)))
        for (before, _), (after, action) in pairwise(frames):
            if action is None:
                continue
            agent = AGENTS[before.turn]
            for step in steps_for(before.view(before.turn), [action]):
                assert game.agent_selection == agent and game.observe(agent)["action_mask"][step]
                game.step(step)
                earned = {one: earned[one] + game.rewards[one] for one in AGENTS}
                used.add(STEPS[step][0])
            assert after.end or outcome(game.view(agent)) == outcome(after.view(before.turn))
        assert all(game.terminations.values())
        assert replay(game.record()).sheet == played.sheet
        margin = (played.totals[1] - played.totals[0]) / 100
        assert list(earned.values()) == pytest.approx([margin, -margin] * 2)
    assert used == {step[0] for step in STEPS}


def test_an_observation_is_the_same_wherever_the_hidden_cards_are():
    game = env(SHORT)
    game.reset(seed=1)
    chance = random.Random(1)
    dealt = game.unwrapped._match._dealt
    drafts = 0
    for acting in game.agent_iter(150):
        agent = chance.choice(AGENTS)
        seen = game.observe(agent)
        real = dealt[-1].position
        other = sample_deal(game.view(agent), game.events(agent), chance)
        dealt[-1].position = replace(real, hands=other.hands, stock=other.stock)
        assert all(np.array_equal(seen[key], game.observe(agent)[key]) for key in seen)
        dealt[-1].position = real
        if agent != acting:
            drafting = slice(OBSERVATION_PARTS["draft_card"].start, OBSERVATION_PARTS["draft_melds"].stop)
            assert not seen["action_mask"].any() and not seen["observation"][drafting].any()
            drafts += game.observe(acting)["observation"][drafting].any()
        if game.terminations[acting]:
            break
        game.step(int(np.flatnonzero(game.observe(acting)["action_mask"])[-1]))
    assert drafts


def by_hash(observation, steps):
    return steps[int.from_bytes(hashlib.sha256(observation.tobytes()).digest()) % len(steps)]


def test_a_policy_plays_as_a_bot_just_as_it_did_in_training():
    class Hashing(PolicyPlayer):
        choose = staticmethod(by_hash)

    game = env(SHORT, reward="win")
    game.reset(seed=5)
    last = {}
    for agent in game.agent_iter():
        seen, last[agent], over, _, _ = game.last()
        game.step(None if over else by_hash(seen["observation"], np.flatnonzero(seen["action_mask"])))

    chance = random.Random(5)
    match = Match(SHORT, chance.randrange(4))
    players = [Hashing() for _ in AGENTS]
    told = [0] * 4
    events = []
    while not match.is_over:
        events += match.start_deal(shuffled(chance))
        while not match.deal.end:
            seat = match.deal.turn
            players[seat].see(seen_by(seat, events[told[seat] :]))
            told[seat] = len(events)
            for action in finish_turn(players[seat], match.deal.view(seat)):
                events += match.apply(action)
    assert match.record(AGENTS) == game.record()
    assert [last[agent] for agent in AGENTS] == [1 if seat % 2 == match.winner else -1 for seat in range(4)]


def test_a_masked_step_is_refused_and_changes_nothing():
    game = env()
    game.reset(seed=0)
    before = game.last()[0]["observation"]
    for step in (2, len(STEPS), -1):
        with pytest.raises(Illegal):
            game.step(step)
    assert np.array_equal(game.last()[0]["observation"], before)


def test_it_needs_no_django():
    code = "import sys; from bots.environment import env; env().reset(); assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
