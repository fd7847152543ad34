"""`random`: the weakest landmark."""

from engine.actions import PUSH, TAKE, Action, Discard, Push, Take
from engine.finder import find_play
from engine.players.base import Player
from engine.view import View


class Random(Player):
    """Plays what it can to the table, and draws and discards at random."""

    def draw(self, view: View) -> Take | Push:
        """Tosses a coin."""
        return self.chance.choice((TAKE, PUSH))

    def play(self, view: View) -> list[Action]:
        """Any play to the table or, with none left, any discard."""
        return [find_play(view) or Discard(self.chance.choice(view.hand))]
