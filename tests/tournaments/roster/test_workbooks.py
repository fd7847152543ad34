"""XLSX, XLS and ODS give the same entries and the same account, within the same limits."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt

from tournaments.roster import Choices, Unreadable, limits, read_cells, read_roster
from tournaments.roster.workbooks import calamine

ROWS = [["Team", "Player 1", "Player 2"], [7, "Zoë", "Bo"], [], ["Hares", "Łucja", "Di"]]
ENTRIES = [("7", ("Zoë", "Bo")), ("Hares", ("Łucja", "Di"))]
FORMULA = "=A99"


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for number in hidden:
            sheet.row_dimensions[number].hidden = True
    return saved(book)


def xls(sheets, hidden=()):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                style = xlwt.easyxf(
                    num_format_str="yyyy-mm-dd" if isinstance(value, datetime.date) else "General"
                )
                sheet.write(number, column, xlwt.Formula(value[1:]) if value == FORMULA else value, style)
        for number in hidden:
            sheet.row(number - 1).hidden = True
    return saved(book)


def ods_cell(value):
    if value == FORMULA:
        return '<table:table-cell table:formula="of:=[.A99]"/>'
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if isinstance(value, int):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'


def ods(sheets, hidden=(), more=""):
    # LibreOffice fills each sheet to its edges with empty cells.
    edge = '<table:table-cell table:number-columns-repeated="16000"/>'
    tables = ""
    for title, rows in sheets.items():
        tables += f'<table:table table:name="{title}">'
        for number, row in enumerate(rows, 1):
            visibility = ' table:visibility="filter"' if number in hidden else ""
            tables += f"<table:table-row{visibility}>{''.join(map(ods_cell, row))}{edge}</table:table-row>"
        tables += f'{more}<table:table-row table:number-rows-repeated="1048000">{edge}</table:table-row></table:table>'
    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return stream.getvalue()


each_kind = pytest.mark.parametrize("write", [xlsx, xls, ods])


def entries(roster):
    return [(entry.name, entry.players) for entry in roster.entries]


@each_kind
def test_hidden_rows_and_rows_of_formulas_are_reported(write):
    data = write({"Notes": [["Bring cake"]], "List": [*ROWS, [FORMULA] * 3]}, hidden=[4])
    roster = read_roster(data)
    assert (entries(roster), roster.errors, roster.sheet, roster.hidden_rows) == (ENTRIES, [], "List", [4])
    assert "hidden in the sheet, and were read all the same: 4." in roster.notes[1]
    assert "only formulas that show no name, and were left out: 5." in roster.notes[2]
    roster = read_roster(data, choices=Choices(skip_hidden=True))
    assert entries(roster) == ENTRIES[:1]
    assert [one.code for one in roster.skipped] == ["header", "blank", "hidden", "formulas"]


@each_kind
def test_a_sheet_of_formulas_alone_says_so(write):
    with pytest.raises(Unreadable, match="only formulas"):
        read_roster(write({"List": [ROWS[0], [FORMULA] * 3]}))


@each_kind
def test_one_of_two_lists_can_be_chosen(write):
    data = write({"May": ROWS, "June": ROWS[:2]})
    with pytest.raises(Unreadable, match="May, June"):
        read_roster(data)
    assert entries(read_roster(data, choices=Choices(sheet="June"))) == ENTRIES[:1]


@each_kind
def test_cells_come_as_text(write):
    [row] = read_cells(write({"Past": [[], [datetime.date(2025, 9, 1), " Ann ", 210]]})).rows
    assert (row.number, row.texts) == (2, ["2025-09-01", "Ann", "210"])


def repeated(rows, columns, text):
    cell = ods_cell(text).replace("cell ", f'cell table:number-columns-repeated="{columns}" ', 1)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


@pytest.mark.parametrize(
    "more",
    [
        repeated(1_000_000, 16_000, "x"),
        repeated(9000, 200, "x"),
        repeated(100, 100, "x" * 1000),
        repeated(1, 1, '<text:s text:c="2000000000"/>'),
    ],
    ids=["far", "many", "long", "spaces"],
)
def test_an_ods_that_repeats_itself_is_never_opened(more, monkeypatch):
    monkeypatch.setattr(calamine, "sheets_of", lambda *arguments: pytest.fail("It was opened."))
    with pytest.raises(Unreadable, match=r"too many cells|at most 10000 rows"):
        read_roster(ods({"List": ROWS}, more=more))


def test_a_small_workbook_may_not_show_more_names_than_any_event_takes():
    with pytest.raises(Unreadable, match="columns of names may hold at most"):
        read_roster(ods({"List": ROWS}, more=repeated(9000, 1, "é" * 100)))


def test_an_xls_with_a_cell_in_its_far_corner_is_refused():
    book = xlwt.Workbook()
    sheet = book.add_sheet("List")
    sheet.write(0, 0, "Name")
    sheet.write(65_535, 255, "x")
    with pytest.raises(Unreadable, match="at most 10000 rows"):
        read_roster(saved(book))


@pytest.mark.parametrize("limit", ["READER_BYTES", "READER_PROCESSOR_SECONDS", "READER_WAIT_SECONDS"])
def test_the_helper_is_stopped_at_each_limit(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, -1)
    with pytest.raises(Unreadable, match="too many cells"):
        read_roster(xls({"List": ROWS}))
