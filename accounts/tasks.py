"""Imported by every process at start, for its jobs and signal receivers."""

import accounts.clubs.account  # noqa: F401
