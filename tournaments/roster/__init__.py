"""Reads a list of entries from pasted text, a CSV file or an XLSX workbook."""

from tournaments.roster.reader import read_roster
from tournaments.roster.rows import Roster, RosterEntry, RowError, Unreadable

__all__ = ["Roster", "RosterEntry", "RowError", "Unreadable", "read_roster"]
