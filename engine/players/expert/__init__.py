"""`expert`: lists its sensible choices, describes each, and lets a small learned judge pick one."""

from engine.players.expert.player import Expert

__all__ = ["Expert"]
