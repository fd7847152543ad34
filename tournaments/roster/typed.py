"""Lists as people type them, in an email or a chat: numbered, ruled off, totalled, or a pair to a line."""

import re

from django.utils.translation import gettext as _

from tournaments.roster.rows import Row

BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?| and ", re.IGNORECASE)
RULE = re.compile(r"[-=_*`~:|]{3,}|```\w+")
TOTAL = re.compile(r"totals?:?[ \d.,]*", re.IGNORECASE)
MARKER = re.compile(r"\s*(?:\d{1,3}[.)]|[-*•–])\s+")
# "Owls: Ann & Bo", "Owls - Ann & Bo" or "Owls (Ann & Bo)".
TEAM_FIRST = re.compile(r"(.{1,200}?)(?:(?::| [-–—]) (.+)| \(([^()]+)\))")


def _filled(row: Row) -> list[str]:
    return [text for cell in row.cells if (text := str(cell).strip())]


def without_trimmings(rows: list[Row], notes: list[str]) -> list[Row]:
    """Drops ruled lines, and a last row that only adds up the others."""
    rows = [row for row in rows if not all(map(RULE.fullmatch, _filled(row)))]
    if rows and TOTAL.fullmatch(" ".join(_filled(rows[-1]))):
        notes.append(_("Row %(row)d is a total, and was left out.") % {"row": rows.pop().number})
    return rows


def team_and_players(row: Row, column: int, pairs: bool) -> Row:
    """A line of a list that has no columns, as two cells."""
    line = row.cells[column]
    if not isinstance(line, str):
        return Row(row.number, ["", line])
    line = line.strip()
    if marker := MARKER.match(line):
        line = line[marker.end() :]
    named = TEAM_FIRST.fullmatch(line) if pairs else None
    if named and BETWEEN_PARTNERS.search(both := named[2] or named[3]):
        return Row(row.number, [named[1], both])
    return Row(row.number, ["", line])
