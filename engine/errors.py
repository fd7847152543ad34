"""The ways in which the engine refuses. Each message is in a player's words."""

import json


class PushError(ValueError):
    """Nothing has changed."""


class Malformed(PushError):
    """It is not a card, meld, action, set of rules or record at all."""


class Illegal(PushError):
    """It is well formed, and the rules forbid it here."""


def quoted(value: object) -> str:
    """Someone's input, short and plain enough for a message."""
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else "[…]"
    if isinstance(value, int) and abs(value) > 10**20:
        return "…"
    text = json.dumps(value[:40] if isinstance(value, str) else value, default=repr)
    return text if len(text) <= 40 else f"{text[:39]}…"
