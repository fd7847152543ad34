"""Takes one sheet's rows out of an XLSX, XLS or ODS workbook, and says what its owner may not have seen there."""

from django.utils.translation import gettext as _

from core.text import shortened
from tournaments.roster import limits
from tournaments.roster.header import most_headings
from tournaments.roster.rows import Choices, Grid, SheetRow, Unreadable, in_runs
from tournaments.roster.workbooks import archive, calamine, ods
from tournaments.roster.workbooks.sheets import Sheet, damaged

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Told by its first bytes, since files are often misnamed."""
    return data.startswith((ZIP, OLD_EXCEL))


def read_sheet(grid: Grid, data: bytes, choices: Choices) -> None:
    """Gives the grid the rows of the chosen sheet, or else of the one that holds the list."""
    sheets = {sheet.title[: limits.SHEET_NAME]: sheet for sheet in _sheets(data) if sheet.rows}
    grid.sheets = list(sheets)
    if not sheets:
        return
    grid.sheet = _choose(sheets, choices.sheet)
    if len(sheets) > 1 and not choices.sheet:
        grid.notes.append(_("The entries were read from the sheet “%(sheet)s”.") % {"sheet": grid.sheet})
    _take_rows(grid, sheets[grid.sheet], choices.skip_hidden)


def _sheets(data: bytes) -> list[Sheet]:
    try:
        if data.startswith(OLD_EXCEL):
            return calamine.sheets_of(data, "xls")
        parts = archive.parts_of(data)
        if parts.get("mimetype", b"").startswith(ods.MEDIA_TYPE):
            return ods.sheets_of(parts)
        if "[Content_Types].xml" in parts and any(name.startswith("xl/") for name in parts):
            from tournaments.roster.workbooks import xlsx  # here, since openpyxl takes 15 MB

            return xlsx.sheets_of(data, parts)
    except Unreadable:
        raise
    except Exception:  # openpyxl and zipfile raise a dozen unrelated kinds for a damaged file
        raise damaged() from None
    raise Unreadable(_("This is not an XLSX, XLS or ODS workbook. Save the list as one of those, or as CSV."))


def _choose(sheets: dict[str, Sheet], chosen: str | None) -> str:
    if chosen in sheets:
        return chosen
    if chosen:
        message = _("The workbook has no sheet “%(sheet)s” with anything in it. It has: %(sheets)s.")
        raise Unreadable(message % {"sheet": chosen, "sheets": shortened(", ".join(sheets), 300)}, "sheet")
    named = {title: min(most_headings(sheet.rows), 2) for title, sheet in sheets.items()}
    candidates = [title for title, count in named.items() if count == max(named.values())]
    if len(candidates) > 1:
        message = _("More than one sheet could be the roster (%(sheets)s). Choose one.")
        raise Unreadable(message % {"sheets": shortened(", ".join(candidates), 300)}, "sheet")
    return candidates[0]


def _take_rows(grid: Grid, sheet: Sheet, skip_hidden: bool) -> None:
    grid.left_out = dict.fromkeys(range(1, sheet.rows[-1].number), "blank")
    for row in sheet.rows:
        grid.left_out.pop(row.number, None)
        if _holds_only_formulas(row, sheet):
            grid.left_out[row.number] = "formulas"
            continue
        if row.number in sheet.marks.hidden_rows:
            grid.hidden_rows.append(row.number)
        if row.number in sheet.marks.hidden_rows and skip_hidden:
            grid.left_out[row.number] = "hidden"
        else:
            grid.rows.append(row)
    formulas = [number for number, code in grid.left_out.items() if code == "formulas"]
    hidden_columns = {
        column + 1 for column in sheet.marks.hidden_columns if any(row.text(column) for row in grid.rows)
    }
    remarks = [
        (
            _("These rows are hidden in the sheet, and were read all the same: %(numbers)s."),
            [] if skip_hidden else grid.hidden_rows,
        ),
        (
            _("These columns are hidden in the sheet, and were read all the same: %(numbers)s."),
            hidden_columns,
        ),
    ]
    grid.notes += [note % {"numbers": in_runs(numbers)} for note, numbers in remarks if numbers]
    if formulas:
        note = _(
            "These rows hold only formulas that show no name, and were left out: %(numbers)s. "
            "If they should, open the workbook, let it calculate, and save it again."
        ) % {"numbers": in_runs(formulas)}
        if len(grid.rows) <= 1:
            raise Unreadable(note, "sheet" if len(grid.sheets) > 1 else None)
        grid.notes.append(note)


def _holds_only_formulas(row: SheetRow, sheet: Sheet) -> bool:
    """A formula shows nothing until it is calculated, and 0 where it copies an empty cell."""
    formulas = sheet.marks.formulas.get(row.number, {})
    return bool(formulas) and all(
        text == "" or (text == "0" and column in formulas) for column, text in enumerate(row.texts)
    )
