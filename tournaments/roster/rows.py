"""What a roster is read from: a grid of cells, and what a person has said about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import shortened, tidy
from tournaments.roster import limits


class Unreadable(Refusal):
    """The whole file cannot be read, or can be read in more than one way.

    `choice` names the one of `Choices` that would settle it, if any would.
    """

    def __init__(self, message: str, choice: str | None = None) -> None:
        super().__init__(message, code="unreadable_roster", choice=choice)
        self.choice = choice


def too_big() -> Unreadable:
    """The refusal of a roster with too many rows or columns."""
    return Unreadable(
        _("A roster may have at most %(rows)d rows and %(columns)d columns.")
        % {"rows": limits.ROWS, "columns": limits.COLUMNS}
    )


@dataclass(frozen=True)
class Choices:
    """What a person has said about a file. Whatever is left as None is worked out."""

    encoding: str | None = None
    separator: str | None = None  # a key of `SEPARATORS`
    sheet: str | None = None
    header_row: int | None = None  # 0 says that there is none
    columns: Sequence[str] | None = None  # a key of `ROLES` for each column, from the first
    skip_hidden: bool = False


@dataclass(frozen=True)
class Spoiled:
    """A cell that cannot be a name, such as a date or a formula's error. It matters only in a column of names."""

    text: str
    reason: str

    def __str__(self) -> str:
        return self.text


Cell = str | Spoiled


@dataclass(frozen=True)
class SheetRow:
    """One line of a file or sheet."""

    number: int  # as the user's editor counts it
    cells: list[Cell]

    @property
    def texts(self) -> list[str]:
        """Every cell as trimmed text. A date is in ISO form."""
        return [str(cell).strip() for cell in self.cells]

    @property
    def filled(self) -> list[str]:
        """The texts that are not empty."""
        return [text for text in self.texts if text]

    def text(self, column: int) -> str:
        """One cell as trimmed text, which is empty past the row's end."""
        return str(self.cells[column]).strip() if column < len(self.cells) else ""


@dataclass
class Grid:
    """A file's rows that are not blank, and how they were come by."""

    rows: list[SheetRow] = field(default_factory=list)
    # Why each other row is not among them, by its number: a key of `account.SKIP_REASONS`.
    left_out: dict[int, str] = field(default_factory=dict)
    hidden_rows: list[int] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


def quoted(text: str) -> str:
    """A cell or a row, short enough for a message, and fit to be stored or sent."""
    most = limits.QUOTED_LENGTH
    return shortened(tidy(shortened(text, 4 * most)), most)


def in_runs(numbers: Iterable[int]) -> str:
    """Row or column numbers for a message, with each run of them as its first and last."""
    runs = []
    for _gap, places in groupby(enumerate(sorted(numbers)), lambda place: place[1] - place[0]):
        run = [number for _index, number in places]
        runs.append(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]))
    return shortened(", ".join(runs), 200)
