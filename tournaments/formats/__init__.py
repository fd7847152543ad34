"""The formats of an event. To add one, write its class in a file here and register it below.

A format is pure: it is given the state of a stage, and says what follows. The services do the writing.
"""

from tournaments.formats.arena import Arena
from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.league import League
from tournaments.formats.mixer import Mixer
from tournaments.formats.registry import FORMATS, all_settings, format_choices, register
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss

__all__ = ["FORMATS", "all_settings", "format_choices"]

# In the order in which a director is offered them.
register(Swiss)
register(RoundRobin)
register(SingleElimination)
register(DoubleElimination)
register(Mixer)
register(League)
register(Arena)
