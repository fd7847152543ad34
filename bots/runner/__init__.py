"""Plays matches between bots, each seat in a process of its own. It needs no site."""

from .entrants import BuiltIn, Entrant, Sandboxed
from .faults import Fault, PlatformFault
from .limits import Limits
from .referee import Played
from .series import play_checking_match, play_match, play_series

__all__ = [
    "BuiltIn",
    "Entrant",
    "Fault",
    "Limits",
    "PlatformFault",
    "Played",
    "Sandboxed",
    "play_checking_match",
    "play_match",
    "play_series",
]
