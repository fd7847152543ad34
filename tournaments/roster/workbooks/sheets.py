"""What every kind of workbook is read into."""

import datetime
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.roster import limits
from tournaments.roster.rows import Cell, SheetRow, Spoiled, Unreadable, quoted, too_big

# What a formula has to show: a result, an error, or nothing because it was never calculated.
CALCULATED = "calculated"
FAILED = "failed"
UNCALCULATED = "uncalculated"


@dataclass
class Marks:
    """What a sheet's values do not show. Rows count from 1, and columns from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    formulas: dict[int, dict[int, str]] = field(default_factory=dict)

    def note_formula(self, row: int, column: int, state: str) -> None:
        """Records that a cell holds a formula."""
        self.formulas.setdefault(row, {})[column] = state


@dataclass
class Sheet:
    """A sheet that its owner can see, with its rows that hold anything."""

    title: str
    marks: Marks
    rows: list[SheetRow] = field(default_factory=list)

    def add_row(self, number: int, cells: list[Cell]) -> None:
        """Keeps a row, unless it is blank."""
        formulas = self.marks.formulas.get(number, {})
        for column, state in formulas.items():
            if column < limits.COLUMNS:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = _formula_cell(cells[column], state)
        while cells and cells[-1] == "":
            cells.pop()
        if len(cells) > limits.COLUMNS:
            raise too_big()
        if formulas or any(isinstance(cell, Spoiled) or cell.strip() for cell in cells):
            self.rows.append(SheetRow(number, cells))


def _formula_cell(cell: Cell, state: str) -> Cell:
    if state == FAILED and not isinstance(cell, Spoiled):
        return failed_formula(cell or "#N/A")
    if state == UNCALCULATED or cell == "0":
        reason = _("A formula here shows no name. Open the workbook, let it calculate, and save it again.")
        return Spoiled(str(cell), reason)
    return cell


def failed_formula(error: str) -> Spoiled:
    """A cell that shows an error, such as #REF!."""
    return Spoiled(error, _("A formula shows %(error)s instead of a name.") % {"error": quoted(error)})


def date_cell(text: str) -> Spoiled:
    """A cell that holds a date or a time, given in ISO form."""
    reason = _("The spreadsheet turned a name into a date. Format the cell as text and retype it.")
    return Spoiled(text.removesuffix(" 00:00:00"), reason)


def cell_of(value: object) -> Cell:
    """A cell's value as its owner sees it."""
    if value is None:
        return ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date_cell(str(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", " ")


def damaged() -> Unreadable:
    """The refusal of a workbook that cannot be opened."""
    return Unreadable(_("The workbook is damaged. Open it and save it again as XLSX or CSV."))


def locked() -> Unreadable:
    """The refusal of a workbook that is encrypted."""
    return Unreadable(_("The workbook has a password. Save a copy without one."))


def too_full() -> Unreadable:
    """The refusal of a workbook that would be slow to read."""
    return Unreadable(
        _(
            "The workbook holds too many cells, styles or words. Copy the list to a new one, or save it as CSV."
        )
    )
