"""Push as a PettingZoo environment. It needs `pushtable[rl]`, and no Django settings."""

import operator
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from engine import Event, Match, Rules, View, seen_by, shuffled
from engine.players.memory import Memory
from engine.policy import OBSERVATION_SIZE, STEPS, Draft, observe
from engine.rules import STANDARD
from engine.search import margin_for

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. The environment needs: pip install "pushtable[rl]"') from None

__all__ = ["PushEnvironment", "env"]

AGENTS = ["player_0", "player_1", "player_2", "player_3"]
REWARDS = ("points", "win")
RENDER_MODES = ["ansi", "human"]
POINTS_A_REWARD = 100


def env(rules: Rules = STANDARD, reward: str = "points", render_mode: str | None = None) -> AECEnv:
    """An AEC environment whose episode is a match. `reward` is "points", after each deal, or "win", at the end."""
    return OrderEnforcingWrapper(PushEnvironment(rules, reward, render_mode))


class PushEnvironment(AECEnv):
    """Four agents, by seat. An action is one of `engine.policy.STEPS`, so an agent acts several times in a row."""

    metadata = {"name": "push_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
    _draft: Draft

    def __init__(
        self, rules: Rules = STANDARD, reward: str = "points", render_mode: str | None = None
    ) -> None:
        super().__init__()
        if reward not in REWARDS:
            raise ValueError(f"reward must be one of {REWARDS}, not {reward!r}.")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f'render_mode must be None, "ansi" or "human", not {render_mode!r}.')
        self.rules = rules if isinstance(rules, Rules) else Rules.from_json(rules)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(STEPS)) for agent in AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in AGENTS}
        self._reward = reward
        self._chance = random.Random()

    def observation_space(self, agent: str) -> spaces.Dict:
        """`observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        """The numbers of the steps."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a match. Without a seed, its decks follow on from the last one's."""
        if seed is not None:
            self._chance.seed(operator.index(seed))
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._match = Match(self.rules, self._chance.randrange(4))
        self._memory = Memory()  # it notes only what is face up, so one serves all four
        self._events: list[Event] = []
        self._deal()
        self._begin_action()

    def step(self, action: Any) -> None:
        """Take a step for the selected agent. One that its mask forbids raises `engine.Illegal`, and does nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        after = self._draft.then(operator.index(action))
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if isinstance(after, Draft):
            self._draft = after
            return
        self._note(self._match.apply(after))
        if self._match.deal.end:
            self._end_deal()
        self._begin_action()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """What the agent's seat knows. Only the agent that is to act has any step in its mask."""
        view = self.view(agent)
        draft = self._draft if view.seat == view.turn else Draft(view)
        mask = np.zeros(len(STEPS), np.int8)
        mask[draft.steps] = 1
        return {"observation": np.frombuffer(observe(draft, self._memory), np.float32), "action_mask": mask}

    def view(self, agent: str) -> View:
        """The engine's view for the agent's seat, without any action that it has only begun."""
        return self._match.deal.view(AGENTS.index(agent))

    def events(self, agent: str) -> list[Event]:
        """All that the agent's seat has seen of the match."""
        return seen_by(AGENTS.index(agent), self._events)

    def record(self, names: Sequence[str] = tuple(AGENTS)) -> dict[str, Any]:
        """The record of the finished deals, which the site's replay page opens."""
        return self._match.record(names)

    def render(self) -> str | None:
        """The position with every hand open: returned for "ansi", and printed for "human"."""
        if self.render_mode is None:
            return None
        deal = self._match.deal
        lines = [
            f"Deal {deal.number}, totals {self._match.totals}, stock {len(deal.stock)}, upcard {deal.upcard}"
        ]
        for seat, hand in enumerate(deal.hands):
            lines.append(f"{'>' if seat == deal.turn else ' '} {AGENTS[seat]}: {' '.join(sorted(hand))}")
        lines += [f"  meld {number}: {' '.join(meld.cards)}" for number, meld in enumerate(deal.melds)]
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print("\n".join(lines))
        return None

    def close(self) -> None:
        """It holds nothing."""

    def _note(self, events: list[Event]) -> None:
        self._events += events
        self._memory.see(events)

    def _deal(self) -> None:
        self._note(self._match.start_deal(shuffled(self._chance)))

    def _begin_action(self) -> None:
        self.agent_selection = AGENTS[self._match.deal.turn]
        self._draft = Draft(self.view(self.agent_selection))

    def _end_deal(self) -> None:
        match = self._match
        for seat, agent in enumerate(AGENTS):
            if self._reward == "points":
                self.rewards[agent] = margin_for(seat, match.deal) / POINTS_A_REWARD
            elif match.winner is not None:
                self.rewards[agent] = 1.0 if match.winner == seat % 2 else -1.0
        self._accumulate_rewards()
        if match.is_over:
            self.terminations = dict.fromkeys(AGENTS, True)
        else:
            self._deal()


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
            "action_mask": spaces.Box(0, 1, (len(STEPS),), np.int8),
        }
    )
