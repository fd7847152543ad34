"""The built-in players. Each sees only its own seat's view and events."""

from engine.players.base import Player, finish_turn, play_deal, play_match
from engine.players.expert import Expert
from engine.players.greedy import Greedy
from engine.players.haphazard import Random
from engine.players.master import Master

__all__ = [
    "BUILT_IN",
    "LEVELS",
    "Expert",
    "Greedy",
    "Master",
    "Player",
    "Random",
    "finish_turn",
    "play_deal",
    "play_match",
]

BUILT_IN: dict[str, type[Player]] = {"random": Random, "greedy": Greedy, "expert": Expert, "master": Master}
LEVELS = {"easy": "random", "medium": "greedy", "hard": "expert"}
