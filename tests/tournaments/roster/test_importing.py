"""Importing through the API and the page: the same choices, and the same account."""

import html
import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.models import Person, Player, Tournament

UNCLEAR = "Spring cup\n\nFoo;Bar;Baz;Qux\nIvo;Šimek;Ana;Žic\n".encode("cp1250")
CHOICES = {"columns": ["player1_first", "player1_last", "player2_first", "player2_last"], "header_row": 3}


def entered(night):
    return [entry["players"] for entry in night.do("get", "entries/")["results"]]


def upload(night, data, **choices):
    body = {"file": SimpleUploadedFile("list.csv", data), **choices}
    return night.client.post(f"/api/v1/tournaments/{night.id}/import/", body, format="multipart")


@pytest.fixture
def send(night, client, director):
    """Sends the import page a list, or a preview's form again as a browser would."""
    client.force_login(director)
    address = f"/tournaments/{night.open('swiss', 0).id}/entries/import/"

    def post(preview=None, **changes):
        fields = {}
        form = re.search(r'<form id="preview".*?</form>', preview.text, re.S)[0] if preview else ""
        for name, value in re.findall(r'<input type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', form):
            fields[name] = html.unescape(value)
        for name, options in re.findall(r'<select[^>]*name="(\w+)"(.*?)</select>', form, re.S):
            fields.setdefault(name, []).extend(re.findall(r'value="([^"]*)"\s+selected', options))
        return client.post(address, {**fields, **changes})

    return post


def test_the_api_says_which_choice_it_needs_and_takes_it(night):
    refused = upload(night.open("swiss", 0), UNCLEAR).json()
    assert (refused["code"], refused["choice"]) == ("unreadable_roster", "columns")
    assert len(refused["roster"]["columns"]) == 4
    answer = upload(night, UNCLEAR, encoding="cp1250", **CHOICES).json()
    assert answer["encoding"] == "windows-1250"
    assert answer["columns"][1] == {
        "number": 2,
        "heading": "Bar",
        "examples": ["Šimek"],
        "role": "player1_last",
    }
    assert [(one["row"], one["code"]) for one in answer["skipped"]] == [
        (1, "title"),
        (2, "blank"),
        (3, "header"),
    ]
    assert entered(night) == [["Ivo Šimek", "Ana Žic"]]


@pytest.mark.parametrize("choice", [{"encoding": "rot13"}, {"columns": ["boss"]}, {"header_row": -1}])
def test_the_api_names_a_bad_choice(night, choice):
    answer = night.open("swiss", 0).do("post", "import/", {"text": "Ann & Bo", **choice}, 400)
    assert answer["detail"].startswith(*choice)


def test_the_api_enters_what_looks_like_a_slip_and_warns(night):
    answer = night.open("swiss", 0).do("post", "import/", {"text": "Ann & Bo\nBo & Ann"})
    assert [(one["row"], one["code"]) for one in answer["warnings"]] == [(2, "already_entered")] * 2
    assert len(entered(night)) == 2


def test_the_page_reads_a_file_again_by_new_choices_without_another_upload(night, send):
    first = send(file=SimpleUploadedFile("list.csv", UNCLEAR))
    assert "not clear which columns" in first.text
    second = send(first, **CHOICES)
    third = send(second, encoding="mac-roman")
    assert "Ivo äimek" in third.text
    fourth = send(third, encoding="windows-1250")
    assert entered(night) == []
    assert send(fourth, enter="").status_code == 302
    assert entered(night) == [["Ivo Šimek", "Ana Žic"]]
    assert send(fourth, enter="").status_code == 302  # a double press
    assert "already an entry" in send(third, encoding="windows-1250", enter="").text  # a stale page
    assert len(entered(night)) == 1


def test_the_page_enters_only_what_it_showed(night, send):
    preview = send(text="Team,Player 1,Player 2\nOwls,Ann,Bo\nSolo,Cy,")
    changed = send(preview, columns=["team", "player2", "player1"], enter="")
    assert "not what you last saw" in changed.text
    assert entered(night) == []
    send(changed, enter="")
    assert entered(night) == [["Bo", "Ann"]]


def test_the_page_asks_about_names_before_it_enters_them(night, send):
    known = Person.objects.create(club_id=night.club, name="Margaret Hill")
    preview = send(text="Margaret Hil & Bo\nBo & Cy\nDi & Ed")
    assert "the same person as Margaret Hill?" in preview.text
    assert "Answer the questions" in send(preview, enter="").text
    send(preview, enter="", **{"who-1-0": known.pk, "who-2-0": "skip"})
    assert entered(night) == [["Margaret Hill", "Bo"], ["Di", "Ed"]]
    assert Player.objects.get(name="Margaret Hill").person == known


def test_the_largest_file_fits_in_the_preview(night, send):
    notes = (random.Random(row).randbytes(9900).hex() for row in range(100))
    data = "Name,Partner,Notes\n" + "".join(f"A{row},B{row},{note}\n" for row, note in enumerate(notes))
    send(send(file=SimpleUploadedFile("list.csv", data.ljust(2_000_000).encode())), enter="")
    assert len(entered(night)) == 100


def two_jo_smiths(night):
    return [
        night.send("post", f"clubs/{night.club}/people/", {"name": "Jo Smith", "note": note})["id"]
        for note in ("north", "south")
    ]


def test_a_name_may_be_listed_once_for_each_person_who_has_it(night):
    people = two_jo_smiths(night.open("mixer", 0))
    refused = night.do("post", "import/", {"text": "Name\nJo Smith\nJo Smith\nJo Smith\nAl Day\nAl Day"}, 400)
    assert [(one["row"], one["message"]) for one in refused["rows"]] == [
        (4, "“Jo Smith” is already in row 2."),
        (6, "“Al Day” is already in row 5."),
    ]
    answer = night.do("post", "import/", {"text": "Name\nJo Smith\nJo Smith"})
    assert [one["code"] for one in answer["warnings"]] == ["shared_name"] * 2
    assert sorted(Player.objects.values_list("person", flat=True)) == people


def test_the_page_asks_which_namesake_each_row_is(night, send):
    Tournament.objects.update(format="mixer")
    north, south = two_jo_smiths(night)
    preview = send(text="Name\nJo Smith\nJo Smith")
    assert "Answer the questions" in send(preview, enter="").text
    assert "in this event already" in send(preview, enter="", **{"who-2-0": south, "who-3-0": south}).text
    send(preview, enter="", **{"who-2-0": south, "who-3-0": north})
    assert list(Player.objects.order_by("entry__seed").values_list("person", flat=True)) == [south, north]
