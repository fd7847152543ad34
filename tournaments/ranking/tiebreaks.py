"""The tie-breaks. To add one, write its class and list it in TIEBREAKS."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.ranking.scores import ABSENT, FORFEIT_LOSS, WIN, Scores


class Value(NamedTuple):
    """`number` is None where there is nothing to measure, which ranks last. `working` is the arithmetic."""

    number: float | None
    working: str


def _figure(number: float) -> str:
    return f"{number:g}".replace(".", get_format("DECIMAL_SEPARATOR"))


def _sum(terms: Iterable[float]) -> str:
    return " + ".join(_figure(term) for term in terms).replace("+ -", "− ") or "0"


class Tiebreak:
    """One way to separate entries on the same points."""

    label: str | Promise
    low_wins = False
    # True if its value depends on who else is tied, so that it is asked again of those that it leaves tied.
    among_tied = False

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        raise NotImplementedError


class HeadToHead(Tiebreak):
    """Points among those tied. If some have not met, it lifts only one whom those matches could not catch."""

    label = gettext_lazy("Head to head")
    among_tied = True

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        if len(tied) < 2:
            return Value(None, _("Not needed."))
        averages = self._averages(scores, entry, tied)
        all_met = all(len(self._results(scores, one, tied)) == len(tied) - 1 for one in tied)
        if all_met or all(self._at_best(scores, one, tied) < sum(averages) for one in tied if one != entry):
            return Value(sum(averages), _sum(averages))
        return Value(None, _("Those tied have not all played each other."))

    def _at_best(self, scores: Scores, entry: int, tied: Collection[int]) -> float:
        """Its points, had it beaten all those of the tied whom it has not met."""
        averages = self._averages(scores, entry, tied)
        return sum(averages) + WIN * (len(tied) - 1 - len(averages))

    def _averages(self, scores: Scores, entry: int, tied: Collection[int]) -> list[float]:
        return [sum(points) / len(points) for points in self._results(scores, entry, tied).values()]

    def _results(self, scores: Scores, entry: int, tied: Collection[int]) -> dict[int, list[float]]:
        card = scores.cards[entry]
        results = dict[int, list[float]]()
        for game in card.games if scores.scheduled else card.played:
            for other in game.opponents:
                if other in tied:
                    results.setdefault(other, []).append(game.points)
        return results


class Buchholz(Tiebreak):
    """The sum of the opponents' points."""

    label = gettext_lazy("Buchholz")

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        terms = [scores.strength(entry, game) for game in scores.cards[entry].games]
        return Value(sum(terms), _sum(terms))


class BuchholzCut1(Tiebreak):
    """Buchholz, less its lowest term."""

    label = gettext_lazy("Buchholz cut-1")

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        games = [game for game in scores.cards[entry].games if game.opponents or not scores.scheduled]
        terms = [scores.strength(entry, game) for game in games]
        # A round that it chose to miss is cut first, so that staying away cannot pay.
        missed = [
            term for term, game in zip(terms, games, strict=True) if game.kind in (ABSENT, FORFEIT_LOSS)
        ]
        cut = min(terms if scores.scheduled else missed or terms, default=0)
        return Value(sum(terms) - cut, f"{_sum(terms)} − {_figure(cut)}")


class SonnebornBerger(Tiebreak):
    """The points of opponents beaten, and half of those drawn with."""

    label = gettext_lazy("Sonneborn-Berger")

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        terms = [
            (game.points, scores.strength(entry, game)) for game in scores.cards[entry].games if game.points
        ]
        working = " + ".join(f"{_figure(points)} × {_figure(strength)}" for points, strength in terms)
        return Value(sum(points * strength for points, strength in terms), working or "0")


def _average(terms: list[float], matches: int) -> Value:
    if not terms:
        return Value(None, _("No match played."))
    return Value(sum(terms) / matches, f"({_sum(terms)}) ÷ {matches}")


class MatchesWon(Tiebreak):
    """The percentage of its matches that it won, counting each of a series, and a draw as half."""

    label = gettext_lazy("Match win rate")

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        card = scores.cards[entry]
        share = _average([game.matches_won for game in card.played], card.matches)
        return share if share.number is None else Value(100 * share.number, f"100 × {share.working}")


class AverageMargin(Tiebreak):
    """The opponents' score less its own, over matches played."""

    label = gettext_lazy("Average margin")

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        card = scores.cards[entry]
        return _average([(game.conceded or 0) - (game.scored or 0) for game in card.played], card.matches)


class AveragePoints(Tiebreak):
    """Its own score, over matches played."""

    label = gettext_lazy("Average points")
    low_wins = True

    def value(self, scores: Scores, entry: int, tied: Collection[int]) -> Value:
        card = scores.cards[entry]
        return _average([game.scored or 0 for game in card.played], card.matches)


TIEBREAKS: dict[str, Tiebreak] = {
    "head_to_head": HeadToHead(),
    "buchholz": Buchholz(),
    "buchholz_cut1": BuchholzCut1(),
    "sonneborn_berger": SonnebornBerger(),
    "average_margin": AverageMargin(),
    "average_points": AveragePoints(),
    "matches_won": MatchesWon(),
}
