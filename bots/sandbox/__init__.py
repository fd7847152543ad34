"""Runs a stranger's Python so that it can compute, read its own folder, and do nothing else."""

from .command import CONFINED, ENGINE, Unavailable, command, environment
from .trial import Status, status

__all__ = ["CONFINED", "ENGINE", "Status", "Unavailable", "command", "environment", "status"]
