"""Splits text into rows, finding out what separates its columns."""

import csv
import io
import re
from collections import Counter

from django.utils.translation import gettext as _

from tournaments.roster import limits
from tournaments.roster.columns import find_header
from tournaments.roster.rows import Row, Unreadable

SEPARATORS = "\t;,|"
SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t ]*(?=\r|\n|$)', re.IGNORECASE)


def split(text: str) -> list[Row]:
    """The rows that are not blank, by the separator that fits best."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if declared := SEP_LINE.match(text):
        separator = declared[1]
        if separator in '"\r ':
            raise Unreadable(_("The “sep=” line must name a separator such as a comma or a semicolon."))
        return _rows(text[declared.end() :], separator)

    readings = []
    failures = []
    for separator in sorted((s for s in SEPARATORS if s in text), key=text.count, reverse=True) or ",":
        try:
            readings.append(_rows(text, separator))
        except Unreadable as failure:
            failures.append(failure)
    best = max(readings, key=_fit, default=None)
    # A reading that splits nothing is no better than the one that failed, and would hide its reason.
    if best is None or (failures and _fit(best) < (2, 0)):
        raise failures[0]
    return best


def _fit(rows: list[Row]) -> tuple[int, int]:
    """How many columns the header names; then how many rows agree on having several."""
    header = find_header(rows)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return header.size if header else 0, max(widths.values(), default=0)


def _rows(text: str, separator: str) -> list[Row]:
    # People type a space between a closing quote and the separator, which strict reading refuses.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    number = 1
    try:
        for cells in reader:
            if number > limits.ROWS or len(cells) > limits.COLUMNS:
                raise too_big()
            if any(cell.strip() for cell in cells):
                rows.append(Row(number, list(cells)))
            number = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Unreadable(_("Row %(row)d has a cell too long to read.") % {"row": number}) from None
        raise Unreadable(
            _("Row %(row)d has a quotation mark that is not closed at the end of its cell.") % {"row": number}
        ) from None
    return rows


def too_big() -> Unreadable:
    """The refusal of a roster with too many rows or columns."""
    return Unreadable(
        _("A roster may have at most %(rows)d rows and %(columns)d columns.")
        % {"rows": limits.ROWS, "columns": limits.COLUMNS}
    )
