"""Seasons through the API: what counts, on which day, and what a change does to the table."""

import csv
import io

import pytest
from openpyxl import load_workbook

from tests.support.events import LOSS, TIE, WIN
from tests.support.forms import form_in
from tournaments.models import Player, Tournament

DATES = {"name": "Winter", "start": "2024-09-01", "end": "2025-06-30"}


def play(night, day, first, second, deals=WIN, **settings):
    """An event of one match between two pairs, such as "Ann Bo". With WIN the first pair wins."""
    night.open("swiss", 0, **{"rounds": 1, "starts_at": f"{day}T19:00Z", **settings})
    night.entries = [night.enter(*pair.split()) for pair in (first, second)]
    night.draw(1)
    correct(night, deals)
    return night.id


def correct(night, deals):
    [match] = night.matches()
    in_order = match["sides"][0] == night.entries[:1]
    night.result(match, deals if in_order else [deal[::-1] for deal in deals])


def define(night, **settings):
    return night.send("post", f"clubs/{night.club}/seasons/", {**DATES, **settings}, 201)["id"]


def table(night, season):
    rows = night.send("get", f"seasons/{season}/standings/")["results"]
    return {row["name"]: (row["rank"], row["points"]) for row in rows}


def year(night, number):
    rows = night.send("get", f"clubs/{night.club}/season/?year={number}")["results"]
    return {row["name"]: row["points"] for row in rows}


@pytest.fixture
def three_nights(night):
    return [
        play(night, "2024-09-03", "Ann Bo", "Cy Di"),
        play(night, "2024-09-10", "Ann Cy", "Bo Di", TIE),
        play(night, "2024-09-17", "Ann Di", "Bo =Ed", name="Cup"),
    ]


def test_points_by_match_or_placing_and_the_best_nights(night, three_nights):
    assert table(night, define(night)) == {
        "Ann": (1, 2.5), "Bo": (2, 1.5), "Di": (2, 1.5), "Cy": (4, 0.5), "=Ed": (5, 0),
    }  # fmt: skip
    placing = define(night, scoring="placing", placing_points=[10, 6, 3], best=2)
    assert table(night, placing) == {
        "Ann": (1, 20),
        "Bo": (1, 20),
        "Di": (1, 20),
        "Cy": (4, 16),
        "=Ed": (5, 6),
    }
    assert table(night, define(night, named="cup"))["Ann"] == (1, 1)
    assert table(night, define(night, venue="online")) == {}
    assert table(night, define(night, start="2024-09-10", end="2024-09-10"))["Ann"] == (1, 0.5)


def test_of_equal_scores_the_later_is_dropped_on_every_page_of_nights(night, three_nights):
    season = define(night, scoring="placing", placing_points=[10, 6], best=2)
    ann = Player.objects.filter(name="Ann").first().person_id
    pages = [night.send("get", f"seasons/{season}/nights/?page_size=1&page={page}") for page in (3, 2, 1)]
    scores = [score for page in pages for score in page["results"][0]["scores"] if score["person"] == ann]
    assert [(score["points"], score["dropped"]) for score in scores] == [(10, False), (10, False), (10, True)]


def test_a_kept_table_follows_every_kind_of_change(night, three_nights):
    season = define(night)
    assert table(night, season)["Ann"] == (1, 2.5)
    correct(night, LOSS)
    assert table(night, season)["Bo"] == (1, 2.5)
    night.do("patch", f"entries/{night.entries[1]}/", {"status": "disqualified"})
    assert table(night, season)["Bo"] == (1, 1.5)
    night.send("patch", f"seasons/{season}/", {"left_out": three_nights[:1]})
    assert table(night, season)["Bo"] == (1, 0.5)
    night.send("patch", f"seasons/{season}/", {"left_out": []})
    night.send("patch", f"tournaments/{three_nights[1]}/", {"starts_at": "2025-07-01T19:00Z"})
    assert table(night, season)["Bo"] == (1, 1)
    night.send("delete", f"tournaments/{three_nights[0]}/")
    assert table(night, season)["Bo"] == (1, 0)


def test_a_merge_and_its_undoing_move_a_persons_nights(night, three_nights):
    season = define(night)
    assert table(night, season)["=Ed"] == (5, 0)
    people = dict(Player.objects.values_list("name", "person"))
    night.send("post", f"people/{people['Cy']}/merge/", {"into": people["=Ed"]})
    assert (table(night, season)["=Ed"], "Cy" in table(night, season)) == ((4, 0.5), False)
    night.send("delete", f"people/{people['Cy']}/merge/")
    assert table(night, season)["Cy"] == (4, 0.5)


def test_the_disqualified_get_no_placing_points(night):
    play(night, "2024-09-03", "Ann Bo", "Cy Di")
    night.do("patch", f"entries/{night.entries[0]}/", {"status": "disqualified"})
    season = define(night, scoring="placing", placing_points=[10, 6])
    assert [(row["name"], row["rank"]) for row in night.standings] == [("Cy & Di", 1), ("Ann & Bo", 2)]
    assert table(night, season) == {"Cy": (1, 10), "Di": (1, 10), "Ann": (3, 0), "Bo": (3, 0)}


def test_a_season_by_match_points_takes_null_for_what_it_does_not_use(night, three_nights):
    season = define(night, scoring="match_points", placing_points=None, best=None)
    assert table(night, season)["Ann"] == (1, 2.5)


def test_bots_are_left_out_and_byes_count_only_if_asked(night):
    night.open("swiss", 3, rounds=1, starts_at="2024-09-03T19:00Z").draw(1)
    Player.objects.filter(name="B0").update(person=None, bot="greedy")
    night.finish_round()
    assert table(night, define(night)) == {"A0": (1, 1), **dict.fromkeys(("A1", "B1", "A2", "B2"), (2, 0))}
    assert table(night, define(night, byes_count=True))["A2"] == (1, 1)


def test_an_event_counts_on_the_clubs_own_day(night):
    play(night, "2024-12-31", "Ann Bo", "Cy Di")
    assert (year(night, 2024)["Ann"], year(night, 2025)) == (1, {})
    night.send("patch", f"clubs/{night.club}/", {"time_zone": "Pacific/Auckland"})
    assert night.do("get", "")["played_on"] == "2025-01-01"
    assert (year(night, 2024), year(night, 2025)["Ann"]) == ({}, 1)


def test_with_no_start_it_counts_on_the_day_of_its_first_draw(night):
    assert night.open("swiss", 2).do("get", "")["played_on"] is None
    night.draw(1)
    drawn = Tournament.objects.get().drawn_rounds.get().published_at
    assert night.do("get", "")["played_on"] == str(drawn.date())
    night.do("delete", "rounds/1/")
    assert night.do("get", "")["played_on"] is None


@pytest.mark.parametrize(
    "settings",
    [
        {"end": "2024-08-31"},
        {"start": "0001-01-01"},
        {"scoring": "placing"},
        {"placing_points": [-1]},
        {"placing_points": ["nan"]},
        {"best": 0},
        {"left_out": [999]},
    ],
)
def test_settings_that_make_no_sense_are_refused(night, settings):
    night.send("post", f"clubs/{night.club}/seasons/", {**DATES, **settings}, 400)
    assert night.send("get", f"clubs/{night.club}/seasons/")["count"] == 0


def test_only_directors_change_a_season_and_only_members_see_a_private_one(night, api, make_user, client):
    season = define(night)
    stranger = make_user("stranger")
    client.force_login(stranger)
    assert api(stranger).patch(f"/api/v1/seasons/{season}/", {"best": 1}).status_code == 403
    assert api(stranger).delete(f"/api/v1/seasons/{season}/").status_code == 403
    assert client.post(f"/seasons/{season}/settings/", {"delete": ""}).status_code == 403
    assert client.get(f"/clubs/{night.club}/past-results/").status_code == 403
    night.send("patch", f"clubs/{night.club}/", {"is_public": False})
    for address in (
        f"/seasons/{season}/",
        f"/seasons/{season}/table.csv",
        f"/api/v1/seasons/{season}/standings/",
    ):
        assert client.get(address).status_code == 404


def test_the_grid_is_printed_and_exported_with_names_as_text(night, three_nights, client):
    season = define(night, best=2)
    assert client.get(f"/seasons/{season}/print/").text.count('class="dropped"') == 3
    rows = list(
        csv.reader(io.StringIO(client.get(f"/seasons/{season}/table.csv").content.decode("utf-8-sig")))
    )
    assert rows[1] == ["1", "Ann", "2.0", "0.5", "2024-09-10 Night", "3", "2", "1", "0", "1.0", "0.5", "1.0"]
    assert rows[-1][1] == "'=Ed"
    book = load_workbook(io.BytesIO(client.get(f"/clubs/{night.club}/season/table.xlsx?year=2024").content))
    assert (book.active["B6"].value, book.active["B6"].data_type, book.active["C2"].value) == (
        "=Ed",
        "s",
        2.5,
    )


def test_two_directors_changes_to_a_season_both_hold(night, three_nights, client, director):
    season = define(night, scoring="placing", placing_points=[10, 6.5])
    client.force_login(director)
    address = f"/seasons/{season}/settings/"
    form = form_in(client.get(address).text, "best")
    client.post(address, {**form, "left_out": three_nights[0], "placing_points": "5 2"})
    client.post(address, {**form, "best": 1})
    saved = night.send("get", f"seasons/{season}/")
    assert [saved[key] for key in ("left_out", "placing_points", "best")] == [three_nights[:1], [5, 2], 1]


def test_the_home_page_names_the_next_night_the_winners_and_the_leaders(night, three_nights, client):
    night.do("post", "copy/", {"starts_at": "2190-01-05T19:00Z", "name": "Gala"})
    home = client.get(f"/clubs/{night.club}/").context["home"]
    assert (home.coming[0].name, home.podium[0]["name"]) == ("Gala", "Ann & Di")
    assert (home.table.season.name, home.leaders[0].person.name) == ("2024", "Ann")
    Tournament.objects.filter(name="Cup").update(is_hidden=True)
    for page in ("", "events/", "season/?year=2024", "season/table.csv?year=2024"):
        assert "Cup" not in client.get(f"/clubs/{night.club}/{page}").text


@pytest.mark.usefixtures("steady_site_time")
def test_more_events_take_no_more_queries(night, three_nights, client, django_assert_num_queries):
    def queries(address):
        client.get(address)
        with django_assert_num_queries(100, exact=False) as made:
            client.get(address)
        return len(made)

    addresses = [f"/seasons/{define(night, best=2)}/", f"/clubs/{night.club}/"]
    before = list(map(queries, addresses))
    play(night, "2024-09-24", "Flo Gil", "Cy Di")
    assert list(map(queries, addresses)) == before
