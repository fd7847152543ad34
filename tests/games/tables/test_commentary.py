"""The sentence for each play to the table."""

import pytest

from engine import LayOff, Swap
from games.tables.commentary import lines_for
from tests.support.positions import position


@pytest.mark.parametrize(
    ("play", "line"),
    [
        (LayOff("7D", 0), "Ann lays off the seven of diamonds on the set of sevens."),
        (LayOff("7H", 1, "high"), "Ann lays off the seven of hearts on the run of hearts."),
        (
            Swap("7D", 0, 2, LayOff("JK", 1, "low")),
            "Ann swaps the seven of diamonds for the joker, and lays that off on the run of hearts.",
        ),
    ],
)
def test_a_lay_off_names_its_meld(play, line):
    after, events = position("7D 7H KS", "7: 7C 7S JK", "4H: 4H 5H 6H").apply(play)
    assert lines_for(events, ["Ann", "Bo", "Cy", "Di"], after.melds) == [line]
