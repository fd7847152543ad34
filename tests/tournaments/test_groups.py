"""Groups into a knockout, and the plate."""

import pytest

from tournaments.draws.seeding import first_round, spread_over_groups
from tournaments.draws.wishes import NO_WISHES, Wishes


def play_rounds(night, last, first=1):
    for number in range(first, last + 1):
        night.draw(number)
        night.finish_round()


def test_seeds_are_dealt_there_and_back_unless_they_should_be_apart():
    assert spread_over_groups(range(1, 9), 3, NO_WISHES) == [[1, 6, 7], [2, 5, 8], [3, 4]]
    assert spread_over_groups(range(1, 5), 2, Wishes(labels={1: "x", 4: "x"})) == [[1, 3], [2, 4]]


@pytest.mark.parametrize("groups", range(2, 10))
@pytest.mark.parametrize("each", range(1, 5))
def test_no_group_mates_meet_first_and_the_top_seeds_keep_their_places(groups, each):
    seeded = list(range(groups * each))
    leaves = first_round(seeded, {entry: 1 + entry % groups for entry in seeded}, NO_WISHES)
    assert sorted(entry for entry in leaves if entry is not None) == seeded
    matches = list(zip(leaves[::2], leaves[1::2], strict=True))
    assert all(other is None or (one - other) % groups for one, other in matches)
    assert sorted(one for one, other in matches if other is None) == seeded[: len(leaves) - len(seeded)]
    assert leaves.index(0) < len(leaves) / 2 <= leaves.index(1)


def test_with_two_from_each_of_four_groups_mates_cannot_meet_before_the_final():
    leaves = first_round(range(8), {entry: 1 + entry % 4 for entry in range(8)}, NO_WISHES)
    assert sorted(entry % 4 for entry in leaves[:4]) == [0, 1, 2, 3]


def test_groups_lead_to_a_cup_and_a_plate(night, client):
    a, b, c, d, e, f, g, h = night.open("round_robin", 8, groups=2, cut=4, plate=True).entries
    play_rounds(night, 3)
    for group, members in ((1, [a, d, e, h]), (2, [b, c, f, g])):
        assert len(night.matches(group=group, stage="main")) == 6
        rows = [row for row in night.standings if row["group"] == group]
        assert [(row["group_rank"], row["entry"]) for row in rows] == list(enumerate(members, 1))
    page = f"/tournaments/{night.id}/"
    assert client.get(f"{page}standings/").text.count("The top 2 go through") == 2
    for brief in ("projector/", "embed/", "standings.txt"):
        assert "Group 2" in client.get(page + brief).text
    assert [row["rank"] for row in night.standings] == [1, 1, 3, 3, 5, 5, 7, 7]
    night.draw(4)
    assert [
        (m["stage"], m["group"], m["sides"], m["table_number"]) for m in night.matches(status="ready")
    ] == [
        ("knockout", None, [[a], [c]], 1),
        ("knockout", None, [[b], [d]], 2),
        ("plate", None, [[e], [g]], 3),
        ("plate", None, [[f], [h]], 4),
    ]
    night.finish_round()
    night.finish_round()
    assert night.status == "finished"
    ranks = {row["entry"]: row["rank"] for row in night.standings}
    assert ranks == {a: 1, b: 2, c: 3, d: 3, e: 5, f: 6, g: 7, h: 7}
    assert "<h2>Plate</h2>" in client.get(f"{page}bracket/").text
    titles = [line.rpartition(",")[2] for line in client.get(f"{page}export/results.csv").text.splitlines()]
    assert {'"Group 1"', '"Semi-final"', '"Final"', '"Plate · Final"'} < set(titles)


@pytest.mark.parametrize(("size", "in_plate"), [(3, 0), (5, 2)])
def test_a_swiss_has_a_plate_if_two_are_left_for_it(night, size, in_plate):
    night.open("swiss", size, rounds=1, cut=2, plate=True)
    play_rounds(night, 2)
    night.finish_round()
    assert len(night.matches(stage="plate", outcome="played")) == in_plate
    assert (night.status, len(night.standings)) == ("finished", size)


def test_a_latecomer_joins_the_smallest_group_and_meets_all_of_it(night):
    night.open("round_robin", 5, groups=2)
    play_rounds(night, 1)
    late = night.enter("Late", "Comer")
    play_rounds(night, 3, first=2)
    assert night.status == "finished"
    assert [(row["group"], row["played"]) for row in night.standings if row["entry"] == late] == [(2, 2)]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"format": "round_robin", "groups": 3, "cut": 4}, "multiple of 3"),
        ({"format": "swiss", "groups": 2}, "Only a round robin"),
        ({"format": "swiss", "plate": True}, "needs one"),
        ({"format": "round_robin", "legs": 2}, "Only a league"),
    ],
)
def test_settings_that_contradict_are_refused(night, settings, words):
    assert (
        words
        in night.send("post", "tournaments/", {"club": night.club, "name": "N", **settings}, 400)["detail"]
    )


def test_every_group_needs_two(night):
    assert "at least 6" in night.open("round_robin", 5, groups=3).draw(1, 409)["detail"]
