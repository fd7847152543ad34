"""A new format is one class and a line in the registry."""

import re
from pathlib import Path

import pytest
from django.core.management import call_command

import tournaments
from tests.support.events import LOSS
from tests.support.toy_formats import Groups, Neighbours
from tournaments.formats import FORMATS
from tournaments.formats.registry import register
from tournaments.models import Stage, Tournament

PAGES = [
    "",
    "standings/",
    "bracket/",
    "projector/",
    "entries/",
    "desk/",
    "log/",
    "settings/",
    "print/sheets/",
]


@pytest.fixture
def toys():
    for format in (Neighbours, Groups):
        register(format)
    yield
    for format in (Neighbours, Groups):
        del FORMATS[format.key]


@pytest.fixture
def desk(client, director):
    client.force_login(director)
    return client


def assert_every_page_opens(desk, night):
    for page in [*PAGES, "export/all.xlsx"]:
        assert desk.get(f"/tournaments/{night.id}/{page}").status_code == 200, page


def test_a_new_format_runs_through_the_api_with_no_migration(toys, night):
    call_command("makemigrations", "tournaments", "--check", "--dry-run")
    night.send(
        "post", "tournaments/", {"club": night.club, "name": "N", "format": "neighbours", "bouts": 6}, 400
    )
    a, b, c = night.open("neighbours", 3, bouts=4).entries
    assert night.do("patch", "", {"bouts": 3})["bouts"] == 3
    assert night.do("get", "audit/")["results"][0]["text"] == "Changed bouts from 4 to 3."
    for number in (1, 2, 3):
        night.draw(number)
        night.do("patch", "", {"bouts": 5}, 409)
        night.finish_round()
    assert night.status == "finished"
    assert [(row["entry"], row["points"]) for row in night.standings] == [(a, 3), (c, 0.75), (b, 0)]
    assert night.standings[0]["tiebreaks"][0]["key"] == "average_points"
    assert night.open("swiss", 0, bouts=4).do("get", "")["bouts"] == 2


def test_a_new_format_runs_through_the_pages(toys, night, desk):
    page = desk.get("/tournaments/new/").text
    assert '<option value="neighbours">Neighbours' in page and Neighbours.description in page
    assert re.search(
        r'data-when="neighbours" data-setting>\s*(<div[^>]*>\s*)*<label for="id_bouts">Bouts', page
    )
    form = {"name": "N", "format": "neighbours", "venue": "in_person", "deals": [1], "bouts": 3}
    desk.post("/tournaments/new/", {**form, "no_show_minutes": 10, "bot_pace": 0})
    night.id = Tournament.objects.get().pk
    address = f"/tournaments/{night.id}/"
    for name in "xyz":
        desk.post(f"{address}entries/add/", {"player1": name, "player2": name * 2})
    for number in (1, 2, 3):
        assert f"round {number} of 3" in desk.get(f"{address}desk/").text
        desk.post(f"{address}desk/act/", {"act": "publish", "number": number})
        assert "Makes the tea" in desk.get(address).text
        [match] = night.matches(status="ready")
        desk.post(
            f"{address}matches/{match['id']}/", {"act": "result", "version": match["version"], "d0t0": 45}
        )
        night.run_jobs()
    assert "The event is over" in desk.get(f"{address}desk/").text
    rows = desk.get(f"{address}export/standings.csv").text.splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ['"y & yy"', '"z & zz"', '"x & xx"']
    assert_every_page_opens(desk, night)


def test_stages_run_side_by_side_as_groups_and_as_a_cup_with_a_plate(toys, night, desk):
    a, b, c, d, e, f = night.open("groups", 6).entries
    for number in (1, 2, 3):
        night.draw(number)
        assert [match["table_number"] for match in night.matches(status="ready")] == [1, 2]
        night.finish_round()
    met = {frozenset(side[0] for side in match["sides"]) for match in night.matches(outcome="played")}
    assert met == set(map(frozenset, [(a, c), (a, e), (c, e), (b, d), (b, f), (d, f)]))
    night.draw(4)
    assert_every_page_opens(desk, night)
    night.result(night.matches(status="ready")[0], LOSS)
    night.finish_round()
    night.finish_round()
    fields = [{entry.pk for entry in stage.field.all()} for stage in Stage.objects.all()]
    assert fields == [{a, c, e}, {b, d, f}, {a, b}, {c, d, e, f}]
    assert night.status == "finished"
    assert [row["entry"] for row in night.standings][:4] == [b, a, c, d]


def test_nothing_outside_the_formats_names_one():
    app = Path(tournaments.__file__).parent
    named = re.compile(rf"""["'](?:\w+ )*({"|".join(FORMATS)})(?: \w+)*["']""")
    files = [path for path in app.rglob("*") if path.suffix in (".py", ".html", ".js")]
    others = [path for path in files if path.parent.name not in ("formats", "migrations")]
    assert len(others) > 50
    assert [path.name for path in others if named.search(path.read_text(encoding="utf-8"))] == []
