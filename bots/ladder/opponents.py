"""Who plays next on the ladder, and when nobody needs to."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bots.ladder.bradley_terry import FIRM_MATCHES, win_chance

SETTLED_MARGIN = 40.0
MOST_MATCHES = 600
# Seconds of its own thinking after which a bot has only the workers' spare time this season.
THINKING_ALLOWANCE = 1800.0
LANDMARK_ALLOWANCE = 30.0
LANDMARK_MATCHES = FIRM_MATCHES

RESTING_MARGIN = 35.0
SPARE_ALLOWANCE = 12 * 3600.0
# The luckiest of many tries is overrated, so an author's best version plays this many matches for each other try.
MATCHES_A_TRY = 200
MOST_TRIES = 12

# Built-in bots throw no match, so an upload plays at least this share of its matches against them.
LANDMARK_SHARE = 2 / 3
# If even the nearest wins or loses more often than LOPSIDED, they say little, and the share is smaller.
LOPSIDED = 0.9
LOPSIDED_SHARE = 0.2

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
    landmark_matches: int = 0  # those against built-in bots
    tries: int = 1  # how many of its author's versions have been rated this season

    @property
    def settled(self) -> bool:
        """Whether it has played enough this season to ask for no more but spare time."""
        thought = self.matches * self.cost
        if self.owner is None:
            return self.matches >= LANDMARK_MATCHES or thought >= LANDMARK_ALLOWANCE
        return thought >= THINKING_ALLOWANCE or self.is_known_within(SETTLED_MARGIN)

    def is_known_within(self, margin: float) -> bool:
        """Whether its interval is this narrow, or it has had all the matches that an interval may ask for."""
        return self.matches >= MOST_MATCHES or (self.matches >= FIRM_MATCHES and self.margin <= margin)


@dataclass(frozen=True)
class SeriesPlan:
    """Who should play whom, and how many matches."""

    bot: int
    opponent: int
    matches: int
    spare: bool = False


def next_series(
    contenders: Sequence[Contender],
    playing: Sequence[tuple[int, int]],
    used: Mapping[int | None, float],
    met: Callable[[int], Mapping[int, int]],
    spare: bool = False,
) -> SeriesPlan | None:
    """The next series, or None if all have played enough or have their share.

    `playing` holds the series under way, `used` the worker seconds that each owner has had of late,
    and `met(bot)` how many matches a bot has played against each opponent.
    With `spare`, it is a series for an idle worker, for a bot that is settled but not yet at rest.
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

    asking = _restless(contenders) if spare else [bot for bot in contenders if not bot.settled]
    free = [contender for contender in contenders if has_room(contender)]
    for bot in sorted(filter(has_room, asking), key=turn):
        # The built-in bots take one worker at most, and only when no upload wants it.
        if asked_by_owner[bot.owner] >= (1 if bot.owner is None else SERIES_PER_OWNER):
            continue
        if opponents := [other for other in free if _may_meet(bot, other)]:
            return replace(_pair(bot, opponents, met(bot.id)), spare=spare)
    return None


def _restless(contenders: Sequence[Contender]) -> list[Contender]:
    """The settled bots that would use spare time."""
    best = {bot.owner: bot for bot in sorted(contenders, key=lambda bot: bot.rating)}
    landmarks = [bot for bot in contenders if bot.owner is None]
    has_uploads = len(landmarks) < len(contenders)

    def plays_on(bot: Contender) -> bool:
        if bot.owner is None:
            return has_uploads and bot.matches < LANDMARK_MATCHES
        if not bot.is_known_within(RESTING_MARGIN):
            return True
        if bot is best[bot.owner] and bot.matches < MATCHES_A_TRY * (min(bot.tries, MOST_TRIES) - 1):
            return True
        return bool(_landmarks_owed(bot, landmarks))

    return [
        bot
        for bot in contenders
        if bot.settled and bot.matches * bot.cost < SPARE_ALLOWANCE and plays_on(bot)
    ]


def _landmarks_owed(bot: Contender, opponents: Sequence[Contender]) -> list[Contender]:
    """The built-in bots that it should play before it meets another upload."""
    landmarks = [other for other in opponents if other.owner is None]
    near = [other for other in landmarks if 1 - LOPSIDED < win_chance(bot.rating, other.rating) < LOPSIDED]
    share = LANDMARK_SHARE if near else LOPSIDED_SHARE
    if bot.owner is None or bot.landmark_matches >= share * bot.matches:
        return []
    return near or landmarks


def _may_meet(bot: Contender, other: Contender) -> bool:
    if bot.owner is None:
        return other.owner is None and other.id != bot.id
    # One author's bots could throw matches to each other.
    return other.owner != bot.owner


def _pair(bot: Contender, opponents: Sequence[Contender], met: Mapping[int, int]) -> SeriesPlan:
    met_owner: Counter[int | None] = Counter()
    for other in opponents:
        met_owner[other.owner] += met.get(other.id, 0)

    def seconds(other: Contender) -> float:
        return REFEREE_SECONDS + bot.cost + other.cost

    def worth(other: Contender) -> float:
        """An even match against a well-known, quick opponent of a seldom-met author says most."""
        chance = win_chance(bot.rating, other.rating)
        doubt = 1 + (other.margin / 200) ** 2
        matches_met = met.get(other.id, 0) if other.owner is None else met_owner[other.owner]
        series_met = matches_met / _series_length(seconds(other))
        return chance * (1 - chance) / (doubt * math.sqrt(seconds(other)) * (1 + series_met))

    opponent = max(_landmarks_owed(bot, opponents) or opponents, key=worth)
    matches = _series_length(seconds(opponent))
    if bot.matches == 0:
        matches = min(matches, FIRST_SERIES_MATCHES)
    return SeriesPlan(bot.id, opponent.id, matches)


def _series_length(match_seconds: float) -> int:
    return max(1, min(SERIES_MATCHES, int(SERIES_SECONDS / match_seconds)))
