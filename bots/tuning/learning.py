"""One lesson of proximal policy optimisation, from a batch of practice."""

import numpy as np

from bots.tuning.networks import Adam, Array, Weights, critic_gradient, policy_gradient, scores, values
from bots.tuning.practice import Decision, Notes

# How far a decision answers for what follows, before the critic's guess takes over.
TRACE = 0.88
CLIP = 0.2
CURIOSITY = 0.004
PASSES, PARTS = 2, 4


def judge_states(notes: Notes, critic: Adam, chance: np.random.Generator) -> Array:
    """How much better than expected things went from each state. The critic learns from that too."""
    states = np.array(notes.states, float)
    expected = values(critic.weights, states)[0]
    surprise = np.zeros(len(states))
    for story, later in notes.stories:
        for state in reversed(story):
            surprise[state] = later - expected[state]
            later = expected[state] + TRACE * surprise[state]
    targets = expected + surprise
    for part in np.array_split(chance.permutation(len(states)), max(len(states) // 256, 1)):
        critic.step(critic_gradient(critic.weights, states[part], targets[part]), 6e-4)
    return surprise


def learn(
    policy: Adam, decisions: list[Decision], surprise: Array, rate: float, chance: np.random.Generator
) -> None:
    for _ in range(PASSES):
        for part in np.array_split(chance.permutation(len(decisions)), PARTS):
            if len(part):
                policy.step(_gradient(policy.weights, [decisions[index] for index in part], surprise), rate)


def _gradient(policy: Weights, decisions: list[Decision], surprise: Array) -> Weights:
    situations = np.concatenate([decision.situation for decision in decisions])
    options = np.concatenate([decision.options for decision in decisions])
    sizes = np.array([len(decision.options) for decision in decisions])
    firsts, owner = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    chosen = firsts + [decision.chosen for decision in decisions]

    score, hidden = scores(policy, situations, options, owner)
    score -= np.maximum.reduceat(score, firsts)[owner]
    log_chance = score - np.log(np.add.reduceat(np.exp(score), firsts))[owner]
    chance = np.exp(log_chance)

    advantage = surprise[[decision.state for decision in decisions]]
    advantage -= advantage.mean()
    ratio = chance[chosen] / [decision.chance for decision in decisions]
    pull = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    by_score = -pull[owner] * chance
    by_score[chosen] += pull
    entropy = -np.add.reduceat(chance * log_chance, firsts)
    by_score -= CURIOSITY * chance * (log_chance + entropy[owner])
    return policy_gradient(policy, situations, options, firsts, hidden, by_score / len(decisions))
