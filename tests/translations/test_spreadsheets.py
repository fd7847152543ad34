"""Spreadsheets that go out in a reader's language."""

import io

import pytest
from django.test import Client
from openpyxl import load_workbook

from accounts.models import User
from tests.support.events import Night
from tests.translations.wording import said
from tournaments.models import Tournament


@pytest.fixture
def night(api, make_user, run_jobs):
    night = Night(api(make_user("director")), run_jobs)
    night.open("round_robin", 2).draw(1)
    night.finish_round()
    return night


def download(address, language):
    client = Client()
    client.force_login(User.objects.get(username="director"))
    answer = client.get(address, {"language": language})
    assert answer.status_code == 200
    return answer.content


@pytest.mark.parametrize("language", ["en", "es", "ug"])
def test_a_workbook_has_its_readers_tabs_and_direction(night, language):
    books = {
        f"/tournaments/{night.id}/export/all.xlsx": ["Standings", "Results"],
        f"/clubs/{night.club}/season/table.xlsx": ["Season"],
    }
    for address, tabs in books.items():
        book = load_workbook(io.BytesIO(download(address, language)))
        assert book.sheetnames == [said(language, tab) for tab in tabs]
        assert {bool(sheet.sheet_view.rightToLeft) for sheet in book} == {language == "ug"}


def test_a_seasons_csv_names_a_hidden_night_in_english(night):
    Tournament.objects.update(is_hidden=True)
    assert b"Hidden event" in download(f"/clubs/{night.club}/season/table.csv", "ug")
