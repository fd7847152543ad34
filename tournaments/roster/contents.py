"""What a column holds, judged by its cells. It checks the headings, and stands in where they are unknown."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum

from core.text import searchable
from tournaments.roster import limits
from tournaments.roster.rows import SheetRow

SAMPLE_ROWS = 40
SAMPLE_LENGTH = 120
LONGEST_ANSWER = 12
BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?| and | ۋە ", re.IGNORECASE)
# These are also found inside names, such as “Ortega y Gasset”, so they count only in a column of pairs.
LOOSELY_BETWEEN_PARTNERS = re.compile(r" (?:y|et|und|u\.|with|con|avec|mit) ")
ANSWERS = re.compile(
    r"yes|no|si|oui|non|ja|nein|true|false|wahr|falsch|vrai|faux|verdadero|falso|maybe|ok|n/a|paid|unpaid|not yet"
    r"|cash|card|pagado|paye|bezahlt|offen|member|guest|male|female|[ynxjsomfwh]|[✓✔✗✘☑☐✅❌]"
)


class Holds(Enum):
    """The kinds of thing that a cell or a column may hold."""

    NOTHING = "nothing"
    NAMES = "names"
    PAIRS = "pairs"  # both players in one cell
    NUMBERS = "numbers"  # or dates, telephones or money
    ADDRESSES = "addresses"
    ANSWERS = "answers"  # such as yes and no

    @property
    def is_names(self) -> bool:
        """Whether it could be players."""
        return self in (Holds.NAMES, Holds.PAIRS)


def cell_holds(text: str) -> Holds:
    """The kind of one cell."""
    text = text[:SAMPLE_LENGTH]
    letters = sum(map(str.isalpha, text))
    digits = sum(map(str.isdigit, text))
    if len(text) <= LONGEST_ANSWER and ANSWERS.fullmatch(searchable(text)):
        return Holds.ANSWERS
    if not text.strip("-–—?. "):
        return Holds.NOTHING
    if (digits and not letters) or digits > max(letters, 3):
        return Holds.NUMBERS
    if re.search(r"\w@\w|://", text):
        return Holds.ADDRESSES
    is_pair = BETWEEN_PARTNERS.search(text) or LOOSELY_BETWEEN_PARTNERS.search(text)
    return Holds.PAIRS if is_pair else Holds.NAMES


def values_of(rows: Sequence[SheetRow], column: int) -> list[str]:
    """A column's first cells that are not empty."""
    return [text for row in rows[:SAMPLE_ROWS] if (text := row.text(column)[:SAMPLE_LENGTH])]


def column_holds(rows: Sequence[SheetRow], column: int) -> Holds:
    """The kind of most of a column's first cells."""
    values = values_of(rows, column)
    kinds = Counter(map(cell_holds, values))
    del kinds[Holds.NOTHING]
    if not kinds:
        return Holds.NOTHING
    if 2 * (kinds[Holds.NAMES] + kinds[Holds.PAIRS]) >= kinds.total():
        return Holds.PAIRS if kinds[Holds.PAIRS] >= kinds[Holds.NAMES] else Holds.NAMES
    commonest = kinds.most_common(1)[0][0]
    # “X” and “Y” may be players, until one comes twice or a row has neither.
    are_letters = all(len(value) == 1 and value.isalpha() for value in values)
    are_initials = are_letters and len(set(values)) == len(rows)
    return Holds.NAMES if commonest == Holds.ANSWERS and are_initials else commonest


def repeats(rows: Sequence[SheetRow], column: int) -> bool:
    """Whether a column has the same few values over again, as one of clubs or towns does."""
    values = values_of(rows, column)
    return 4 * len(set(values)) <= 3 * len(values) and bool(values)


def full_name_share(rows: Sequence[SheetRow], column: int) -> float:
    """How many of a column's first cells have several words, from 0 to 1."""
    values = values_of(rows, column)
    return sum(" " in value for value in values) / max(len(values), 1)


def used_columns(rows: Sequence[SheetRow]) -> list[int]:
    """The columns in which any row has something."""
    used = {
        column for row in rows for column, cell in enumerate(row.cells) if cell != "" and str(cell).strip()
    }
    return sorted(used)[: limits.COLUMNS]
