"""One match, a series with changing sides, or one decision at a live table."""

import secrets
from collections.abc import Callable, Generator, Sequence
from typing import Any

from engine import Action, Event, View

from .entrants import Entrant
from .limits import Limits
from .protocol import Bot
from .referee import SEED_BITS, Played, Referee, checked_actions

Pulse = Callable[[], None]
USUAL_LIMITS = Limits()


def play_match(
    entrants: Sequence[Entrant],
    rules: dict[str, Any] | None = None,
    limits: Limits = USUAL_LIMITS,
    pulse: Pulse = lambda: None,
    tie_break: bool = False,
) -> Played:
    """`pulse` is called often while the match lasts, so that a worker can renew its lease."""
    with Referee(entrants, limits, pulse) as referee:
        return referee.play(rules or {}, tie_break=tie_break)


def play_series(
    first: Entrant,
    second: Entrant,
    matches: int,
    rules: dict[str, Any] | None = None,
    limits: Limits = USUAL_LIMITS,
    pulse: Pulse = lambda: None,
    start: int = 0,
) -> Generator[Played]:
    """Matches `start` to `matches` - 1, by the same four processes. Close it, or run it to its end."""
    with Referee([first, second] * 2, limits, pulse) as referee:
        for number in range(start, matches):
            yield referee.play(rules or {}, turned=number % 2 == 1)


def decide(entrant: Entrant, view: View, events: list[Event], limits: Limits = USUAL_LIMITS) -> list[Action]:
    """Start the bot, tell it all that its seat has seen, and take one reply. Raises BotFault."""
    bot = Bot(entrant.launch(limits), limits)
    try:
        bot.start(view.seat, view.rules.to_json(), secrets.randbits(SEED_BITS))
        return checked_actions(view, bot.act(view.to_json(), events))
    finally:
        bot.kill()
