"""Reads rows into entries, with an error for each row that cannot be one."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from core.refusals import Refusal, TooLarge
from core.text import clean_name, visible
from tournaments.limits import PLAYER_NAME
from tournaments.roster import delimited, encoding, limits, workbook
from tournaments.roster.columns import Layout, find_header, layout_of, role_of
from tournaments.roster.rows import Roster, RosterEntry, Row, RowError, Spoiled, Unreadable
from tournaments.roster.typed import BETWEEN_PARTNERS, team_and_players, without_trimmings

NOBODY = re.compile(r"[-–—?. ]*")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_roster(source: bytes | str, players_each: int | None = None) -> Roster:
    """`players_each` is 2 for pairs and 1 for a mixer; left out, it is whatever the file holds."""
    roster = Roster()
    rows = without_trimmings(_rows(source, roster.notes), roster.notes)
    layout, rows, width = _layout(rows, players_each, roster.notes)
    entries = []
    for row in rows:
        try:
            if entry := _entry(row, layout, width, players_each):
                entries.append(entry)
        except Refusal as refusal:
            roster.errors.append(RowError(row.number, str(refusal)))
    if len(layout.players) == 1 and players_each != 1:
        entries = _join_partners(entries)
    if players_each is None:
        players_each = 2 if any(len(entry.players) > 1 for entry in entries) or layout.players[1:] else 1
    _admit(entries, players_each, roster)
    if not roster.entries and not roster.errors:
        raise Unreadable(_("The list has no entries."))
    roster.errors.sort(key=lambda error: error.row)
    _keep_first_remarks(roster)
    return roster


def _keep_first_remarks(roster: Roster) -> None:
    del roster.notes[limits.REMARKS :]
    if len(roster.errors) > limits.REMARKS:
        roster.notes.append(
            _("%(count)d rows have errors. The first %(shown)d are shown.")
            % {"count": len(roster.errors), "shown": limits.REMARKS}
        )
        del roster.errors[limits.REMARKS :]


def _rows(source: bytes | str, notes: list[str]) -> list[Row]:
    if len(source) > limits.FILE_BYTES:
        raise TooLarge(_("A roster may be at most %(size)d MB.") % {"size": limits.FILE_BYTES // 10**6})
    if isinstance(source, str):
        return delimited.split(source)
    if source.startswith(b"PK\x03\x04"):
        return workbook.rows_of(source, notes)
    if source.startswith(OLD_EXCEL):
        raise Unreadable(_("This is an old XLS workbook, or has a password. Save it as plain XLSX or CSV."))
    return delimited.split(encoding.decode(source, notes))


def _layout(rows: list[Row], players_each: int | None, notes: list[str]) -> tuple[Layout, list[Row], int]:
    """Where the names are, the rows that hold them, and how wide such a row may be."""
    if header := find_header(rows):
        body = [row for row in rows[header.position + 1 :] if row.cells != header.row.cells]
        return layout_of(header), body, len(header.row.cells)
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell != ""})
    if len(used) <= 1:
        return Layout(0, [[1]]), [team_and_players(row, used[0], players_each != 1) for row in rows], 2
    names = [row.cells[column] for row in rows for column in used[-2:] if column < len(row.cells)]
    if len(used) == 2 and players_each != 1 and all(_holds_a_pair(row, used[1]) for row in rows):
        notes.append(_("No header row was found, so the columns were read as team and players."))
        return Layout(used[0], [used[1:]]), rows, limits.COLUMNS
    # Such as "Lee, Ann & Ek, Bo", where the commas are not between columns.
    stray_pair = any(
        _holds_a_pair(row, column) for row in rows if any(row.cells[used[1] :]) for column in used[-2:]
    )
    if (
        len(used) > 3
        or players_each == 1
        or stray_pair
        or any(re.search(r"@|^[\d\W]+$", str(name)) for name in names)
    ):
        raise Unreadable(
            _(
                "No header row was found, so it is not clear which columns hold names. Add a first row "
                "that heads them “Team”, “Player 1” and “Player 2” (or just “Player”, for a mixer)."
            )
        )
    notes.append(
        _("No header row was found, so the columns were read as team, player 1 and player 2.")
        if len(used) == 3
        else _("No header row was found, so the columns were read as player 1 and player 2.")
    )
    return Layout(used[0] if len(used) == 3 else None, [used[-2:-1], used[-1:]]), rows, limits.COLUMNS


def _holds_a_pair(row: Row, column: int) -> bool:
    return column < len(row.cells) and bool(BETWEEN_PARTNERS.search(str(row.cells[column])))


def _text(row: Row, column: int) -> str:
    cell = row.cells[column] if column < len(row.cells) else ""
    if isinstance(cell, Spoiled):
        raise Refusal(cell.reason)
    text = " ".join(cell.split())
    if len(text) > limits.NAME_CELL_LENGTH:
        raise Refusal(_("A name may have at most %(limit)d characters.") % {"limit": PLAYER_NAME})
    text = visible(text)
    if "\ufffd" in text:
        raise Refusal(_("A letter in “%(name)s” was lost when the file was saved.") % {"name": text[:80]})
    # The two ways in which exports, ours included, keep text from being taken for a number or a formula.
    guarded = re.fullmatch(r"""="([^"]*)"|'([-=+@].*|\d+)""", text)
    return guarded[1] or guarded[2] or "" if guarded else text


def _entry(row: Row, layout: Layout, width: int, players_each: int | None) -> RosterEntry | None:
    if any(str(cell).strip() for cell in row.cells[width:]):
        raise Refusal(_("This row has more cells than the header. Put a name that has a comma in quotes."))
    name = "" if layout.team is None else _text(row, layout.team)
    players = [" ".join(_text(row, column) for column in columns).strip() for columns in layout.players]
    players = [player for player in players if player]
    if len(players) == 1 and players_each != 1:
        players = BETWEEN_PARTNERS.split(players[0], limits.NAMES_IN_A_ROW)
    if len(players) > limits.NAMES_IN_A_ROW:
        raise Refusal(_("This row has more than %(most)d names.") % {"most": limits.NAMES_IN_A_ROW})
    players = [player for player in players if not NOBODY.fullmatch(player)]
    if not name and not players:
        return None
    if layout.team is not None and role_of(name) == "team" and players and all(map(role_of, players)):
        return None  # the header again, where two lists were joined
    return RosterEntry(
        row.number,
        clean_name(name, PLAYER_NAME) if name else "",
        tuple(clean_name(player, PLAYER_NAME) for player in players),
    )


def _join_partners(entries: list[RosterEntry]) -> list[RosterEntry]:
    """A list with a row for each player repeats the team's name."""
    joined: list[RosterEntry] = []
    alone: dict[str, int] = {}
    for entry in entries:
        key = entry.name.casefold()
        if key in alone and len(entry.players) == 1:
            first = joined[alone[key]]
            joined[alone[key]] = replace(first, players=first.players + entry.players)
            continue
        if key and len(entry.players) == 1:
            alone[key] = len(joined)
        joined.append(entry)
    return joined


def _admit(entries: list[RosterEntry], players_each: int, roster: Roster) -> None:
    taken: dict[str, int] = {}
    seated: dict[str, int] = {}
    for entry in entries:
        name = entry.name or " & ".join(entry.players)
        if len(entry.players) != players_each:
            problem = (
                _("“%(name)s” needs two players, and has %(count)d.")
                if players_each == 2
                else _("“%(name)s” must be one player, and has %(count)d.")
            ) % {"name": name, "count": len(entry.players)}
        elif earlier := taken.get(name.casefold()):
            problem = _("“%(name)s” is already in row %(row)d.") % {"name": name, "row": earlier}
        else:
            taken[name.casefold()] = entry.row
            roster.entries.append(replace(entry, name=name))
            for player in entry.players:
                if (other := seated.setdefault(player.casefold(), entry.row)) != entry.row:
                    roster.notes.append(
                        _("“%(name)s” is in rows %(first)d and %(second)d. Check that they are two people.")
                        % {"name": player, "first": other, "second": entry.row}
                    )
            continue
        roster.errors.append(RowError(entry.row, problem))
