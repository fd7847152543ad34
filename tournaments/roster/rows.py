"""What a roster is read from, and into."""

from dataclasses import dataclass, field

from core.refusals import Refusal


class Unreadable(Refusal):
    """The whole file cannot be read, or can be read in more than one way."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="unreadable_roster")


@dataclass(frozen=True)
class Spoiled:
    """A cell whose text a spreadsheet has already lost. It matters only in a column of names."""

    reason: str


Cell = str | Spoiled


@dataclass(frozen=True)
class Row:
    """One line of a file or sheet."""

    number: int  # as the user's editor counts it
    cells: list[Cell]


@dataclass(frozen=True)
class RosterEntry:
    """A pair or a single player, and the row that named them."""

    row: int
    name: str
    players: tuple[str, ...]

    @property
    def team(self) -> str:
        """Empty if it is only called after its players."""
        return "" if self.name == " & ".join(self.players) else self.name


@dataclass(frozen=True)
class RowError:
    """Why one row could not be entered."""

    row: int
    message: str


@dataclass
class Roster:
    """All that was read from a list."""

    entries: list[RosterEntry] = field(default_factory=list)
    errors: list[RowError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was assumed, for a person to check
