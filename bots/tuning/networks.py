"""The networks that tuning trains, with their gradients."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
Weights = dict[str, Array]

POLICY_UNITS, CRITIC_UNITS = 48, 96
# Where learning starts, by feature: about what `greedy` does.
INSTINCTS = {
    "draw": {0: -2.0, 1: 3.5, 4: 4.0, 6: 2.0},
    "shed": {0: 5.0, 2: 3.0, 11: 1.5, 12: -4.0},
    "discard": {0: -4.0, 1: -1.0, 3: -7.0, 4: 0.5, 5: -0.7, 6: -1.0, 9: -0.7},
    "discard_open": {2: 3.0, 3: -7.0, 4: 0.5, 5: -0.7, 9: -0.7, 11: -3.0, 12: -3.0},
}


def new_policy(kind: str, situation: int, option: int, chance: np.random.Generator) -> Weights:
    direct = np.zeros(option)
    direct[list(INSTINCTS[kind])] = list(INSTINCTS[kind].values())
    return {
        "situation": chance.normal(0, situation**-0.5, (POLICY_UNITS, situation)),
        "option": chance.normal(0, option**-0.5, (POLICY_UNITS, option)),
        "bias": np.zeros(POLICY_UNITS),
        "output": chance.normal(0, 0.02, POLICY_UNITS),
        "direct": direct,
    }


def scores(policy: Weights, situations: Array, options: Array, owner: Array | int) -> tuple[Array, Array]:
    """Each option's score and hidden layer. `owner` gives each option's row of `situations`."""
    shared = situations @ policy["situation"].T + policy["bias"]
    hidden = np.maximum(shared[owner] + options @ policy["option"].T, 0)
    return hidden @ policy["output"] + options @ policy["direct"], hidden


def policy_gradient(
    policy: Weights, situations: Array, options: Array, firsts: Array, hidden: Array, by_score: Array
) -> Weights:
    by_hidden = np.outer(by_score, policy["output"]) * (hidden > 0)
    by_shared = np.add.reduceat(by_hidden, firsts)
    return {
        "situation": by_shared.T @ situations,
        "option": by_hidden.T @ options,
        "bias": by_shared.sum(0),
        "output": by_score @ hidden,
        "direct": by_score @ options,
    }


def new_critic(inputs: int, chance: np.random.Generator) -> Weights:
    return {
        "first": chance.normal(0, inputs**-0.5, (CRITIC_UNITS, inputs)),
        "first_bias": np.zeros(CRITIC_UNITS),
        "second": chance.normal(0, CRITIC_UNITS**-0.5, (CRITIC_UNITS // 2, CRITIC_UNITS)),
        "second_bias": np.zeros(CRITIC_UNITS // 2),
        "output": chance.normal(0, 0.05, CRITIC_UNITS // 2),
    }


def values(critic: Weights, states: Array) -> tuple[Array, Array, Array]:
    first = np.maximum(states @ critic["first"].T + critic["first_bias"], 0)
    second = np.maximum(first @ critic["second"].T + critic["second_bias"], 0)
    return second @ critic["output"], first, second


def critic_gradient(critic: Weights, states: Array, targets: Array) -> Weights:
    value, first, second = values(critic, states)
    by_value = (targets - value) / len(targets)
    by_second = np.outer(by_value, critic["output"]) * (second > 0)
    by_first = by_second @ critic["second"] * (first > 0)
    return {
        "first": by_first.T @ states,
        "first_bias": by_first.sum(0),
        "second": by_second.T @ first,
        "second_bias": by_second.sum(0),
        "output": by_value @ second,
    }


class Adam:
    """Climbs a gradient."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self.steps = weights, 0
        self.mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self.square = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, gradient: Weights, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, slope in gradient.items():
            self.mean[name] += 0.1 * (slope - self.mean[name])
            self.square[name] += 0.001 * (slope**2 - self.square[name])
            self.weights[name] += rate * self.mean[name] / (np.sqrt(self.square[name]) + 1e-8)
