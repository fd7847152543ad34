"""Noticing a command that is run on a server without the server's settings."""

import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

# What the units in deploy/systemd read.
SETTINGS_FILE = Path("/etc/pushtable.env")


def require_its_settings() -> None:
    """Refuses such a command. It would seem to work, on a new and empty site in the caller's home."""
    if os.environ.get("PUSHTABLE_DATA") or os.environ.get("DATABASE_URL") or not SETTINGS_FILE.exists():
        return
    raise ImproperlyConfigured(
        f"This machine's site has its settings in {SETTINGS_FILE}, and this command was run without them. "
        "Run it through /usr/local/bin/pushtable (see docs/cluster.md), or set PUSHTABLE_DATA for another site."
    )
