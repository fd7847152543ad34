"""A result that is totals alone."""

import pytest

from games.models import Match
from tests.support.events import WIN


def put(night, match, status=None, **body):
    answer = night.send("put", f"matches/{match['id']}/result/", body, status)
    night.run_jobs()
    return answer


def test_totals_count_as_a_card_would(night, client):
    first, second = night.open("swiss", 4, rounds=1).draw(1) and night.matches()
    put(night, first, totals=[60, 250])
    night.result(second)
    first, second = night.matches()
    assert [first[key] for key in ("deals", "totals", "winner", "status")] == [[], [60, 250], 0, "finished"]
    rows = {row["entry"]: (row["points"], row["average_points"], row["tiebreaks"]) for row in night.standings}
    assert rows[first["sides"][0][0]] == rows[second["sides"][0][0]]
    assert Match.objects.order_by("pk")[0].scorecard == {"deals": [], "totals": [60, 250], "winner": 0}
    assert ",60,250," in client.get(f"/tournaments/{night.id}/export/results.csv").text.splitlines()[1]
    assert any(
        "entered 60–250 (totals only)" in line["text"] for line in night.do("get", "audit/")["results"]
    )


def test_deals_and_totals_correct_each_other(night):
    [match] = night.open("swiss", 2).draw(1) and night.matches()
    version = put(night, match, totals=[300, 300])["version"]
    assert put(night, match, totals=[300, 300])["version"] == version
    assert night.matches()[0]["winner"] is None
    assert put(night, match, deals=WIN, totals=[60, 250])["deals"] == WIN
    assert put(night, match, deals=[], totals=[345, 210])["deals"] == []
    assert night.matches()[0]["winner"] == 1


def test_totals_are_answered_before_they_are_scored(night):
    [match] = night.open("league", 2).draw(1) and night.matches()
    assert put(night, match, totals=[210, 345])["totals"] == [210, 345]
    assert put(night, match, totals=[345, 210])["totals"] == [345, 210]
    assert night.send("delete", f"matches/{match['id']}/result/")["totals"] is None


@pytest.mark.parametrize(
    "body",
    [{}, {"deals": WIN, "totals": [60, 255]}]
    + [
        {"totals": one}
        for one in ([100, 100], [0, 0], [-5, 50], [12, 50], [10**9, 0], [50], ["10", 20], None)
    ],
)
def test_impossible_totals_and_a_drawn_knockout_are_refused(night, body):
    [match] = night.open("single_elimination", 2).draw(1) and night.matches()
    put(night, match, 400, **body)
    assert night.matches()[0]["status"] == "ready"
