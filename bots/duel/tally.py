"""Adds up a duel's matches, and says what they show."""

import statistics
from collections import Counter

from bots.runner import Played

from .intervals import mean_interval, share_interval


class DuelTally:
    """A duel's figures so far. Team 0 is the first bot's, and every figure is from its side."""

    def __init__(self, first: str, second: str) -> None:
        self.names = (first, second) if first != second else (f"{first} (A)", f"{second} (B)")
        self.matches = 0
        self._winners: Counter[int | None] = Counter()
        self._margins: list[int] = []
        self._forfeits: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self._seconds = [0.0, 0.0]
        self._decisions = [0, 0]

    def add(self, played: Played) -> None:
        """Count one more match."""
        self.matches += 1
        self._winners[played.winner] += 1
        if played.fault:
            self._forfeits[played.fault.seat % 2][played.fault.kind] += 1
        else:
            self._margins.append(played.totals[1] - played.totals[0])
        for seat in range(4):
            self._seconds[seat % 2] += played.seconds[seat]
            self._decisions[seat % 2] += played.decisions[seat]

    @property
    def score(self) -> float:
        """The first bot's wins, with a half for each draw."""
        return self._winners[0] + self._winners[None] / 2

    def summary(self) -> list[str]:
        """The lines that `match` prints at the end."""
        first, second = self.names
        won = self._winners[0]
        lost = self._winners[1]
        drawn = self._winners[None]
        low, high = share_interval(self.score, self.matches)
        matches = f"{self.matches:,} {'match' if self.matches == 1 else 'matches'}"
        return [
            f"{first} against {second}, {matches}: {won:,} won, {lost:,} lost, {drawn:,} drawn",
            f"Win rate:    {self.score / self.matches:.1%} (95% interval {low:.1%} to {high:.1%})",
            f"Mean margin: {self._margin()}",
            *self._forfeit_lines(),
            self._verdict(low, high),
        ]

    def thinking(self) -> str:
        """A line on how long each bot took to decide, or nothing if neither was timed."""
        sides = zip(self.names, self._seconds, self._decisions, strict=True)
        times = [
            f"{name} {1000 * seconds / count:.2f} ms" for name, seconds, count in sides if seconds and count
        ]
        return f"Time a decision: {', '.join(times)}" if times else ""

    def _margin(self) -> str:
        if not self._margins:
            return "none, since no match was played to its end"
        interval = mean_interval(self._margins)
        bounds = (
            "95% interval {:+.1f} to {:+.1f}".format(*interval) if interval else "one match has no interval"
        )
        left_out = ", forfeits left out" if len(self._margins) < self.matches else ""
        return (
            f"{statistics.fmean(self._margins):+.1f} points in favour of {self.names[0]} ({bounds}){left_out}"
        )

    def _forfeit_lines(self) -> list[str]:
        lines = []
        for name, kinds in zip(self.names, self._forfeits, strict=True):
            if kinds:
                causes = ", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items()))
                lines.append(f"Forfeits:    {kinds.total()} by {name} ({causes})")
        return lines

    def _verdict(self, low: float, high: float) -> str:
        if low <= 0.5 <= high:
            return "Too close to call: the difference could be luck."
        return f"{self.names[0 if low > 0.5 else 1]} wins more often than luck explains."
