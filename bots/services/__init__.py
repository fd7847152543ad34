"""What can be done with bots. The names here are those that tournaments use."""

from bots.services.entrants import Entrant, entrant_named, entrant_names

__all__ = ["Entrant", "entrant_named", "entrant_names"]
