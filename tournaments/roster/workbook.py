"""Takes the roster's rows out of an XLSX workbook."""

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from typing import Any
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader

from core.text import shortened
from tournaments.roster import limits
from tournaments.roster.columns import find_header
from tournaments.roster.delimited import too_big
from tournaments.roster.rows import Cell, Row, Spoiled, Unreadable


def rows_of(data: bytes, notes: list[str]) -> list[Row]:
    """The rows of the one sheet that holds the roster."""
    try:
        _check_archive(data)
        sheets = _sheets(data)
    except Unreadable:
        raise
    except Exception:  # openpyxl and zipfile raise a dozen unrelated kinds for a damaged file
        raise Unreadable(_("The workbook is damaged. Open it and save it again as XLSX or CSV.")) from None

    headers = {title: header.size for title, rows in sheets.items() if (header := find_header(rows))}
    candidates = [title for title, size in headers.items() if size > 1] or list(headers) or list(sheets)
    if len(candidates) > 1:
        raise Unreadable(
            _("More than one sheet could be the roster (%(sheets)s). Keep one, or paste its rows.")
            % {"sheets": shortened(", ".join(candidates), 300)}
        )
    if len(sheets) > 1:
        notes.append(
            _("The entries were read from the sheet “%(sheet)s”.") % {"sheet": shortened(candidates[0], 100)}
        )
    return sheets[candidates[0]] if candidates else []


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never yields more than a part's declared size, so the declared sizes can be trusted.
        if len(parts) > limits.WORKBOOK_PARTS or sum(p.file_size for p in parts) > limits.UNPACKED_BYTES:
            raise Unreadable(
                _("A workbook may unpack to at most %(size)d MB in %(parts)d parts. Save the list as CSV.")
                % {"size": limits.UNPACKED_BYTES // 10**6, "parts": limits.WORKBOOK_PARTS}
            )
        if "[Content_Types].xml" not in archive.namelist() or not any(
            part.filename.startswith("xl/") for part in parts
        ):
            raise Unreadable(_("This is not an XLSX workbook. Save the list as XLSX or CSV."))
        steps = _Steps()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            # Entities can expand without bound, and no spreadsheet program writes them.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile
            steps.count(content)


class _Steps:
    """Counts the work that openpyxl would do, which builds a whole row before it shows any of it."""

    CELLS = frozenset({"row", "c", "v", "f", "is", "si", "t"})
    OTHER_ELEMENT = 8
    WIDEST_ROW = 16_384  # a spreadsheet has no more columns

    def __init__(self) -> None:
        self._left = limits.WORKBOOK_STEPS
        self._in_cell = False
        self._row_width = 0

    def count(self, part: bytes) -> None:
        """Add one part of the archive, and refuse the workbook as soon as it passes the limit."""
        self._row_width = 0
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler = self._element
        parser.CharacterDataHandler = self._text
        with contextlib.suppress(expat.ExpatError):  # a picture, or damage that openpyxl will report
            parser.Parse(part, True)

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2]
        if tag == "row":
            self._row_width = 0
        elif tag == "c":
            self._row_width += 1
        if self._row_width > self.WIDEST_ROW:
            raise _too_full()
        self._in_cell = tag in self.CELLS
        if self._in_cell:
            self._spend(1)
        else:
            # An attribute may list ranges of cells, and each becomes an object.
            self._spend(
                self.OTHER_ELEMENT
                + sum(len(value.split()) - 1 for value in attributes.values() if value.strip())
            )

    def _text(self, text: str) -> None:
        if not self._in_cell:
            self._spend(len(text.strip()))

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise _too_full()


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        """Refuse sheets that share one part, which would be counted once and read many times."""
        parts = [link.target for _sheet, link in self.parser.find_sheets()]
        if len(set(parts)) < len(parts):
            raise zipfile.BadZipFile
        super().read_worksheets()


def _too_full() -> Unreadable:
    return Unreadable(
        _(
            "The workbook holds too many cells, styles or words. Copy the list to a new one, or save it as CSV."
        )
    )


def _sheets(data: bytes) -> dict[str, list[Row]]:
    sheets = {}
    seen = 0
    letters = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not use
        reader = _Reader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        for sheet in reader.wb.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs declare a wrong size
            rows = []
            for number, cells in enumerate(sheet.iter_rows(), 1):
                seen += max(len(cells), 1)
                if number > limits.ROWS or seen > limits.ROWS * limits.COLUMNS:
                    raise too_big()
                # Any number of cells may show one long text, which the file holds only once.
                letters += sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
                if letters > limits.FILE_BYTES:
                    raise _too_full()
                texts = [_text(cell) for cell in cells]
                if any(texts[limits.COLUMNS :]):
                    raise too_big()
                if any(isinstance(text, Spoiled) or text.strip() for text in texts):
                    # Padded, since a sheet's rows all have one width whatever the file stores.
                    rows.append(Row(number, (texts + [""] * limits.COLUMNS)[: limits.COLUMNS]))
            if rows:
                sheets[sheet.title] = rows
    return sheets


def _text(cell: Any) -> Cell:
    """The cell as its owner sees it."""
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Spoiled(
            _("A formula shows %(error)s instead of a name.") % {"error": shortened(str(value), 40)}
        )
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Spoiled(_("The spreadsheet turned a name into a date. Format the cell as text and retype it."))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch(r"0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value).replace("_x000D_", " ")
