"""The evening as it really goes."""

import csv
import io

import openpyxl
import pytest

from accounts.models import Membership
from tests.support.events import LOSS, TIE, WIN
from tournaments.models import Pairing, SideMember


def test_a_round_is_drawn_once_and_only_in_its_turn(night):
    night.open("swiss", 5, rounds=2)
    night.draw(2, 409)
    assert night.draw(1, 201) == night.draw(1, 200)
    assert [match["status"] for match in night.matches()] == ["ready", "ready", "bye"]
    night.draw(2, 409)
    night.finish_round()
    night.draw(2, 201)
    night.finish_round()
    night.draw(3, 409)
    assert (night.status, night.standings[0]["entry"]) == ("finished", night.entries[0])


def test_a_draft_is_private_and_can_be_adjusted(night, api):
    a, b, c, d = night.open("single_elimination", 4, third_place=True).entries
    night.draw(1, publish=False)
    assert api().get(f"/api/v1/tournaments/{night.id}/matches/").json()["results"] == []
    night.do("post", "rounds/1/swap/", {"entries": [d, b]})
    night.draw(1)
    assert [match["sides"] for match in night.matches(status="ready")] == [[[a], [b]], [[d], [c]]]
    night.finish_round()
    night.finish_round()
    assert [(row["rank"], row["entry"]) for row in night.standings] == [(1, a), (2, c), (3, b), (4, d)]


@pytest.mark.parametrize(
    "deal", [[0, -5], [0, 42], [0, 0], [0, 5], [0, 965], [0, "45"], [0, 45.0], [0], None]
)
def test_an_impossible_score_is_refused(night, deal):
    night.open("round_robin", 2).draw(1)
    night.result(night.matches()[0], [deal, *WIN[1:]], 400)
    assert night.matches()[0]["status"] == "ready"


def test_a_tie_is_a_draw_in_a_swiss_and_asks_for_another_deal_in_a_knockout(night):
    night.open("swiss", 2).draw(1)
    night.result(night.matches()[0], TIE)
    assert [row["points"] for row in night.standings] == [0.5, 0.5]
    night.open("single_elimination", 2).draw(1)
    assert "another deal" in night.result(night.matches()[0], TIE, 400)["detail"]
    night.result(night.matches()[0], [*TIE, [30, 0]])
    assert night.standings[0]["entry"] == night.entries[1]


@pytest.mark.parametrize("later", ["keep", "replay"])
def test_a_correction_that_changes_the_winner_asks_about_later_matches(night, later):
    a, b, _, d = night.open("single_elimination", 4).entries
    night.draw(1)
    night.finish_round()
    night.finish_round()
    semi, _, final = night.matches()
    night.result(semi, [[0, 10], *WIN[1:]])
    assert night.result(semi, LOSS, 409)["affected"] == [final["id"]]
    night.result(semi, LOSS, later=later)
    semi, _, final = night.matches()
    assert semi["winner"] == 1
    expected = ([[a], [b]], "finished", "finished") if later == "keep" else ([[d], [b]], "ready", "running")
    assert (final["sides"], final["status"], night.status) == expected
    assert "corrected" in [line["action"] for line in night.do("get", "audit/")["results"]]


def test_two_directors_cannot_overwrite_each_other_unseen(night, api, make_user):
    Membership.objects.create(club_id=night.club, user=(second := make_user("second")), role="director")
    night.open("swiss", 2).draw(1)
    [seen] = night.matches()
    night.result(seen)
    address, other = f"/api/v1/matches/{seen['id']}/result/", api(second)
    refusals = [
        other.put(address, {"deals": LOSS, **version}) for version in ({}, {"version": seen["version"]})
    ]
    assert [answer.status_code for answer in refusals] == [409, 409] and "0–45" in refusals[0].json()[
        "detail"
    ]
    assert other.put(address, {"deals": LOSS, "version": refusals[0].json()["version"]}).status_code == 200


def test_latecomers_a_new_partner_and_a_withdrawal_leave_earlier_rounds_alone(night):
    first = night.open("swiss", 5, rounds=3).entries[0]
    night.draw(1)
    late = night.enter("Late", "Comer")
    night.do("post", "matches/", {"entries": [first, late]}, 409)
    assert night.do("post", "matches/", {"entries": [night.entries[-1], late]})["table_number"] == 3
    night.finish_round()
    before = [*Pairing.objects.values(), *SideMember.objects.order_by("pk").values()]
    assert night.do("patch", f"entries/{first}/", {"players": ["A0", "New"]})["name"] == "A0 & New"
    night.draw(2)
    night.withdraw(first)
    assert [match["absent"] for match in night.matches(round=2, outcome="forfeit")] == [[first]]
    night.finish_round()
    night.draw(3)
    assert all([first] not in match["sides"] for match in night.matches(round=3))
    members = SideMember.objects.filter(pairing__round__number=1).order_by("pk")
    assert [*Pairing.objects.filter(round__number=1).values(), *members.values()] == before
    season = {
        row["name"]: row["matches"] for row in night.send("get", f"clubs/{night.club}/season/")["results"]
    }
    assert (season["B0"], "New" in season) == (1, False)


def test_a_late_pair_in_a_round_robin_meets_everyone_and_in_a_knockout_takes_a_bye(night):
    night.open("round_robin", 4).draw(1)
    late, number = night.enter("Late", "Comer"), 1
    while night.finish_round() or night.status != "finished":
        night.draw(number := number + 1)
    assert (len(night.matches(status="finished")), number <= 6) == (10, True)
    night.open("single_elimination", 3).draw(1)
    late = night.enter("Late", "Comer")
    assert night.matches(status="ready")[0]["sides"] == [[night.entries[0]], [late]]
    night.do("post", "entries/", {"players": ["Too", "Late"]}, 409)


def test_a_cut_takes_the_leaders_who_are_still_in(night):
    a, b, c, _ = night.open("round_robin", 4, cut=2).entries
    for number in (1, 2, 3):
        night.draw(number)
        night.finish_round()
    night.withdraw(b)
    night.draw(4)
    night.result(night.matches(round=4)[0], LOSS)
    assert (night.status, [row["entry"] for row in night.standings][:3]) == ("finished", [c, a, b])


def test_registration_has_a_waiting_list_and_a_check_in(night, api, make_user):
    night.open("swiss", 0, capacity=2, registration_open=True)
    clients, address = [api(make_user(name)) for name in "xyz"], f"/api/v1/tournaments/{night.id}/"
    made = [
        client.post(f"{address}registrations/", {"partner": f"P{n}"}).json()
        for n, client in enumerate(clients)
    ]
    assert [entry["status"] for entry in made] == ["registered", "registered", "waiting"]

    def change(who, whose, status):
        return clients[who].patch(f"{address}entries/{made[whose]['id']}/", {"status": status}).status_code

    assert [change(2, 2, "checked_in"), change(2, 0, "withdrawn"), change(0, 0, "withdrawn")] == [
        403,
        403,
        200,
    ]
    assert change(2, 2, "checked_in") == 200
    night.draw(1, 409)


def test_ratings_follow_corrections_and_can_seed_the_next_event(night):
    night.open("swiss", 2).draw(1)
    for card, best in [(WIN, "A0"), (LOSS, "A1")]:
        night.result(night.matches()[0], card)
        assert night.send("get", f"clubs/{night.club}/ratings/")["results"][0]["name"] == best
    night.open("swiss", 3).do("put", "seeding/", {"by_rating": True})
    assert [entry["players"][0] for entry in night.do("get", "entries/")["results"]] == ["A1", "A2", "A0"]


def test_an_import_is_previewed_and_is_all_or_nothing(night):
    night.open("swiss", 1)
    text = "Team;Player 1;Player 2\n007;Ann;Bo\nA0 & B0;C;D\nAlone;Eve;\n"
    assert [
        error["row"] for error in night.do("post", "import/", {"text": text, "preview": True})["errors"]
    ] == [3, 4]
    night.do("post", "import/", {"text": text}, 400)
    night.do("post", "import/", {"text": text[:34]})
    assert [entry["name"] for entry in night.do("get", "entries/")["results"]] == ["A0 & B0", "007"]


def test_no_name_becomes_a_formula(night, client):
    names = ["=1+1", "+x", "-x", "@x"]
    night.open("mixer", 0)
    for name in names:
        night.enter(name)
    night.draw(1)
    for sheet in ("standings", "results"):
        rows = csv.reader(
            io.StringIO(client.get(f"/tournaments/{night.id}/export/{sheet}.csv").content.decode("utf-8-sig"))
        )
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"/tournaments/{night.id}/export/all.xlsx").content))
    assert [(cell.value, cell.data_type) for cell in book["Standings"]["B"][1:]] == [
        (name, "s") for name in names
    ]
