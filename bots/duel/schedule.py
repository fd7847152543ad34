"""Decides a duel's decks and seats, so that its results do not depend on which process plays what."""

import contextlib
import random
from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bots.runner import Limits, Played
from bots.runner.entrants import Entrant
from bots.runner.referee import Referee

# The matches that are played on one set of decks: one, or a duplicate pair.
Board = list[Played]


@dataclass(frozen=True)
class Duel:
    """Two bots, and all that decides their matches."""

    first: Entrant
    second: Entrant
    seed: int
    rules: dict[str, Any]
    limits: Limits
    duplicate: bool = False
    luck: bool = False
    recorded: bool = True

    @property
    def matches_a_board(self) -> int:
        """How many matches are played on each set of decks."""
        return 2 if self.duplicate else 1

    def play(self, numbers: Iterable[int]) -> Generator[Board]:
        """Play the boards with these numbers, from this process."""
        entrants = [self.first, self.second] * 2
        with contextlib.ExitStack() as stack:
            # Each seating has processes of its own, so none meets a deck that it could remember.
            referees = [
                stack.enter_context(Referee(entrants, self.limits, keeps_deals=self.recorded or self.luck))
                for _ in range(self.matches_a_board)
            ]
            for number in numbers:
                yield [self.play_one(referee, number, referee is not referees[0]) for referee in referees]

    def play_one(self, referee: Referee, number: int, turned: bool) -> Played:
        """One match on a board's decks. When it is `turned`, the first bot has seats 1 and 3."""
        played = referee.play(self.rules, random.Random(f"{self.seed}/{number}"), turned)
        if not self.luck:
            return played
        from engine.evaluation import with_luck  # slow to import

        return replace(played, record=with_luck(played.record))


def play_duel(duel: Duel, boards: int, jobs: int) -> Generator[Board]:
    """Play so many boards, `jobs` at a time, and give them in order."""
    if min(jobs, boards) == 1:
        return duel.play(range(boards))
    from .jobs import play_in_jobs  # multiprocessing is slow to import

    return play_in_jobs(duel, boards, min(jobs, boards))
