"""Ranks entries by their points, and then by each tie-break in turn."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tournaments.ranking.scores import Card, Scores
from tournaments.ranking.tiebreaks import TIEBREAKS, Value

KNOCKOUT = "knockout"


@dataclass
class Row:
    """`decided_by` is the tie-break that set it apart from its last rivals, or KNOCKOUT."""

    entry: int
    card: Card
    rank: int = 0
    values: dict[str, Value] = field(default_factory=dict)
    decided_by: str | None = None
    group: int | None = None
    group_rank: int | None = None


def rank(scores: Scores, tiebreaks: Sequence[str]) -> list[Row]:
    """Those whom nothing separates share a rank, and stay in the order of `scores.cards`."""
    rows = [Row(entry, card) for entry, card in scores.cards.items()]
    for row in rows:
        row.values = {key: TIEBREAKS[key].value(scores, row.entry, ()) for key in tiebreaks}
    groups = _split(rows, lambda row: -row.card.points)
    return _numbered([tied for group in groups for tied in _untie(group, scores, tiebreaks)])


def by_totals(rows: list[Row], totals: Mapping[int, float], low_wins: bool) -> list[Row]:
    """Ranks a night of which only each entry's total is known. That total stands as its points."""
    for row in rows:
        row.card.points = totals[row.entry]
        row.decided_by = None
    return _numbered(_split(rows, lambda row: row.card.points if low_wins else -row.card.points))


def with_knockout(rows: list[Row], reached: Mapping[int, float]) -> list[Row]:
    """Puts first those who were in a bracket, by how far they got."""
    inside = [row for row in rows if row.entry in reached]
    for row in inside:
        row.decided_by = KNOCKOUT
    outside = [row for row in rows if row.entry not in reached]
    return above(_numbered(_split(inside, lambda row: -reached[row.entry])), outside)


def above(top: list[Row], rest: list[Row]) -> list[Row]:
    """One table of `top`, and then those of `rest` who are not in it. Ties within each stay ties."""
    placed = {row.entry for row in top}
    others = [row for row in rest if row.entry not in placed]
    return _numbered([*_split(top, lambda row: row.rank), *_split(others, lambda row: row.rank)])


def across_groups(groups: Mapping[int, list[Row]]) -> list[Row]:
    """One table of several: by place in the group, and then by points a match, since groups differ in size."""
    for number, rows in groups.items():
        for row in rows:
            row.group = number
            row.group_rank = row.rank
    everyone = [row for rows in groups.values() for row in rows]
    places = _split(everyone, lambda row: row.rank)
    lower = [tied for place in places[1:] for tied in _split(place, lambda row: -_points_a_match(row))]
    # The winners have not met, so none is put above the rest.
    return _numbered([*places[:1], *lower])


def _points_a_match(row: Row) -> float:
    return row.card.points / max(sum(bool(game.opponents) for game in row.card.games), 1)


def with_last(rows: list[Row], last: Collection[int]) -> list[Row]:
    """Puts these entries at the bottom, sharing a place. The others move up, in the same order."""
    bottom = [row for row in rows if row.entry in last]
    for row in bottom:
        row.decided_by = None
    others = [row for row in rows if row.entry not in last]
    return _numbered([*_split(others, lambda row: row.rank), bottom])


def without_first(rows: list[Row]) -> list[Row]:
    """Leaves first place empty. The leaders are second, and others move down only as far as they must."""
    place = 1
    for tied in _split(rows, lambda row: row.rank):
        place = max(place + 1, tied[0].rank)
        for row in tied:
            row.rank = place
    return rows


def _split(rows: list[Row], key: Callable[[Row], float]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(sorted(rows, key=key), key)]


def _numbered(groups: list[list[Row]]) -> list[Row]:
    rows: list[Row] = []
    for group in groups:
        for row in group:
            row.rank = len(rows) + 1
        rows += group
    return rows


def _untie(tied: list[Row], scores: Scores, tiebreaks: Sequence[str]) -> Iterator[list[Row]]:
    if len(tied) == 1 or not tiebreaks:
        for row in tied[len(tied) == 1 :]:
            row.decided_by = None
        yield tied
        return
    key = tiebreaks[0]
    tiebreak = TIEBREAKS[tiebreaks[0]]
    if tiebreak.among_tied:
        entries = {row.entry for row in tied}
        for row in tied:
            row.values[key] = tiebreak.value(scores, row.entry, entries)

    def badness(row: Row) -> float:
        number = row.values[key].number
        return float("inf") if number is None else round(number if tiebreak.low_wins else -number, 9)

    groups = _split(tied, badness)
    for group in groups:
        for row in group if len(groups) > 1 else ():
            row.decided_by = key
        yield from _untie(
            group, scores, tiebreaks if tiebreak.among_tied and len(groups) > 1 else tiebreaks[1:]
        )
