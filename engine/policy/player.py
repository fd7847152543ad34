"""A trained policy as a player."""

from array import array

from engine.actions import Action, Push, TablePlay, Take
from engine.events import Event
from engine.players.base import Player
from engine.players.memory import Memory
from engine.policy.draft import Draft
from engine.policy.observation import observe
from engine.view import View


class PolicyPlayer(Player):
    """Give it `choose`. That is asked exactly what an agent of `bots.environment` would be."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self._memory = Memory()

    def choose(self, observation: "array[float]", steps: list[int]) -> int:
        """One of `steps`, the numbers that the action mask allows."""
        raise NotImplementedError

    def see(self, events: list[Event]) -> None:
        """Adds the events to its memory."""
        self._memory.see(events)

    def draw(self, view: View) -> Take | Push:
        """Its policy's draw."""
        action = self._action_in(view)
        assert isinstance(action, Take | Push)
        return action

    def play(self, view: View) -> list[Action]:
        """Its policy's next play."""
        action = self._action_in(view)
        if isinstance(action, TablePlay):
            self._memory.quiet_turns = 0  # it is asked again before it sees the event
        return [action]

    def _action_in(self, view: View) -> Action:
        draft: Draft | Action = Draft(view)
        while isinstance(draft, Draft):
            draft = draft.then(int(self.choose(observe(draft, self._memory), draft.steps)))
        return draft
