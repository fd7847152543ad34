"""Drafts, take-backs, early ends and corrections, where they meet each other."""

import pytest
from django.test import Client

from accounts.models import Club
from tests.support.events import WIN
from tournaments.models import Pairing


def won_by(points):
    return [[0, points]] * 5


@pytest.fixture
def before_the_cut(night):
    night.open("swiss", 4, rounds=1, cut=3).draw(1)
    for match, points in zip(night.matches(), (50, 60), strict=True):
        night.result(match, won_by(points))
    return night.matches()[0]


@pytest.mark.parametrize("published", [False, True])
def test_a_corrected_margin_reaches_the_cut(night, before_the_cut, published):
    a, b, _, d = night.entries
    draft = night.draw(2, publish=published)
    night.result(before_the_cut, won_by(100), later="replay")
    night.draw(2, 409, draft=draft["id"])
    night.draw(2)
    assert [match["sides"] for match in night.matches(round=2)] == [[[a], []], [[b], [d]]]


def test_a_result_that_later_rounds_rest_on_is_corrected_and_not_cleared(night, before_the_cut):
    night.draw(2)
    night.send("delete", f"matches/{before_the_cut['id']}/result/", status=409)


def test_a_draft_outlives_the_withdrawal_of_someone_who_is_not_in_it(night, api, make_user):
    night.open("swiss", 4, registration_open=True)
    player, address = api(make_user("x")), f"/api/v1/tournaments/{night.id}/"
    entry = player.post(f"{address}registrations/", {"partner": "P"}).json()["id"]
    draft = night.draw(1, publish=False)
    player.patch(f"{address}entries/{entry}/", {"status": "withdrawn"})
    assert player.post(f"{address}registrations/", {"partner": "P"}).status_code == 201
    night.do("patch", f"entries/{entry}/", {"status": "checked_in"}, 400)
    night.draw(1, 201, draft=draft["id"])


def test_taking_back_round_1_starts_afresh(night):
    night.open("mixer", 4).draw(1)
    night.do("post", "end/")
    for number in (0, 99):
        night.do("delete", f"rounds/{number}/", status=404)
    night.do("delete", "rounds/1/")
    for name in "wxyz":
        night.enter(name)
    night.draw(1)
    assert night.do("get", "")["usual_rounds"] == 7


def test_a_withdrawn_pairs_forfeit_does_not_stop_a_take_back(night):
    night.open("round_robin", 4).draw(1)
    night.finish_round()
    night.withdraw(night.entries[0])
    night.draw(2)
    night.do("delete", "rounds/2/", status=204)


def test_a_sheets_result_is_never_dropped_unseen(night):
    night.open("swiss", 4, rules={"deals": [1]}).draw(1)
    pairing, phones = Pairing.objects.first(), [Client(), Client()]

    def send(phone, act):
        pairing.refresh_from_db()
        phones[phone].post(
            f"/sheets/{pairing.key}/", {"act": act, "version": pairing.version, "d0t1": 45, "side": 0}
        )
        return night.matches()[0]["status"]

    for phone in phones:
        phone.get(f"/sheets/{pairing.key}/")
    acts = [(0, "save"), (0, "report"), (0, "confirm"), (1, "dispute"), (0, "save")]
    assert [send(*act) for act in acts] == ["ready", "reported", "reported", "disputed", "disputed"]
    night.do("post", "end/", status=409)
    night.result(night.matches()[0], WIN[:1], version=night.matches()[0]["version"])
    night.do("post", "end/")
    night.result(night.matches(status="skipped")[0], WIN[:1])
    assert (night.status, len(night.matches(outcome="played"))) == ("finished", 2)


def test_a_start_that_no_time_zone_could_show_is_refused(night):
    night.open("swiss", 0).do("patch", "", {"starts_at": "9999-12-31T23:59:59Z"}, 400)


def test_a_private_clubs_online_event_takes_only_those_who_can_open_it(night, make_user):
    make_user("bob")
    Club.objects.update(is_public=False)
    night.open("swiss", 0, venue="online")
    assert "Invite them" in night.do("post", "entries/", {"players": ["bob", "bot:greedy"]}, 400)["detail"]


@pytest.mark.parametrize("status", ["registered", "waiting", "withdrawn"])
def test_an_entry_that_never_came_cannot_reopen_a_finished_round_robin(night, client, director, status):
    absent = night.open("round_robin", 3).entries[-1]
    night.do("patch", f"entries/{absent}/", {"status": status})
    night.draw(1)
    night.finish_round()
    assert "is over" in night.do("patch", f"entries/{absent}/", {"status": "checked_in"}, 409)["detail"]
    client.force_login(director)
    client.post(f"/tournaments/{night.id}/entries/status/", {"all": ""})
    assert (night.status, len(night.standings)) == ("finished", 2)


@pytest.mark.parametrize(
    "again",
    [
        {"players": ["A0", "B0"]},
        {"players": ["b0", "a0"], "name": "Owls"},
        {"players": ["C", "D"], "name": "a0 & b0"},
    ],
)
def test_a_pair_that_was_entered_again_cannot_be_reinstated_too(night, again):
    [first] = night.open("swiss", 1).entries
    night.withdraw(first)
    second = night.do("post", "entries/", again)["id"]
    for status in ("checked_in", "registered", "waiting"):
        assert night.do("patch", f"entries/{first}/", {"status": status}, 400)["code"] == "duplicate"
    night.withdraw(second)
    night.do("patch", f"entries/{first}/", {"status": "checked_in"}, 200)
    night.do("patch", f"entries/{second}/", {"status": "checked_in"}, 400)
