"""Importing past seasons from spreadsheets."""

import html
import io
import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from tests.support.forms import form_in
from tournaments.models import Person, Tournament
from tournaments.past.values import read_date, read_total

MATCHES = """Results 2024
Date,Round,Player 1,Player 2,Total,Player 3,Player 4,Total
2024-09-03,1,Ann,Bo,210,Cy,Di,345
,2,Ann,Cy,400,Bo,Di,120
2024-09-10,1,Ann,Di,"1,015",Bo,Cy,1015
"""
ONE_MATCH = [("2024-09-23", [["Ann Lee", "Bo Wu"], ["Cy Fox", "Di Roy"]], [210, 345])]
TWO_TOTALS = [("2024-09-23", [["Ann Lee"]], [2.5]), ("2024-09-30", [["Ann Lee"]], [1])]


def send(night, text, status=None, **choices):
    return night.send("post", f"clubs/{night.club}/past-results/", {"text": text, **choices}, status)


def points(night):
    rows = night.send("get", f"clubs/{night.club}/season/?year=2024")["results"]
    return {row["name"]: row["points"] for row in rows}


def test_each_date_becomes_a_finished_event_and_only_once(night):
    preview = send(night, MATCHES, preview=True)
    assert [[row["row"] for row in preview[key]] for key in ("skipped", "results")] == [[1, 2], [3, 4, 5]]
    assert (preview["new_people"], Person.objects.count()) == (["Ann", "Bo", "Cy", "Di"], 0)
    night.id = send(night, MATCHES)["tournaments"][0]
    assert (night.status, night.standings[0]["name"]) == ("finished", "Bo")
    night.do("patch", "", {"name": "Opening night"})
    assert night.status == "finished"
    again = send(night, MATCHES)
    assert (again["tournaments"], len(again["skipped"])) == ([], 5)
    night.send("patch", f"clubs/{night.club}/", {"time_zone": "Pacific/Kiritimati"})
    assert night.do("get", "")["played_on"] == "2024-09-03"
    assert points(night) == {"Bo": 2.5, "Ann": 1.5, "Di": 1.5, "Cy": 0.5}
    assert "here already" in send(night, MATCHES.replace("345", "340"), 400)["detail"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date,A1,B1,A2,B2,Score B,Score A\n2024-09-23,Ann Lee,Cy Fox,Bo Wu,Di Roy,345,2.1E+02", ONE_MATCH),
        ("23/9/2024\tAnn Lee & Bo Wu\tCy Fox and Di Roy\t210\t345", ONE_MATCH),
        (
            "Datum;Tisch;Nord;Ost;Süd;West;Punkte;Punkte\n23.09.2024;1;Ann Lee;Cy Fox;Bo Wu;Di Roy;210;345",
            ONE_MATCH,
        ),
        (
            "چېسلا;ئۈستەل;جۈپ;نومۇر;رەقىب;نومۇر\n2024-يىلى 23-سېنتەبىر;1;Ann Lee ۋە Bo Wu;210;Cy Fox ۋە Di Roy;345",
            ONE_MATCH,
        ),
        ("Date,Pair,Score,,Pair,Score\n23 Sep 2024\n,Ann Lee / Bo Wu,210,v,Cy Fox / Di Roy,345", ONE_MATCH),
        (
            "Date;First name;Last name;Place;Points\n9/23/2024;Ann;Lee;1;2,5\n9/30/2024;Ann;Lee;4;1\n;Total;;;3,5",
            TWO_TOTALS,
        ),
        ("Name,2024-09-16,2024-09-23,2024-09-30,Total\nAnn Lee,-,2½,1,3.5", TWO_TOTALS),
    ],
)
def test_the_usual_layouts_are_read(night, text, expected):
    found = send(night, text, preview=True, wins="high")
    assert [(one["day"], one["sides"], one["totals"]) for one in found["results"]] == expected
    assert not found["errors"]


@pytest.mark.parametrize(
    "text",
    [
        "2024-09-03T19:30:00",
        "3/9/24 7:30 pm",
        "Tue 3rd Sept 2024",
        "September 3, 2024",
        "mar. 3 de septiembre de 2024",
        "45538",
        "20240903",
    ],
)
def test_dates_as_people_write_them(text):
    assert read_date(text, "dmy") == date(2024, 9, 3)


def test_a_number_that_could_be_a_fraction_or_thousands_is_not_guessed():
    assert [read_total("1.250", is_whole) for is_whole in (True, False)] == [1250, None]


def test_a_first_row_with_a_bad_total_is_not_taken_for_the_headings(night):
    text = "Date,Name,Points\n2024-09-03,Ann,#DIV/0!\n2024-09-03,Bo,1\n2024-09-03,Cy,2"
    assert [error["row"] for error in send(night, text, preview=True, wins="high")["errors"]] == [2]


def test_ambiguous_dates_are_asked_about(night):
    text = "03/09/2024,Ann & Bo,210,Cy & Di,345"
    [question] = send(night, text, preview=True)["questions"]
    assert [answer["label"] for answer in question["answers"]] == [
        "Day first: 3 September 2024",
        "Month first: 9 March 2024",
    ]
    send(night, text, 409)
    send(night, text, date_order="mdy")
    assert Tournament.objects.get().played_on == date(2024, 3, 9)


def test_near_names_are_asked_about_in_the_club_and_within_the_sheet(night):
    john = Person.objects.create(club_id=night.club, name="John Smith")
    text = "2024-09-03,Jon Smith & Maureen,1,Cy & Di,2\n2024-09-10,john smith & Cy,1,Maurene & Di,3"
    assert [one["name"] for one in send(night, text, preview=True)["questions"]] == ["Jon Smith", "Maurene"]
    send(night, text, 409, people={"Jon Smith": john.pk + 99, "Maurene": None})
    send(night, text, people={"Jon Smith": john.pk, "Maurene": "Maureen"})
    assert points(night) == {"John Smith": 2, "Maureen": 1, "Cy": 1, "Di": 0}
    assert send(night, text)["tournaments"] == []


def test_rows_in_error_hold_up_the_rest_until_they_are_let_go(night):
    bad = ["2024-02-30,1,Ann,Bo,1,Cy,Di,2", ",2,Ann,Bo,3,Cy,Di,4", "2099-01-01,1,Ann,Bo,1,Cy,Di,2"]
    bad += [
        "2024-10-01,1,Ann,ann,1,Cy,Di,2",
        "2024-10-01,1,Ann,Bo,ten,Cy,Di,2",
        "2024-10-01,1,Ann,,1,Cy,Di,2",
    ]
    text = MATCHES + "\n".join(bad)
    assert [error["row"] for error in send(night, text, preview=True)["errors"]] == [6, 7, 8, 9, 10, 11]
    assert "Row 6" in send(night, text, 400)["detail"]
    assert not Tournament.objects.exists()
    assert len(send(night, text, skip_errors=True)["tournaments"]) == 2


@pytest.mark.parametrize(
    ("wins", "order", "scored"),
    [("high", "Bo Cy Ann", {"Bo": 30, "Cy": 30, "Ann": 10}), ("low", "Ann Bo Cy", {})],
)
def test_a_nights_totals_give_its_places(night, client, wins, order, scored):
    text = "2024-09-03,Ann,10\n2024-09-03,Bo,30\n2024-09-03,Cy,30"
    send(night, text, 409)
    [night.id] = send(night, text, wins=wins)["tournaments"]
    assert ([row["name"] for row in night.standings], points(night)) == (order.split(), scored)
    season = {
        "name": "Old",
        "start": "2024-01-01",
        "end": "2024-12-31",
        "scoring": "placing",
        "placing_points": [5, 2],
    }
    rows = night.send(
        "get", f"seasons/{night.send('post', f'clubs/{night.club}/seasons/', season)['id']}/standings/"
    )
    assert [row["points"] for row in rows["results"]] == ([5, 5, 0] if wins == "high" else [5, 2, 2])
    for page in ("", "standings/", "entries/"):
        assert client.get(f"/tournaments/{night.id}/{page}").status_code == 200


def test_the_page_carries_a_workbook_through_its_questions(night, client, director):
    Person.objects.create(club_id=night.club, name="John Smith")
    book = Workbook()
    book.active.append([date(2024, 9, 3), "Jon Smith", "Bo", 210, "Cy", "Di", 345])
    book.save(made := io.BytesIO())
    client.force_login(director)
    address = f"/clubs/{night.club}/past-results/"
    page = client.post(address, {"file": SimpleUploadedFile("old.xlsx", made.getvalue())}).text
    form = {**form_in(page, "columns"), "import": re.search(r'name="import"\s+value="(.*?)"', page)[1]}
    form["columns"] = re.findall(r'<option value="(\w+)"\s+selected', page)
    assert "the same person" in client.post(address, form).context["refusals"][0]
    field, first_answer = re.search(r'name="(who-\w+)"\s+value="(.*?)"', page).groups()
    for _twice in range(2):
        assert client.post(address, {**form, field: html.unescape(first_answer)}).status_code == 302
    assert points(night) == {"John Smith": 1, "Bo": 1, "Cy": 0, "Di": 0}
