"""`master`: the strongest built-in player, and the coach's adviser."""

from engine.players.master.player import Choice, Master

__all__ = ["Choice", "Master"]
