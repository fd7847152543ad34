"""Reads an XLSX workbook with openpyxl, which knows how a number such as 007 is shown."""

import contextlib
import io
import re
import warnings
import zipfile
from typing import Any
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple

from tournaments.roster import limits
from tournaments.roster.rows import Cell, too_big
from tournaments.roster.workbooks.sheets import (
    CALCULATED,
    UNCALCULATED,
    Marks,
    Sheet,
    cell_of,
    failed_formula,
    too_full,
)

TRUE = ("1", "true")


class _XlsxSurvey:
    """Counts the work that openpyxl would do, which builds a whole row before it shows any of it.

    On the way it notes hidden rows and formulas, which openpyxl's quick mode does not report.
    """

    CELLS = frozenset({"row", "c", "v", "f", "is", "si", "t"})
    OTHER_ELEMENT = 8
    WIDEST_ROW = 16_384  # a spreadsheet has no more columns

    def __init__(self) -> None:
        self._left = limits.WORKBOOK_STEPS
        self._marks = Marks()
        self._tag = ""
        self._row = 0
        self._row_width = 0
        self._column = 0
        self._cell: dict[str, str] = {}

    def of_part(self, part: bytes) -> Marks:
        """Add one part of the archive, and refuse the workbook as soon as it passes the limit."""
        self._marks = Marks()
        self._row = 0
        self._row_width = 0
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        with contextlib.suppress(expat.ExpatError):  # a picture, or damage that openpyxl will report
            parser.Parse(part, True)
        return self._marks

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = name.rpartition(" ")[2]
        if self._tag in self.CELLS:
            self._spend(1)
        else:
            # An attribute may list ranges of cells, and each becomes an object.
            ranges = sum(len(value.split()) - 1 for value in attributes.values() if value.strip())
            self._spend(self.OTHER_ELEMENT + ranges)
        if self._tag == "row":
            self._begin_row(attributes)
        elif self._tag == "c":
            self._begin_cell(attributes)
        elif self._tag == "f" and self._row:
            # Text that came out empty is marked as text. A formula never calculated has no type.
            state = CALCULATED if self._cell.get("t") == "str" else UNCALCULATED
            self._marks.note_formula(self._row, self._column, state)
        elif self._tag == "col" and attributes.get("hidden") in TRUE:
            last = min(int(attributes["max"]), limits.COLUMNS)
            self._marks.hidden_columns.update(range(max(int(attributes["min"]) - 1, 0), last))

    def _begin_row(self, attributes: dict[str, str]) -> None:
        self._row = int(float(attributes.get("r", self._row + 1)))
        self._row_width = 0
        self._column = -1
        if attributes.get("hidden") in TRUE:
            self._marks.hidden_rows.add(self._row)

    def _begin_cell(self, attributes: dict[str, str]) -> None:
        self._row_width += 1
        if self._row_width > self.WIDEST_ROW:
            raise too_full()
        self._cell = attributes
        self._column = coordinate_to_tuple(attributes["r"])[1] - 1 if "r" in attributes else self._column + 1

    def _text(self, text: str) -> None:
        if self._tag not in self.CELLS:
            self._spend(len(text.strip()))
        elif (
            self._tag in ("v", "t")
            and text.strip()
            and self._column in self._marks.formulas.get(self._row, {})
        ):
            self._marks.note_formula(self._row, self._column, CALCULATED)

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise too_full()


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        """Refuse sheets that share one part, which would be counted once and read many times."""
        links = [(sheet.name, link.target) for sheet, link in self.parser.find_sheets()]
        self.part_of = dict(links)
        if len({part for _title, part in links}) < len(links):
            raise zipfile.BadZipFile
        if len(links) > limits.SHEETS:
            raise too_full()
        super().read_worksheets()


def sheets_of(data: bytes, parts: dict[str, bytes]) -> list[Sheet]:
    """The visible sheets."""
    survey = _XlsxSurvey()
    marks = {name: survey.of_part(content) for name, content in parts.items()}
    sheets = []
    seen = 0
    letters = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not use
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        for worksheet in reader.wb.worksheets:
            if worksheet.sheet_state != "visible":
                continue
            worksheet.reset_dimensions()  # some programs declare a wrong size
            sheet = Sheet(worksheet.title, marks[reader.part_of[worksheet.title]])
            for number, cells in enumerate(worksheet.iter_rows(), 1):
                seen += max(len(cells), 1)
                if number > limits.ROWS or seen > limits.ROWS * limits.COLUMNS:
                    raise too_big()
                # Any number of cells may show one long text, which the file holds only once.
                letters += sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
                if letters > limits.FILE_BYTES:
                    raise too_full()
                sheet.add_row(number, ["" if cell.value is None else _shown(cell) for cell in cells])
            sheets.append(sheet)
    return sheets


def _shown(cell: Any) -> Cell:
    if cell.data_type == "e":
        return failed_formula(str(cell.value))
    shown = cell_of(cell.value)
    is_whole_number = cell.data_type == "n" and isinstance(shown, str) and shown.isdigit()
    if is_whole_number and re.fullmatch(r"0{1,30}", cell.number_format or ""):
        return str(shown).zfill(len(cell.number_format))
    return shown
