"""How uploaded bots are found, and how many may run at once."""

from django.core.exceptions import ImproperlyConfigured

from deploy.settings.environment import env

UPLOADED_BOTS_BACKEND = "bots.services.backend.SandboxBackend"

_MOST_TABLES = 200


def _tables(name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= _MOST_TABLES):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to {_MOST_TABLES}, not {text!r}.")
    return int(text)


# The tables with uploads that each match worker plays at once. Each upload's seat is one sandbox.
HOSTED_TABLES = _tables("PUSHTABLE_HOSTED_TABLES", 4)
HOSTED_TABLES_WITH_PEOPLE = _tables("PUSHTABLE_HOSTED_TABLES_WITH_PEOPLE", 8)
HOSTED_FRIENDLY_TABLES = _tables("PUSHTABLE_HOSTED_FRIENDLY_TABLES", 6)
