"""A series between two bots: the order of its matches, its score, and who has won it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

# Added to the points of a bot that forfeits, so that crashing in a bad match does not save its margin.
FORFEIT_POINTS = 1000
# What gave a series its winner.
BY_MATCHES = "matches"
BY_POINTS = "points"
BY_SEED = "seed"


class Seating(NamedTuple):
    """Which of a series' sets of decks a match is dealt, and whether its bots have changed seats."""

    decks: int
    turned: bool


class SideResult(NamedTuple):
    """One match of a series, by the pairing's sides and not by the table's teams."""

    winner: int | None
    totals: Sequence[int]
    forfeited_by: int | None = None

    @property
    def counted_totals(self) -> list[int]:
        """Its totals as they count towards the series."""
        return [
            total + FORFEIT_POINTS * (side == self.forfeited_by) for side, total in enumerate(self.totals)
        ]


class SeriesScore(TypedDict):
    """How a series stands. Lists are by side, and `decided_by` is empty until it has a winner."""

    length: int
    played: int
    wins: list[int]
    draws: int
    forfeits: list[int]
    points: list[int]
    decided_by: str


def first_half(length: int) -> int:
    """How many matches are played before the bots change seats."""
    return (length + 1) // 2


def seating_of(number: int, length: int) -> Seating:
    """The second half is dealt the decks of the first, in the same order. Matches count from 0."""
    half = first_half(length)
    return Seating(number % half, number >= half)


def score_of(results: Iterable[SideResult], length: int) -> SeriesScore:
    """Adds up the matches played so far."""
    results = list(results)
    return {
        "length": length,
        "played": len(results),
        "wins": [sum(one.winner == side for one in results) for side in (0, 1)],
        "draws": sum(one.winner is None for one in results),
        "forfeits": [sum(one.forfeited_by == side for one in results) for side in (0, 1)],
        "points": [sum(one.counted_totals[side] for one in results) for side in (0, 1)],
        "decided_by": "",
    }


def series_winner(score: SeriesScore, higher_seed: int | None = None) -> tuple[int | None, str]:
    """The side that won more matches, and what decided it. In a knockout, give the side of the `higher_seed`."""
    wins = score["wins"]
    points = score["points"]
    if wins[0] != wins[1]:
        return int(wins[1] > wins[0]), BY_MATCHES
    if higher_seed is None:
        return None, ""
    if points[0] != points[1]:
        return int(points[1] < points[0]), BY_POINTS
    # Two copies of one bot tie on every pair of decks, so playing on would settle nothing.
    return higher_seed, BY_SEED
