"""Adds up a duel's matches, and says what they show."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from bots.runner import Played

from .intervals import Interval, mean_interval
from .schedule import Board
from .scores import BOUND, Scores, Sprt, Verdict, mean_score, score_interval

PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)


def first_team(played: Played) -> int:
    """The team that the first bot had in this match."""
    return played.sides.index(0)


def margin_of(played: Played) -> int:
    """The second bot's penalty points less the first's."""
    team = first_team(played)
    return played.totals[1 - team] - played.totals[team]


def luck_of(played: Played) -> float:
    """The points by which the cards favoured the first bot, in a match whose record has its luck."""
    luck = math.fsum(deal["luck"] for deal in played.record["deals"])
    return -luck if first_team(played) else luck


class Margins:
    """The first bot's lead in points, a match. A board counts once, since its matches share their luck."""

    def __init__(self) -> None:
        self.boards: list[float] = []

    def add(self, margins: Sequence[float]) -> None:
        """Count the margins of one board's matches."""
        self.boards.append(sum(margins) / len(margins))

    @property
    def mean(self) -> float | None:
        """None until there is a board."""
        return math.fsum(self.boards) / len(self.boards) if self.boards else None

    @property
    def interval(self) -> Interval | None:
        """None until there are two boards."""
        return mean_interval(self.boards)

    def describe(self, names: tuple[str, str]) -> str:
        """The lead in words, from the side of the bot that has it."""
        mean = self.mean
        if mean is None:
            return "none, because of the forfeits"
        second_leads = round(mean, 1) < 0
        lead = f"{abs(mean):.1f} points in favour of {names[second_leads]}" if round(mean, 1) else "level"
        if self.interval is None:
            return f"{lead} (too few matches for an interval)"
        low, high = sorted(-bound if second_leads else bound for bound in self.interval)
        return f"{lead} (95% interval {low:+z.1f} to {high:+z.1f})"


class DuelTally:
    """A duel's figures so far, from the first bot's side."""

    def __init__(self, first: str, second: str, sprt: Sprt | None = None, luck: bool = False) -> None:
        self.names = (first, second) if first != second else (f"{first} (A)", f"{second} (B)")
        self.matches = 0
        self.verdict: Verdict | None = None
        self._sprt = sprt
        self._wins = [0, 0]
        self._scores: Scores = Counter()
        self._margins = Margins()
        self._adjusted = Margins() if luck else None
        self._forfeits: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self._seconds = [0.0, 0.0]
        self._decisions = [0, 0]

    def add(self, board: Board) -> None:
        """Count one more board. One with a forfeit has no margin."""
        self._scores[sum(map(self._count_match, board)) / len(board)] += 1
        if not any(played.fault for played in board):
            self._margins.add([margin_of(played) for played in board])
            if self._adjusted:
                self._adjusted.add([margin_of(played) - luck_of(played) for played in board])
        if self._sprt:
            self.verdict = self._sprt.verdict(self._scores)

    def _count_match(self, played: Played) -> float:
        """Gives the first bot's score."""
        self.matches += 1
        if played.fault:
            self._forfeits[played.sides[played.fault.seat]][played.fault.kind] += 1
        for seat, side in enumerate(played.sides):
            self._seconds[side] += played.seconds[seat]
            self._decisions[side] += played.decisions[seat]
        if played.winner is None:
            return 0.5
        side = played.sides[played.winner]
        self._wins[side] += 1
        return 1 - side

    @property
    def win_rate(self) -> float:
        """The first bot's share of the matches, with a half for each draw."""
        return mean_score(self._scores)

    @property
    def _draws(self) -> int:
        return self.matches - sum(self._wins)

    @property
    def _pairs(self) -> list[int] | None:
        """How many pairs gave the first bot 0, 1/2, 1, 3/2 and 2 wins, if the matches came in pairs."""
        paired = self.matches > self._scores.total()
        return [self._scores[score] for score in PAIR_SCORES] if paired else None

    def to_json(self) -> dict[str, Any]:
        """What `match --json` prints."""
        return {
            "names": self.names,
            "matches": self.matches,
            "wins": self._wins,
            "draws": self._draws,
            "win_rate": self.win_rate,
            "interval": score_interval(self._scores),
            "margin": self._margins.mean,
            "margin_interval": self._margins.interval,
            "adjusted_margin": self._adjusted.mean if self._adjusted else None,
            "adjusted_margin_interval": self._adjusted.interval if self._adjusted else None,
            "verdict": self.verdict,
            "llr": self._sprt.evidence(self._scores) if self._sprt else None,
            "pairs": self._pairs,
            "forfeits": [kinds.total() for kinds in self._forfeits],
        }

    def lines(self) -> list[str]:
        """What `match` prints at the end."""
        first, second = self.names
        won, lost = self._wins
        low, high = score_interval(self._scores)
        left_out = ", forfeits left out" if self._margins.boards and any(self._forfeits) else ""
        return [
            f"{first} against {second}, {_matches(self.matches)}: {won:,} won, {lost:,} lost, {self._draws:,} drawn",
            *self._pair_lines(),
            f"Win rate:    {self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})",
            f"Mean margin: {self._margins.describe(self.names)}{left_out}",
            *self._luck_lines(),
            *self._forfeit_lines(),
            *self._conclusion(low, high),
        ]

    def standing(self) -> str:
        """A few words for the progress line."""
        evidence = f", {self._evidence(self._sprt)}" if self._sprt else ""
        return f"Win rate {self.win_rate:.1%}{evidence}"

    def thinking(self) -> str:
        """A line on how long each bot took to decide, or nothing if neither was timed."""
        sides = zip(self.names, self._seconds, self._decisions, strict=True)
        times = [
            f"{name} {1000 * seconds / count:.2f} ms" for name, seconds, count in sides if seconds and count
        ]
        return f"Time a decision: {', '.join(times)}" if times else ""

    def _pair_lines(self) -> list[str]:
        if not self._pairs:
            return []
        lost_both, lost, level, won, won_both = self._pairs
        return [f"Pairs:       {won + won_both:,} won, {lost + lost_both:,} lost, {level:,} level"]

    def _luck_lines(self) -> list[str]:
        return (
            [f"Adjusted:    {self._adjusted.describe(self.names)}, with luck taken out"]
            if self._adjusted
            else []
        )

    def _forfeit_lines(self) -> list[str]:
        lines = []
        for name, kinds in zip(self.names, self._forfeits, strict=True):
            if kinds:
                causes = ", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items()))
                lines.append(f"Forfeits:    {kinds.total()} by {name} ({causes})")
        return lines

    def _conclusion(self, low: float, high: float) -> list[str]:
        lines = [self._test_result(self._sprt)] if self._sprt else []
        at_fault = [name for name, kinds in zip(self.names, self._forfeits, strict=True) if kinds]
        if at_fault:
            lines.append(
                f"Forfeits count as losses, and say nothing of play. Fix {' and '.join(at_fault)} first."
            )
        elif self._pairs and len(self._margins.boards) > 1 and not any(self._margins.boards):
            lines.append("Every pair was level to the point: the two seem to play alike.")
        elif not self._sprt:
            better = self.names[0 if low > 0.5 else 1]
            sure = f"{better} wins more often than luck explains."
            lines.append(self._close_call() if low <= 0.5 <= high else sure)
        return lines

    def _close_call(self) -> str:
        """The wins do not tell the bots apart. The points may, once luck is out of them."""
        low, high = (self._adjusted.interval if self._adjusted else None) or (0, 0)
        if low <= 0 <= high:
            return "Too close to call: the difference could be luck."
        return (
            f"The wins are too close to call, but with luck taken out {self.names[high < 0]} scores better."
        )

    def _test_result(self, sprt: Sprt) -> str:
        p0 = f"{100 * sprt.p0:g}%"
        p1 = f"{100 * sprt.p1:g}%"
        beyond_p0, beyond_p1 = ("less", "more") if sprt.p0 < sprt.p1 else ("more", "less")
        found = {
            "p0": f"{self.names[0]} wins {p0} or {beyond_p0}, rather than {p1}",
            "p1": f"{self.names[0]} wins {p1} or {beyond_p1}, rather than {p0}",
            None: f"undecided between {p0} and {p1}; it needs more matches",
        }
        return f"SPRT:        {found[self.verdict]} ({self._evidence(sprt)})"

    def _evidence(self, sprt: Sprt) -> str:
        return f"LLR {sprt.evidence(self._scores):+z.2f}, bounds {-BOUND:.2f} and {BOUND:+.2f}"


def _matches(count: int) -> str:
    return f"{count:,} {'match' if count == 1 else 'matches'}"
