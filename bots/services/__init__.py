"""What can be done with bots. The names here are those that tournaments use."""

from bots.services.versions import bot_names

__all__ = ["bot_names"]
