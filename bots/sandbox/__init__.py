"""Runs a stranger's Python or WebAssembly so that it can compute, read its own folder, and do nothing else."""

from .command import ENGINE, Unavailable, command, environment
from .inside import CONFINED
from .trial import Status, status, wasm_status

__all__ = ["CONFINED", "ENGINE", "Status", "Unavailable", "command", "environment", "status", "wasm_status"]
