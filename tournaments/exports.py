"""Standings and results as CSV and XLSX, in which no name can become a formula."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.reading import Event

Rows = Iterator[list[Any]]
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def _two(names: list[str]) -> list[str]:
    return [*names, "", ""][:2]


def standings_rows(event: Event) -> Rows:
    """The standings, under a row of headers."""
    tiebreaks = event.tournament.format_class.tiebreaks(event.tournament.tiebreaks)
    labels = [str(TIEBREAKS[key].label) for key in tiebreaks]
    rows = event.standings()
    in_groups = any(row["group"] for row in rows)
    yield [
        _("Rank"),
        _("Team"),
        _("Player 1"),
        _("Player 2"),
        _("Points"),
        _("Won"),
        _("Drawn"),
        _("Lost"),
        *labels,
        *([_("Group"), _("Place in group")] if in_groups else []),
        _("Status"),
    ]
    for row in rows:
        record = [row[key] for key in ("points", "wins", "draws", "losses")]
        values = [None if one["value"] is None else round(one["value"], 2) for one in row["tiebreaks"]]
        group = [row["group"], row["group_rank"]] if in_groups else []
        yield [row["rank"], row["name"], *_two(row["players"]), *record, *values, *group, _status(row)]


def _status(row: dict[str, Any]) -> str:
    """What a rank alone does not say."""
    marks = {"disqualified": _("Disqualified"), "withdrawn": _("Withdrawn"), "still_in": _("Still in")}
    return next((mark for key, mark in marks.items() if row[key]), "")


def results_rows(event: Event) -> Rows:
    """Every published match, under a row of headers."""
    yield [
        _("Round"),
        _("Table"),
        _("Side A"),
        _("Side B"),
        _("Points A"),
        _("Points B"),
        _("Winner"),
        _("Outcome"),
        _("Match"),
    ]
    for one in event.pairings():
        winner = None if one.winner is None else one.names[one.winner]
        outcome = one.get_outcome_display() or one.get_status_display()
        totals = one.totals or [None, None]
        yield [one.round.number, one.table_number, *one.names, *totals, winner, outcome, one.title]


SHEETS = {"standings": standings_rows, "results": results_rows}


def as_csv(rows: Rows) -> bytes:
    """A CSV file that Excel opens rightly."""

    def guarded(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    # Quoted, because where a semicolon parts cells, one inside a name could start a formula.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([guarded(cell) for cell in row] for row in rows)
    # Without the BOM, Excel misreads every accent.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(event: Event) -> bytes:
    """A workbook with a sheet for each of `SHEETS`."""
    return as_workbook({name.capitalize(): rows(event) for name, rows in SHEETS.items()}, wide="BCD")


def as_workbook(sheets: dict[str, Rows], wide: str) -> bytes:
    """A workbook of these sheets, by name. `wide` has the letters of the columns that hold names."""
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for column in wide:
            sheet.column_dimensions[column].width = 26
        for row in rows:
            cells = [WriteOnlyCell(sheet, value) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
            sheet.append(cells)
    made = io.BytesIO()
    book.save(made)
    return made.getvalue()
