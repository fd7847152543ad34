"""Splits text into rows, finding out what separates its columns."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.roster import limits
from tournaments.roster.header import most_headings
from tournaments.roster.rows import Grid, SheetRow, Unreadable, too_big
from tournaments.roster.typed import is_split_only_in_titles


class Separator(NamedTuple):
    """What may stand between columns."""

    character: str
    label: Promise


SEPARATORS = {
    "tab": Separator("\t", gettext_lazy("Tabs")),
    "semicolon": Separator(";", gettext_lazy("Semicolons")),
    "comma": Separator(",", gettext_lazy("Commas")),
    "bar": Separator("|", gettext_lazy("Bars")),
    "none": Separator("\x1f", gettext_lazy("Nothing: each line is one cell")),  # which nobody types
}
SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t ]*(?=\r|\n|$)', re.IGNORECASE)


class _Reading(NamedTuple):
    separator: str
    rows: list[SheetRow]
    blank: list[int]


def split(grid: Grid, text: str, chosen: str | None) -> None:
    """Gives the grid its rows, by the separator that was chosen, or declared, or that fits best."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    declared = SEP_LINE.match(text)
    if declared:
        text = text[declared.end() :]
    if chosen:
        reading = _read(text, SEPARATORS[chosen].character)
    elif not declared:
        reading = _best_reading(text)
    elif declared[1] in '"\r ':
        raise Unreadable(_("The “sep=” line must name a separator such as a comma or a semicolon."))
    else:
        reading = _read(text, declared[1])
    grid.rows = reading.rows
    grid.left_out = dict.fromkeys(reading.blank, "blank")
    if declared:
        grid.left_out[1] = "separator"
    grid.separator = next(
        (key for key, one in SEPARATORS.items() if one.character == reading.separator), None
    )


def _best_reading(text: str) -> _Reading:
    present = [one.character for one in SEPARATORS.values() if one.character in text]
    readings = []
    failures = []
    for separator in sorted(present, key=text.count, reverse=True) or [SEPARATORS["none"].character]:
        try:
            readings.append(_read(text, separator))
        except Unreadable as failure:
            failures.append(failure)
    best = max(readings, key=_fit, default=None)
    # A reading that splits nothing is no better than the one that failed, and would hide its reason.
    if best is None or (failures and _fit(best) < (2, 0)):
        raise failures[0]
    if not _fit(best)[0] and is_split_only_in_titles(best.rows):
        return _read(text, SEPARATORS["none"].character)
    return best


def _fit(reading: _Reading) -> tuple[int, int]:
    """How many columns a header names, if several; then how many rows agree on having several."""
    named = most_headings(reading.rows)
    widths = Counter(len(row.cells) for row in reading.rows if len(row.cells) > 1)
    return named if named > 1 else 0, max(widths.values(), default=0)


def _read(text: str, separator: str) -> _Reading:
    # People type a space between a closing quote and the separator, which strict reading refuses.
    text = re.sub(rf'" +(?={re.escape(separator)}|\r|\n|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    reading = _Reading(separator, [], [])
    number = 1
    try:
        for cells in reader:
            if number > limits.ROWS or len(cells) > limits.COLUMNS:
                raise too_big()
            if any(cell.strip() for cell in cells):
                reading.rows.append(SheetRow(number, list(cells)))
            else:
                reading.blank.append(number)
            number = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Unreadable(_("Row %(row)d has a cell too long to read.") % {"row": number}) from None
        raise Unreadable(
            _("Row %(row)d has a quotation mark that is not closed at the end of its cell.") % {"row": number}
        ) from None
    return reading
