"""Reads a list from beginning to end, and keeps the account of how."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.roster import files, limits, typed
from tournaments.roster.account import IGNORE, PAIR_NUMBER, ROLES, TEAM, Column, Roster
from tournaments.roster.columns import HeadedColumns, Roles, roles_by_contents
from tournaments.roster.contents import used_columns, values_of
from tournaments.roster.entries import EntryReader
from tournaments.roster.header import Header, find_header
from tournaments.roster.rows import Choices, Grid, SheetRow, Unreadable, quoted

EXAMPLES = 3


def read_roster(
    source: bytes | str,
    players_each: int | None = None,
    choices: Choices | None = None,
    into: Roster | None = None,
    keeps_namesakes: bool = False,
) -> Roster:
    """`players_each` is 2 for pairs and 1 for a mixer; left out, it is whatever the file holds.

    A roster given as `into` keeps what was learnt before any refusal, so that a person can choose from it.
    With `keeps_namesakes`, players listed again under no team's name are left for the caller to judge.
    """
    roster = into or Roster()
    choices = choices or Choices()
    grid = Grid(notes=roster.notes)
    try:
        files.fill(grid, source, choices)
        _read_rows(roster, grid, players_each, choices, keeps_namesakes)
    finally:
        _close_account(roster, grid)
    if not roster.entries and not roster.errors:
        has_unused_rows = any(one.code == "no_names" for one in roster.skipped)
        raise Unreadable(_("The list has no entries."), "columns" if has_unused_rows else None)
    return roster


def _read_rows(
    roster: Roster, grid: Grid, players_each: int | None, choices: Choices, keeps_namesakes: bool
) -> None:
    rows = _without_trimmings(roster, grid.rows)
    if not rows:
        return
    roster.columns = _columns(None, rows)  # to choose from, should the header be in doubt
    header = find_header(rows, choices.header_row)
    roster.header_row = header.rows[0].number if header else 0
    body = _below(header, rows, roster) if header else rows
    # Headings such as “Members:” say nothing of what a column holds.
    sample = [row for row in body if len(row.filled) != 1 or not typed.is_marked_heading(row.filled[0])]
    roster.columns = _columns(header, sample)
    if choices.columns is not None:
        roles = _chosen_roles(choices.columns, len(roster.columns))
    elif header:
        roles = HeadedColumns(header, sample).assign(players_each, roster.notes)
    else:
        roles = roles_by_contents(sample, players_each, roster.notes)
    roster.columns = [replace(one, role=roles.get(one.number - 1, IGNORE)) for one in roster.columns]
    _check(roles)
    _check_size(body, roles)
    # A sheet's cells cannot slip into the next column, as a text file's do at a stray comma.
    width = max(len(header.texts), max(roles) + 1) if header and not grid.sheet else limits.COLUMNS
    EntryReader(roster, body, roles, players_each, keeps_namesakes).read(width)


def _skip(roster: Roster, row: SheetRow, code: str) -> None:
    roster.skip(row.number, code, quoted(", ".join(row.filled)))


def _without_trimmings(roster: Roster, rows: list[SheetRow]) -> list[SheetRow]:
    kept = []
    for row in rows:
        if typed.is_rule(row):
            _skip(roster, row, "rule")
        else:
            kept.append(row)
    if kept and typed.is_total(kept[-1]):
        _skip(roster, kept.pop(), "total")
    return kept


def _below(header: Header, rows: list[SheetRow], roster: Roster) -> list[SheetRow]:
    body = []
    for row in rows:
        if row.number < header.rows[0].number:
            _skip(roster, row, "title")
        elif row.number <= header.rows[-1].number:
            _skip(roster, row, "header")
        elif any(row.cells == one.cells for one in header.rows):
            _skip(roster, row, "repeated_header")
        else:
            body.append(row)
    return body


def _columns(header: Header | None, body: list[SheetRow]) -> list[Column]:
    texts = dict(enumerate(header.texts if header else []))
    last = max([*used_columns(body), *(column for column, text in texts.items() if text)], default=-1)
    return [
        Column(
            column + 1, quoted(texts.get(column, "")), list(map(quoted, values_of(body, column)[:EXAMPLES]))
        )
        for column in range(last + 1)
    ]


def _chosen_roles(chosen: Sequence[str], count: int) -> Roles:
    roles = {column: role for column, role in enumerate(chosen) if role != IGNORE}
    if roles and max(roles) >= count:
        message = _("Column %(column)d was given a role, but the list has only %(count)d.")
        raise Unreadable(message % {"column": max(roles) + 1, "count": count}, "columns")
    return roles


def _check(roles: Roles) -> None:
    given = list(roles.values())
    for role in (TEAM, PAIR_NUMBER, "player1", "player2"):
        if given.count(role) > 1:
            raise Unreadable(_("Only one column can be “%(role)s”.") % {"role": ROLES[role]}, "columns")
    if any(role.startswith("player1") for role in given):
        return
    if any(role.startswith("player") for role in given):
        message = _("There is a column for the second player, but none for the first. Say what each holds.")
    else:
        message = _("No column holds players. Say what each holds.")
    raise Unreadable(message, "columns")


def _check_size(body: list[SheetRow], roles: Roles) -> None:
    """Tidying names is the slow step, and a small workbook can show a great many."""
    letters = sum(len(row.text(column)) + 1 for row in body for column in roles)
    if letters > limits.NAME_LETTERS:
        message = _("The columns of names may hold at most %(most)d characters in all.")
        raise Unreadable(message % {"most": limits.NAME_LETTERS}, "columns")


def _close_account(roster: Roster, grid: Grid) -> None:
    roster.encoding = grid.encoding
    roster.separator = grid.separator
    roster.sheet = grid.sheet
    roster.sheets = grid.sheets
    roster.hidden_rows = grid.hidden_rows
    for number, code in grid.left_out.items():
        roster.skip(number, code)
    roster.skipped.sort(key=lambda skipped: skipped.row)
    roster.errors.sort(key=lambda error: error.row)
    del roster.notes[limits.REMARKS :]
    if len(roster.errors) > limits.REMARKS:
        roster.notes.append(
            _("%(count)d rows have errors. The first %(shown)d are shown.")
            % {"count": len(roster.errors), "shown": limits.REMARKS}
        )
        del roster.errors[limits.REMARKS :]
