"""`master`: the strongest built-in player, and the coach's adviser."""

from engine.players.master.player import CostedChoice, Master

__all__ = ["CostedChoice", "Master"]
