"""Measures an ODS workbook before calamine reads it. A few bytes of one can ask for a row a million times."""

import io
import zipfile
from xml.parsers import expat

from tournaments.roster import limits
from tournaments.roster.rows import too_big
from tournaments.roster.workbooks import calamine
from tournaments.roster.workbooks.sheets import (
    CALCULATED,
    FAILED,
    UNCALCULATED,
    Marks,
    Sheet,
    locked,
    too_full,
)

MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
NEEDED_PARTS = ("mimetype", "META-INF/manifest.xml", "content.xml")
CELLS = ("table-cell", "covered-table-cell")
REPEAT = 20  # steps for each repeat of a value, which costs the file nothing and which real lists seldom have


class _OdsSurvey:
    """Counts the cells and letters that the repeats come to, and notes hidden rows and formulas."""

    def __init__(self) -> None:
        self.marks: dict[str, Marks] = {}
        self._sheet = Marks()
        self._steps = 0
        self._letters = 0
        self._rows = range(1, 1)
        self._columns = range(0)
        self._described = range(0)

    def read(self, content: bytes) -> None:
        """Refuses the workbook as soon as it passes a limit."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = lambda text: self._write(len(text.strip()))
        parser.Parse(content, True)

    def _element(self, name: str, prefixed: dict[str, str]) -> None:
        self._spend(1)
        tag = name.rpartition(":")[2]
        attributes = {key.rpartition(":")[2]: value for key, value in prefixed.items()}
        is_hidden = attributes.get("visibility", "visible") != "visible"
        if tag == "table":
            self._sheet = self.marks.setdefault(attributes.get("name", ""), Marks())
            self._rows = range(1, 1)
            self._described = range(0)
        elif tag == "table-column":
            self._described = _next(self._described, attributes.get("number-columns-repeated"))
            if is_hidden:
                self._sheet.hidden_columns.update(_below(self._described, limits.COLUMNS))
        elif tag == "table-row":
            self._rows = _next(self._rows, attributes.get("number-rows-repeated"))
            self._columns = range(0)
            if is_hidden:
                hidden = _below(self._rows, limits.ROWS + 1)
                self._spend(len(hidden))
                self._sheet.hidden_rows.update(hidden)
        elif tag in CELLS:
            self._columns = _next(self._columns, attributes.get("number-columns-repeated"))
            self._cell(attributes, has_failed="error" in prefixed.values())
        elif tag == "s":  # a run of spaces
            self._write(abs(int(attributes.get("c", 1))))

    def _cell(self, attributes: dict[str, str], has_failed: bool) -> None:
        has_value = any(key.endswith(("value", "value-type")) for key in attributes)
        if not has_value and "formula" not in attributes:
            return
        if self._rows.stop > limits.ROWS + 1 or self._columns.stop > limits.COLUMNS:
            raise too_big()
        self._spend(REPEAT * (len(self._rows) * len(self._columns) - 1))
        self._write(len(attributes.get("string-value", "")) + len(attributes.get("formula", "")) // 10)
        if "formula" in attributes:
            state = FAILED if has_failed else CALCULATED if has_value else UNCALCULATED
            for row in self._rows:
                for column in self._columns:
                    self._sheet.note_formula(row, column, state)

    def _write(self, letters: int) -> None:
        self._letters += letters * max(len(self._rows) * len(self._columns), 1)
        if self._letters > limits.FILE_BYTES:
            raise too_full()

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.WORKBOOK_STEPS or len(self.marks) > limits.SHEETS:
            raise too_full()


def _next(last: range, repeats: str | None) -> range:
    return range(last.stop, last.stop + max(int(repeats or 1), 1))


def _below(numbers: range, limit: int) -> range:
    return range(numbers.start, min(numbers.stop, limit))


def sheets_of(parts: dict[str, bytes]) -> list[Sheet]:
    """The visible sheets."""
    if b"encryption-data" in parts["META-INF/manifest.xml"]:
        raise locked()
    survey = _OdsSurvey()
    survey.read(parts["content.xml"])
    # Packed again, so that calamine can find nothing in the archive but what was measured.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in NEEDED_PARTS:
            archive.writestr(name, parts[name])
    return calamine.sheets_of(packed.getvalue(), "ods", survey.marks)
