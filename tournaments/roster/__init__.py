"""Reads a list of entries from pasted text, a CSV file, or an XLSX, XLS or ODS workbook.

`files` turns the bytes into rows of cells, `header` finds the headings, `columns` gives each column a role, and
`entries` reads each row by those roles. Every guess is reported in the `Roster`, and `Choices` overrules it.
"""

from tournaments.roster.account import ROLES, Roster, RosterEntry, RowError
from tournaments.roster.delimited import SEPARATORS
from tournaments.roster.encoding import ENCODINGS
from tournaments.roster.files import read_cells
from tournaments.roster.reader import read_roster
from tournaments.roster.rows import Choices, Unreadable

__all__ = [
    "ENCODINGS",
    "ROLES",
    "SEPARATORS",
    "Choices",
    "Roster",
    "RosterEntry",
    "RowError",
    "Unreadable",
    "read_cells",
    "read_roster",
]
