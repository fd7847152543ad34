"""What a roster is read into: its entries, and an account of every column and every other row."""

from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

IGNORE = "ignore"
TEAM = "team"
PAIR_NUMBER = "pair_number"
# What a column may be taken for.
ROLES = {
    IGNORE: _("Not used"),
    TEAM: _("Team name"),
    "player1": _("Player 1, or both"),
    "player1_first": _("Player 1: first name"),
    "player1_last": _("Player 1: surname"),
    "player2": _("Player 2"),
    "player2_first": _("Player 2: first name"),
    "player2_last": _("Player 2: surname"),
    "player3": _("A third player"),
    PAIR_NUMBER: _("Pair number"),
}
SKIP_REASONS = {
    "header": _("It heads the columns."),
    "title": _("It is above the header."),
    "repeated_header": _("It repeats the header."),
    "heading": _("It is a heading or a remark."),
    "rule": _("It is a ruled line."),
    "total": _("It is a total."),
    "no_names": _("It has nothing in the columns of names."),
    "formulas": _("It holds only formulas, and they show no name."),
    "hidden": _("It is hidden."),
    "separator": _("It names the separator."),
    "blank": _("It is blank."),
}


@dataclass(frozen=True)
class RosterEntry:
    """A pair or a single player, and the rows that named them."""

    row: int
    name: str
    players: tuple[str, ...]
    rows: tuple[int, ...]  # more than `row`, where each player has a row

    @property
    def team(self) -> str:
        """Empty if it is only called after its players."""
        return "" if self.name == " & ".join(self.players) else self.name


@dataclass(frozen=True)
class RowError:
    """Why one row could not be entered."""

    row: int
    message: str


@dataclass(frozen=True)
class SkippedRow:
    """A row that is neither an entry nor an error."""

    row: int
    code: str
    reason: str
    text: str


@dataclass(frozen=True)
class Column:
    """A column of the file, and what it was taken for."""

    number: int
    heading: str
    examples: list[str]
    role: str = IGNORE


@dataclass
class Roster:
    """All that was read from a list. Each of its rows is in `entries`, `errors` or `skipped`."""

    entries: list[RosterEntry] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed, for a person to check
    skipped: list[SkippedRow] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    header_row: int | None = None  # 0 if there is none
    hidden_rows: list[int] = field(default_factory=list)
    encoding: str | None = None  # None for pasted text and workbooks
    separator: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)

    def skip(self, row: int, code: str, text: str = "") -> None:
        """Records that a row was left out, and why."""
        self.skipped.append(SkippedRow(row, code, str(SKIP_REASONS[code]), text))

    def refuse(self, entry: RosterEntry, message: str) -> None:
        """Records an error on each of an entry's rows."""
        self.errors += [RowError(row, message) for row in entry.rows]
