"""Push in numbers, for a learnt policy: a fixed list of steps, and an observation of fixed size.

`bots.environment` trains on these, and `PolicyPlayer` plays on the ladder with the same.
"""

from engine.players.memory import Memory
from engine.policy.draft import Draft
from engine.policy.observation import OBSERVATION_PARTS, OBSERVATION_SIZE, observe
from engine.policy.player import PolicyPlayer
from engine.policy.spelling import steps_for
from engine.policy.steps import STEPS

__all__ = [
    "OBSERVATION_PARTS",
    "OBSERVATION_SIZE",
    "STEPS",
    "Draft",
    "Memory",
    "PolicyPlayer",
    "observe",
    "steps_for",
]
