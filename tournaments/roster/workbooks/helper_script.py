"""The process in which calamine reads one workbook. It imports nothing of the site's, so that it starts at once.

Its arguments are the workbook's path, the path for its answer, and the limits as JSON.
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import olefile
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

# The XLS records that matter here, by their numbers in [MS-XLS].
SHEET = 0x85
BEGIN = 0x809
END = 0x0A
PASSWORD = 0x2F
ROW = 0x208
COLUMNS = 0x7D
FORMULA = 0x06
SEVERAL_NUMBERS = 0xBD
VALUES = {FORMULA, SEVERAL_NUMBERS, 0xFD, 0x203, 0x204, 0x205, 0x27E, 0xD6}
HIDDEN_ROW = 0x20
FAILED_FORMULA = 2


class Declined(Exception):
    """The workbook is not read. The argument is a key of `calamine.REFUSALS`."""


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Those of one sheet, or of the workbook's own part, without any chart's inside it."""
    depth = 0
    while start + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, start)
        depth += (kind == BEGIN) - (kind == END)
        if depth <= 0:
            return
        if depth == 1:
            yield kind, stream[start + 4 : start + 4 + length]
        start += 4 + length


def _no_marks() -> dict[str, list[Any]]:
    return {"hidden_rows": [], "hidden_columns": [], "formulas": []}


def survey_xls(path: str, most: dict[str, int]) -> list[dict[str, list[Any]]]:
    """Each sheet's hidden rows and formulas, which calamine does not report. Declines one that reaches too far."""
    with olefile.OleFileIO(path) as container:
        if container.exists("EncryptedPackage"):
            raise Declined("locked")
        stream = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
    starts = []
    for kind, body in _records(stream, 0):
        if kind == PASSWORD:
            raise Declined("locked")
        if kind == SHEET:
            starts.append(struct.unpack_from("<I", body)[0])
    if len(starts) > most["sheets"] or len(set(starts)) < len(starts):
        raise Declined("too_full")
    return [_survey_sheet(stream, start, most) for start in starts]


def _survey_sheet(stream: bytes, start: int, most: dict[str, int]) -> dict[str, list[Any]]:
    marks = _no_marks()
    for kind, body in _records(stream, start):
        if kind == ROW and body[12] & HIDDEN_ROW:
            marks["hidden_rows"].append(struct.unpack_from("<H", body)[0] + 1)
        elif kind == COLUMNS and body[8] & 1:
            first, last = struct.unpack_from("<HH", body)
            marks["hidden_columns"] += range(first, min(last + 1, most["columns"]))
        elif kind in VALUES:
            row, column = struct.unpack_from("<HH", body)
            last = struct.unpack("<H", body[-2:])[0] if kind == SEVERAL_NUMBERS else column
            if row >= most["rows"] or last >= most["columns"]:
                raise Declined("too_big")
            if kind == FORMULA:
                has_failed = body[12:14] == b"\xff\xff" and body[6] == FAILED_FORMULA
                marks["formulas"].append([row + 1, column, "failed" if has_failed else "calculated"])
    return marks


def read(path: str, most: dict[str, int]) -> list[dict[str, Any]]:
    """Each visible sheet's title, marks, and rows that hold anything."""
    surveyed = dict(enumerate(survey_xls(path, most) if path.endswith(".xls") else []))
    sheets = []
    cells = 0
    letters = 0
    with CalamineWorkbook.from_path(path) as workbook:
        for index, about in enumerate(workbook.sheets_metadata):
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_index(index)
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= most["rows"] or last_column >= most["columns"]:
                raise Declined("too_big")
            cells += (last_row + 1) * (last_column + 1)
            if cells > most["cells"]:
                raise Declined("too_full")
            rows = list(enumerate(sheet.to_python(skip_empty_area=False), 1))
            letters += sum(len(value) for _number, row in rows for value in row if isinstance(value, str))
            if letters > most["letters"]:
                raise Declined("too_full")
            sheets.append({"title": about.name, "rows": rows, **surveyed.get(index, _no_marks())})
    return sheets


def main(workbook: str, answer_path: str, most: str) -> None:
    """Writes the sheets, or the reason for declining. Damage ends the process with an error."""
    answer: dict[str, Any]
    try:
        answer = {"sheets": read(workbook, json.loads(most))}
    except Declined as declined:
        answer = {"refusal": str(declined)}
    except PasswordError:
        answer = {"refusal": "locked"}
    text = json.dumps(answer, default=lambda moment: {"date": str(moment)})
    Path(answer_path).write_text(text, encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
