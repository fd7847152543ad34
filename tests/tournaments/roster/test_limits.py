"""A small file that would be slow to read is refused before the slow step."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.reader.excel import ExcelReader

from tournaments.roster import Unreadable, limits, read_roster

SHEET = "xl/worksheets/sheet1.xml"


def workbook(part="", old=b"", new=b"", pairs=1):
    """A good roster, with one change to its XML."""
    book = openpyxl.Workbook()
    book.active.append(["Team", "Player 1", "Player 2"])
    for number in range(pairs):
        book.active.append([f"Owls {number}", f"Ann {number}", f"Bo {number}"])
    book.create_sheet("Spare")
    saved = io.BytesIO()
    book.save(saved)
    changed = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            assert name != part or old in content
            target.writestr(name, content.replace(old, new, 1) if name == part else content)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("part", "end", "opening", "piece", "count", "closing"),
    [
        (SHEET, b"</sheetData>", b"<row>", b"<c/>", 2_400_000, b"</row>"),
        (SHEET, b"</sheetData>", b"<row>", b"<c/>", 20_000, b"</row>"),
        (SHEET, b"</worksheet>", b'<conditionalFormatting sqref="', b"A1 ", 2_000_000, b'"/>'),
        ("xl/styles.xml", b"</cellXfs>", b"", b"<xf/>", 100_000, b""),
    ],
    ids=["cells", "wide", "ranges", "styles"],
)
def test_a_crowded_workbook_is_never_opened(part, end, opening, piece, count, closing, monkeypatch):
    crowded = workbook(part, end, opening + piece * count + closing + end)
    monkeypatch.setattr(ExcelReader, "read", lambda reader: pytest.fail("It was opened."))
    with pytest.raises(Unreadable, match="too many cells"):
        read_roster(crowded)


def test_a_workbook_with_a_full_field_and_waiting_list_is_read():
    assert len(read_roster(workbook(pairs=1024)).entries) == 1024


def test_two_sheets_may_not_share_one_part():
    with pytest.raises(Unreadable, match="damaged"):
        read_roster(workbook("xl/_rels/workbook.xml.rels", b"sheet2.xml", b"sheet1.xml"))


def test_a_workbook_may_show_no_more_text_than_a_csv_file():
    cell = b'<row><c t="inlineStr"><is><t>' + b"x" * limits.FILE_BYTES + b"</t></is></c></row>"
    with pytest.raises(Unreadable, match="too many cells, styles or words"):
        read_roster(workbook(SHEET, b"</sheetData>", cell + b"</sheetData>"))


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("a" + "\u0301\u0316" * 30_000, "at most"), ("a&" * 400, "more than 10 names")],
    ids=["marks", "names"],
)
def test_an_overfull_cell_is_one_short_error(cell, fault):
    roster = read_roster(f"Team,Players\nOwls,{cell}\nLarks,Cy & Di")
    assert [entry.name for entry in roster.entries] == ["Larks"]
    assert fault in roster.errors[0].message
    assert len(roster.errors[0].message) < 100


def test_only_the_first_errors_are_listed():
    roster = read_roster("Ann & Bo\n" * 2000)
    assert len(roster.errors) == limits.REMARKS
    assert "1999 rows have errors" in roster.notes[-1]


def test_invisible_characters_make_no_new_team_and_no_player():
    roster = read_roster("Team,Player 1,Player 2\nOwls,Ann,Bo\nOwls\u2060,Cy,Di\nLarks,Ed,\u3164")
    assert [error.message for error in roster.errors] == [
        "“Owls” is already in row 2.",
        "“Larks” needs two players, and has 1.",
    ]
