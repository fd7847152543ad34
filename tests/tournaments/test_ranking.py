"""Standings worked by hand."""

import pytest

from tournaments.ranking.scores import Result, Scores
from tournaments.ranking.table import rank
from tournaments.ranking.tiebreaks import TIEBREAKS


def played(number, one, other, own, theirs):
    return Result(number, [[one], [other]], None if own == theirs else int(theirs < own), [own, theirs])


# 1 has 2.5 points, 2 has 1.5, 3 has 2 (a bye and a forfeit), 4 has 2 (a bye), and 5 leaves after round 2 with 1.
SWISS = [
    played(1, 1, 3, 100, 300),
    played(1, 2, 4, 200, 250),
    Result(1, [[5], []], 0, None),
    played(2, 1, 2, 150, 150),
    Result(2, [[3], [5]], 0, None, [5]),
    Result(2, [[4], []], 0, None),
    Result(3, [[1], []], 0, None),
    played(3, 4, 2, 100, 200),
    Result(3, [[3], []], 0, None),
]


@pytest.mark.parametrize(
    ("key", "entry", "number", "working"),
    [
        # A bye counts as its own 2.5 points, capped at half of the three rounds.
        ("buchholz", 1, 5, "2 + 1.5 + 1.5"),
        # A forfeit is capped at the opponent's 1, plus a draw for the round after it left.
        ("buchholz", 3, 5.5, "2.5 + 1.5 + 1.5"),
        ("buchholz_cut1", 2, 4.5, "2 + 2.5 + 2 − 2"),
        ("buchholz_cut1", 5, 2, "1 + 1 + 1 − 1"),
        ("sonneborn_berger", 2, 3.25, "1 × 2 + 0.5 × 2.5"),
        ("average_margin", 2, -50 / 3, "(50 + 0 − 100) ÷ 3"),
        ("average_points", 3, 300, "(300) ÷ 1"),
        ("average_points", 5, None, "No match played."),
    ],
)
def test_each_tiebreak_and_its_arithmetic(key, entry, number, working):
    assert TIEBREAKS[key].value(Scores(range(1, 6), SWISS, 3, 1, False), entry, ()) == (number, working)


def test_unplayed_rounds_never_flatter_a_low_score():
    rows = rank(Scores(range(1, 6), SWISS, 3, 1, False), ["average_points"])
    assert [(row.entry, row.decided_by) for row in rows] == [
        (1, None),
        (4, "average_points"),
        (3, "average_points"),
        (2, None),
        (5, None),
    ]
    only_a_bye = Scores([1, 2, 3], [played(1, 2, 3, 400, 500), Result(1, [[1], []], 0, None)], 1, 1, False)
    assert [row.entry for row in rank(only_a_bye, ["average_points"])] == [2, 1, 3]


def test_the_directors_order_decides_and_a_circle_falls_to_the_next_tiebreak():
    circle = Scores(
        [1, 2, 3], [played(1, 1, 2, 0, 10), played(2, 2, 3, 0, 300), played(3, 3, 1, 0, 50)], 3, 0, True
    )
    assert [row.rank for row in rank(circle, ["head_to_head"])] == [1, 1, 1]
    assert [row.entry for row in rank(circle, ["head_to_head", "average_margin"])] == [2, 1, 3]
    pair = Scores(
        [1, 2, 3, 4],
        [played(1, 1, 2, 0, 10), played(2, 2, 3, 0, 300), played(2, 4, 1, 0, 20), played(3, 4, 3, 0, 20)],
        3,
        0,
        True,
    )
    assert [[row.entry for row in rank(pair, [key])][1:3] for key in ("head_to_head", "average_margin")] == [
        [1, 2],
        [2, 1],
    ]


def test_one_who_beat_both_the_others_is_first_though_they_never_met():
    results = [played(1, 1, 2, 0, 10), played(2, 1, 3, 0, 10)]
    results += [played(number, 2, 4, 0, 200) for number in (3, 4)]
    results += [played(number, 3, 5, 0, 300) for number in (3, 4)]
    tiebreaks = ["head_to_head", "average_margin"]
    rows = rank(Scores(range(1, 6), results, 4, 1, False), tiebreaks)
    assert [(row.entry, row.decided_by) for row in rows[:3]] == [
        (1, "head_to_head"),
        (3, "average_margin"),
        (2, "average_margin"),
    ]
    # Having beaten only one of them, it could still be caught.
    results[1] = played(2, 1, 5, 0, 10)
    assert [row.entry for row in rank(Scores(range(1, 6), results, 4, 1, False), tiebreaks)[:3]] == [3, 2, 1]
