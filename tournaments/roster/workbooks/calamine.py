"""Has python-calamine read an XLS or ODS workbook, in a process of its own.

calamine sets aside as much memory as a file asks for, and ends its whole process when it cannot have it. So files are
measured first, and whatever gets past that costs only a helper, which is stopped at the limits.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from core.system.gauges import gauge_for
from core.system.processes import Child, start_child
from tournaments.roster import limits
from tournaments.roster.rows import too_big
from tournaments.roster.workbooks.sheets import Marks, Sheet, cell_of, damaged, date_cell, locked, too_full

SCRIPT = Path(__file__).with_name("helper_script.py")
REFUSALS = {"too_big": too_big, "too_full": too_full, "locked": locked}
LOOK_SECONDS = 0.005


def sheets_of(data: bytes, kind: str, marks: dict[str, Marks] | None = None) -> list[Sheet]:
    """The visible sheets. `kind` is "xls" or "ods", whose `marks` the caller has found."""
    answer = _ask_helper(data, kind)
    if "refusal" in answer:
        raise REFUSALS[answer["refusal"]]()
    sheets = []
    for found in answer["sheets"]:
        sheet = Sheet(found["title"], (marks or {}).get(found["title"]) or _marks_in(found))
        values = dict(found["rows"])
        for number in sorted({*values, *sheet.marks.formulas}):
            row = values.get(number, [])
            sheet.add_row(
                number, [date_cell(one["date"]) if isinstance(one, dict) else cell_of(one) for one in row]
            )
        sheets.append(sheet)
    return sheets


def _marks_in(found: dict[str, Any]) -> Marks:
    marks = Marks(set(found["hidden_rows"]), set(found["hidden_columns"]))
    for row, column, state in found["formulas"]:
        marks.note_formula(row, column, state)
    return marks


def _ask_helper(data: bytes, kind: str) -> Any:
    most = {
        "rows": limits.ROWS,
        "columns": limits.COLUMNS,
        "cells": limits.WORKBOOK_STEPS,
        "letters": limits.FILE_BYTES,
        "sheets": limits.SHEETS,
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        workbook = Path(folder, f"workbook.{kind}")
        workbook.write_bytes(data)
        answer = Path(folder, "answer.json")
        # -P keeps this folder's modules from hiding the libraries.
        command = [sys.executable, "-P", str(SCRIPT), str(workbook), str(answer), json.dumps(most)]
        with contextlib.ExitStack() as cleanup:
            helper = start_child(command, cleanup, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _watch(helper)
        if helper.returncode:
            raise damaged()
        return json.loads(answer.read_bytes())


def _watch(helper: Child) -> None:
    deadline = time.monotonic() + limits.READER_WAIT_SECONDS
    gauge = gauge_for(helper.pid)
    while helper.poll() is None:
        with contextlib.suppress(OSError):  # it has just ended
            is_big = gauge.resident_bytes() > limits.READER_BYTES
            is_slow = gauge.processor_seconds() > limits.READER_PROCESSOR_SECONDS
            if is_big or is_slow or time.monotonic() > deadline:
                raise too_full()
        time.sleep(LOOK_SECONDS)
