"""The built-in players. Each sees only its own seat's view and events."""

import importlib
from collections import UserDict
from collections.abc import MutableMapping
from typing import TYPE_CHECKING, Any

from engine.players.base import Player, finish_turn, play_deal, play_match
from engine.players.greedy import Greedy
from engine.players.haphazard import Random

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

# These are imported when first wanted, or every bot's process would spend its start on them.
_LARGE_PLAYERS = {"Expert": "engine.players.expert", "Master": "engine.players.master"}


def _large_player(name: str) -> type[Player]:
    if name not in _LARGE_PLAYERS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_LARGE_PLAYERS[name]), name)


if TYPE_CHECKING:
    from engine.players.expert import Expert
    from engine.players.master import Master
else:
    __getattr__ = _large_player


class _PlayerClasses(UserDict[str, Any]):
    """Classes by name. A large player is held as the name of its class."""

    def __getitem__(self, name: str) -> type[Player]:
        held = self.data[name]
        return _large_player(held) if isinstance(held, str) else held


BUILT_IN: MutableMapping[str, type[Player]] = _PlayerClasses(
    random=Random, greedy=Greedy, expert="Expert", master="Master"
)
LEVELS = {"easy": "random", "medium": "greedy", "hard": "expert"}
