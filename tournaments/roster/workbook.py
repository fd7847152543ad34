"""Takes the roster's rows out of an XLSX workbook."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from tournaments.roster import limits
from tournaments.roster.columns import find_header
from tournaments.roster.delimited import too_big
from tournaments.roster.rows import Cell, Row, Spoiled, Unreadable


def rows_of(data: bytes, notes: list[str]) -> list[Row]:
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
            % {"sheets": ", ".join(candidates)}
        )
    if len(sheets) > 1:
        notes.append(_("The entries were read from the sheet “%(sheet)s”.") % {"sheet": candidates[0]})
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
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            # Entities can expand without bound, and no spreadsheet program writes them.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile


def _sheets(data: bytes) -> dict[str, list[Row]]:
    sheets = {}
    seen = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not use
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs declare a wrong size
            rows = []
            for number, cells in enumerate(sheet.iter_rows(), 1):
                seen += max(len(cells), 1)
                if number > limits.ROWS or seen > limits.ROWS * limits.COLUMNS:
                    raise too_big()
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
        return Spoiled(_("A formula shows %(error)s instead of a name.") % {"error": value})
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Spoiled(_("The spreadsheet turned a name into a date. Format the cell as text and retype it."))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch(r"0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value).replace("_x000D_", " ")
