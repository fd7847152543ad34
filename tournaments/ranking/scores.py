"""Each entry's rounds, with the unplayed ones counted as FIDE's tie-break rules of March 2026 count them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tournaments.ranking.series import SeriesScore

PLAYED = "played"
FORFEIT_WIN = "forfeit_win"
FORFEIT_LOSS = "forfeit_loss"
BYE = "bye"
ABSENT = "absent"
WIN = 1.0
DRAW = 0.5


class Result(NamedTuple):
    """`totals` is None unless it was played out. `absent` lists those who forfeited."""

    round: int
    sides: Sequence[Sequence[int]]
    winner: int | None
    totals: Sequence[int] | None
    absent: Sequence[int] = ()
    series: SeriesScore | None = None


class Game(NamedTuple):
    """One entry's part in one round."""

    round: int
    kind: str
    points: float
    opponents: Sequence[int] = ()
    scored: int | None = None
    conceded: int | None = None
    # If it was a series: the matches won, drawn and lost. `scored` and `conceded` are then of them all.
    series: tuple[int, int, int] | None = None

    @property
    def matches(self) -> int:
        """How many matches it was."""
        return sum(self.series) if self.series else 1

    @property
    def matches_won(self) -> float:
        """With a half for each that was drawn."""
        return self.series[0] + DRAW * self.series[1] if self.series else self.points

    @property
    def score(self) -> list[int | None] | None:
        """As a result is written, its own first: the totals of a match, or the matches won in a series."""
        if self.series:
            return [self.series[0], self.series[2]]
        return None if self.scored is None else [self.scored, self.conceded]


@dataclass
class Card:
    """One entry's rounds."""

    games: list[Game] = field(default_factory=list)

    @cached_property
    def points(self) -> float:
        return sum(game.points for game in self.games)

    @cached_property
    def played(self) -> list[Game]:
        return [game for game in self.games if game.kind == PLAYED]

    @cached_property
    def matches(self) -> int:
        """How many it has played, counting each of a series."""
        return sum(game.matches for game in self.played)

    @cached_property
    def adjusted(self) -> float:
        """Its points as they count for its opponents: each round after it left is a draw."""
        last = max((game.round for game in self.games if game.kind not in (ABSENT, FORFEIT_LOSS)), default=0)
        return self.points + DRAW * sum(game.kind == ABSENT and game.round > last for game in self.games)


class Scores:
    """`scheduled` is for a round robin, where a forfeit counts as any other result and a bye as nothing."""

    def __init__(
        self,
        entries: Iterable[int],
        results: Iterable[Result],
        whole_rounds: int,
        bye_points: float,
        scheduled: bool,
    ) -> None:
        self.cards = {entry: Card() for entry in entries}
        self.scheduled = scheduled
        self.rounds = whole_rounds
        for result in results:
            self.rounds = max(self.rounds, result.round)
            for team, side in enumerate(result.sides):
                for entry in side:
                    self.cards[entry].games.append(_game(result, team, entry, bye_points))
        for card in self.cards.values():
            if not scheduled:
                missed = set(range(1, whole_rounds + 1)) - {game.round for game in card.games}
                card.games += [Game(number, ABSENT, 0) for number in missed]
            card.games.sort(key=lambda game: game.round)

    def strength(self, entry: int, game: Game) -> float:
        """The points of the opposition in one of an entry's rounds, real or stood in for."""
        cards = self.cards
        own = self.cards[entry].points
        if not game.opponents:
            return 0 if self.scheduled else min(own, DRAW * self.rounds)
        theirs = sum(cards[other].adjusted for other in game.opponents) / len(game.opponents)
        return theirs if game.kind == PLAYED or self.scheduled else min(own, theirs)


def _game(result: Result, team: int, entry: int, bye_points: float) -> Game:
    opponents = result.sides[1 - team]
    won = result.winner == team
    if result.totals is not None:
        points = DRAW if result.winner is None else WIN * won
        score = result.series
        series = (score["wins"][team], score["draws"], score["wins"][1 - team]) if score else None
        return Game(
            result.round, PLAYED, points, opponents, result.totals[team], result.totals[1 - team], series
        )
    if entry in result.absent:
        return Game(result.round, FORFEIT_LOSS, 0, opponents)
    # In a mixer, someone whose partner did not come has merely sat out.
    return (
        Game(result.round, FORFEIT_WIN, WIN, opponents)
        if won and opponents
        else Game(result.round, BYE, bye_points)
    )
