"""Who plays next on the ladder, and when nobody needs to."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bots.ladder.bradley_terry import FIRM_MATCHES, win_chance

SETTLED_MARGIN = 40.0
MOST_MATCHES = 600
# Seconds of its own thinking after which a bot asks for no more matches this season.
THINKING_ALLOWANCE = 1800.0
LANDMARK_ALLOWANCE = 30.0
LANDMARK_MATCHES = FIRM_MATCHES

SERIES_SECONDS = 4.0
SERIES_MATCHES = 50
FIRST_SERIES_MATCHES = 10
REFEREE_SECONDS = 0.03
SERIES_PER_BOT = 3
SERIES_PER_OWNER = 4
SLOW_SECONDS = SERIES_SECONDS / 2


@dataclass(frozen=True)
class Contender:
    """What the choice of opponents needs to know of a version."""

    id: int
    owner: int | None  # None for a built-in bot
    rating: float
    margin: float
    matches: int
    cost: float  # seconds that its two seats think in a match

    @property
    def settled(self) -> bool:
        """Whether it has played enough this season to ask for no more."""
        thought = self.matches * self.cost
        if self.owner is None:
            return self.matches >= LANDMARK_MATCHES or thought >= LANDMARK_ALLOWANCE
        if self.matches >= MOST_MATCHES or thought >= THINKING_ALLOWANCE:
            return True
        return self.matches >= FIRM_MATCHES and self.margin <= SETTLED_MARGIN


@dataclass(frozen=True)
class SeriesPlan:
    """Who should play whom, and how many matches."""

    bot: int
    opponent: int
    matches: int


def next_series(
    contenders: Sequence[Contender],
    playing: Sequence[tuple[int, int]],
    used: Mapping[int | None, float],
    met: Callable[[int], Mapping[int, int]],
) -> SeriesPlan | None:
    """The next series, or None if all are settled or have their share.

    `playing` holds the series under way, `used` the worker seconds that each owner has had of late,
    and `met(bot)` how many matches a bot has played against each opponent.
    """
    owners = {contender.id: contender.owner for contender in contenders}
    in_series = Counter(bot for pair in playing for bot in pair)
    asked_by_owner = Counter(owners.get(bot) for bot, _ in playing)

    def has_room(bot: Contender) -> bool:
        if bot.cost > SLOW_SECONDS:
            return not in_series[bot.id]
        return bot.owner is None or in_series[bot.id] < SERIES_PER_BOT

    def turn(bot: Contender) -> tuple[float, ...]:
        unplayed = bot.matches == 0 and not in_series[bot.id]
        # Time is shared out, not matches: a slow bot waits until the quick ones have had as long.
        length = max(SERIES_SECONDS, bot.cost)
        owner_seconds = used.get(bot.owner, 0.0) + asked_by_owner[bot.owner] * length
        own_seconds = bot.matches * (REFEREE_SECONDS + bot.cost) + in_series[bot.id] * length
        return (bot.owner is None, not unplayed, owner_seconds + length, own_seconds, bot.id)

    free = [contender for contender in contenders if has_room(contender)]
    for bot in sorted((contender for contender in free if not contender.settled), key=turn):
        # The built-in bots take one worker at most, and only when no upload wants it.
        if asked_by_owner[bot.owner] >= (1 if bot.owner is None else SERIES_PER_OWNER):
            continue
        if opponents := [other for other in free if _may_meet(bot, other)]:
            return _pair(bot, opponents, met(bot.id))
    return None


def _may_meet(bot: Contender, other: Contender) -> bool:
    if bot.owner is None:
        return other.owner is None and other.id != bot.id
    # One author's bots could throw matches to each other.
    return other.owner != bot.owner


def _pair(bot: Contender, opponents: Sequence[Contender], met: Mapping[int, int]) -> SeriesPlan:
    def seconds(other: Contender) -> float:
        return REFEREE_SECONDS + bot.cost + other.cost

    def worth(other: Contender) -> float:
        """An even match against a well-known, quick, seldom-met opponent says most."""
        chance = win_chance(bot.rating, other.rating)
        doubt = 1 + (other.margin / 200) ** 2
        series_met = met.get(other.id, 0) / _series_length(seconds(other))
        return chance * (1 - chance) / (doubt * math.sqrt(seconds(other)) * (1 + series_met))

    opponent = max(opponents, key=worth)
    matches = _series_length(seconds(opponent))
    if bot.matches == 0:
        matches = min(matches, FIRST_SERIES_MATCHES)
    return SeriesPlan(bot.id, opponent.id, matches)


def _series_length(match_seconds: float) -> int:
    return max(1, min(SERIES_MATCHES, int(SERIES_SECONDS / match_seconds)))
