"""One match, or a series with changing sides."""

import random
from collections.abc import Callable, Generator, Sequence
from typing import Any

from .entrants import BuiltIn, Entrant
from .limits import Limits
from .referee import Played, Referee

Pulse = Callable[[], None]
USUAL_LIMITS = Limits()


def play_match(
    entrants: Sequence[Entrant],
    rules: dict[str, Any] | None = None,
    limits: Limits = USUAL_LIMITS,
    pulse: Pulse = lambda: None,
    tie_break: bool = False,
) -> Played:
    """Play one match. `pulse` is called often while it lasts, so that a worker can renew its lease."""
    with Referee(entrants, limits, pulse) as referee:
        return referee.play(rules or {}, tie_break=tie_break)


def play_checking_match(entrant: Entrant, pulse: Pulse = lambda: None) -> Played:
    """The match that an upload must finish without a fault. It has seats 0 and 2."""
    return play_match([entrant, BuiltIn("greedy")] * 2, pulse=pulse)


def play_series(
    first: Entrant,
    second: Entrant,
    matches: int,
    rules: dict[str, Any] | None = None,
    limits: Limits = USUAL_LIMITS,
    pulse: Pulse = lambda: None,
    start: int = 0,
    is_held: Callable[[], bool] | None = None,
    chance_for: Callable[[int], random.Random | None] = lambda number: None,
    opening_team: int = 0,
) -> Generator[Played]:
    """Matches `start` to `matches` - 1, by the same four processes. Close it, or run it to its end.

    `first` is `opening_team` in match 0, and sides then alternate. `chance_for(number)` may fix a match's decks.
    """
    with Referee([first, second] * 2, limits, pulse, is_held) as referee:
        for number in range(start, matches):
            yield referee.play(rules or {}, chance_for(number), turned=(number + opening_team) % 2 == 1)
