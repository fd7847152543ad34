"""What the pages say, in the corners that the browser journeys do not reach."""

import json
import re

import pytest

from accounts.models import Club, User


@pytest.fixture
def desk(client, director):
    client.force_login(director)
    return client


def test_a_knockout_names_its_stages_says_who_is_out_and_shows_both_thirds(night, client):
    night.open("single_elimination", 5).draw(1)
    address = f"/tournaments/{night.id}/"
    page = client.get(address).text
    assert "Quarter-final" in page and "Semi-final" in page
    night.finish_round()
    assert ["No more matches" in client.get(f"{address}?q=A{n}").text for n in (0, 4)] == [False, True]
    assert [row["still_in"] for row in night.standings] == [True, True, True, False, False]
    night.finish_round()
    night.finish_round()
    assert [row["rank"] for row in client.get(address).context["top"]] == [1, 2, 3, 3]


def test_a_round_that_was_not_held_is_never_an_empty_page(night, client):
    night.open("double_elimination", 2).draw(1)
    night.finish_round()
    night.finish_round()
    for number in (3, 99):
        shown = client.get(f"/tournaments/{night.id}/?round={number}").context
        assert (shown["number"], [drawn.number for drawn in shown["rounds"]]) == (2, [1, 2])


def test_a_table_is_found_by_its_number_and_its_sheet_printed_alone(night, desk):
    night.open("swiss", 4).draw(1)
    address, second = f"/tournaments/{night.id}/", night.matches()[1]["id"]
    assert desk.get(f"{address}desk/?table=2").url == f"{address}matches/{second}/"
    assert "There is no table 3" in desk.get(f"{address}desk/?table=3", follow=True).text
    assert [one.pk for one in desk.get(f"{address}print/sheets/?match={second}").context["pairings"]] == [
        second
    ]


def test_the_desk_warns_of_a_qr_code_that_phones_cannot_use(night, desk, settings):
    address = f"/tournaments/{night.open('swiss', 2).id}/desk/"
    assert "--host" in desk.get(address, HTTP_HOST="localhost").text
    settings.LAN_URL = "http://192.168.1.5:8000"
    Club.objects.update(is_public=False)
    page = desk.get(address, HTTP_HOST="localhost").text
    assert "--host" not in page and "only for members" in page


def test_a_player_is_taken_to_their_table_from_any_page_but_a_busy_director_is_only_told(
    night, client, make_user, director
):
    ann = make_user("ann")
    night.open("single_elimination", 0, venue="online")
    for name in ("ann", "director"):
        night.enter(name, "bot:greedy")
    night.draw(1)
    address, table = f"/tournaments/{night.id}/", f"/tables/{night.matches()[0]['table']}/"
    client.force_login(ann)
    assert {client.get(address + page).url for page in ("", "bracket/", "standings/", "entries/")} == {table}
    client.force_login(director)
    desk = client.get(f"{address}desk/")
    calls = re.search(r'id="own-calls"[^>]*>(.*?)</script>', desk.text)[1]
    assert (desk.status_code, [call["url"] for call in json.loads(calls)["calls"]]) == (200, [table])


def test_checking_in_everyone_leaves_the_waiting_list(night, desk, api, make_user):
    night.open("swiss", 0, capacity=2, registration_open=True)
    for name in "xyz":
        api(make_user(name)).post(f"/api/v1/tournaments/{night.id}/registrations/", {"partner": name * 2})
    desk.post(f"/tournaments/{night.id}/entries/status/", {"all": ""})
    statuses = [entry["status"] for entry in night.do("get", "entries/")["results"]]
    assert statuses == ["checked_in", "checked_in", "waiting"]


def test_a_buttons_address_opened_as_a_page_is_explained(night, desk):
    answer = desk.get(f"/tournaments/{night.open('swiss', 0).id}/desk/act/")
    assert (answer.status_code, answer["Allow"]) == (405, "POST") and "Go back" in answer.text


def test_a_first_club_leads_on_to_its_event_and_a_guest_is_told_before_typing(desk):
    address = desk.get("/tournaments/new/").url
    form = {"name": "Hall", "time_zone": "UTC", "season_start": 1}
    assert desk.post(address, form).url == "/tournaments/new/"
    assert desk.post("/clubs/new/?next=//elsewhere.example/", form).url.startswith("/clubs/")
    User.objects.update(is_guest=True)
    assert desk.get("/clubs/new/").url == "/account/"


def test_settings_that_play_has_fixed_survive_a_change_to_the_others(night, desk):
    night.open("swiss", 4, rules={"deals": [2, 3]}, seed=7).draw(1)
    form = {
        "name": "Night",
        "rounds": 2,
        "cut_format": "single_elimination",
        "no_show_minutes": 10,
        "bot_pace": 0,
    }
    desk.post(f"/tournaments/{night.id}/settings/", {**form, "tiebreak1": "average_points"})
    event = night.do("get", "")
    assert [event[key] for key in ("rounds", "format", "seed")] == [2, "swiss", 7]
    assert event["rules"]["deals"] == [2, 3]
    assert night.do("get", "audit/")["results"][0]["text"] == "Changed tie-breaks from — to Average points."


def test_a_previewed_pair_with_long_names_and_no_team_is_entered(night, desk):
    address, players = f"/tournaments/{night.open('swiss', 0).id}/entries/import/", ["A" * 60, "B" * 60]
    accepted = desk.post(address, {"text": " & ".join(players)}).context["hidden"]
    desk.post(address, {**accepted, "enter": ""})
    assert [entry["players"] for entry in night.do("get", "entries/")["results"]] == [players]


def test_the_standings_word_each_kind_of_round(night, client):
    night.open("swiss", 5).draw(1)
    night.withdraw(night.entries[3])
    night.finish_round()
    night.draw(2)
    night.finish_round()
    page = client.get(f"/tournaments/{night.id}/standings/").text
    for words in (
        "won 60–250 against <bdi>A2",
        "lost 250–60",
        "won by forfeit",
        "forfeited",
        "bye",
        "absent",
    ):
        assert f": {words}" in page


def test_large_standings_give_an_entry_s_working_on_request(night, client, monkeypatch):
    monkeypatch.setattr("tournaments.views.standings.MOST_ROUND_LINES", 7)
    night.open("swiss", 4).draw(1)
    night.finish_round()
    night.send("patch", f"clubs/{night.club}/", {"is_public": True})
    address = f"/tournaments/{night.id}/standings/"
    page = client.get(address).text
    assert f'href="?entry={night.entries[0]}"' in page
    assert "Round 1: won" not in page
    assert client.get(f"{address}?entry={night.entries[0]}").text.count("Round 1: won") == 1
