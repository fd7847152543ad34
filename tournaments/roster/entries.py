"""Reads rows into entries by their columns' roles, and accounts for each row that makes none."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from core.refusals import Refusal
from core.text import clean_name, visible
from tournaments.limits import PLAYER_NAME
from tournaments.roster import limits, typed
from tournaments.roster.account import PAIR_NUMBER, TEAM, Roster, RosterEntry, RowError
from tournaments.roster.columns import Roles
from tournaments.roster.contents import BETWEEN_PARTNERS, LOOSELY_BETWEEN_PARTNERS, Holds, column_holds
from tournaments.roster.headings import heading_of
from tournaments.roster.rows import SheetRow, Spoiled, quoted

NOBODY = re.compile(r"[-–—?. ]*|tb[acd]|n/a", re.IGNORECASE)
DITTO = ('"', "''", "”", "〃", "ditto", "idem", "dito")


class EntryReader:
    """Turns the rows below the header into a roster's entries, errors and skipped rows."""

    def __init__(
        self,
        roster: Roster,
        rows: list[SheetRow],
        roles: Roles,
        players_each: int | None,
        keeps_namesakes: bool,
    ) -> None:
        self.roster = roster
        self.rows = rows
        self.numbers = {row.number for row in rows} | {roster.header_row}
        self.players_each = players_each
        self.keeps_namesakes = keeps_namesakes

        def columns(*wanted: str) -> list[int]:
            return [column for role in wanted for column in sorted(roles) if roles[column] == role]

        self.team = columns(TEAM)
        self.pair_number = columns(PAIR_NUMBER)
        seats = [columns(f"player{seat}_first", f"player{seat}", f"player{seat}_last") for seat in (1, 2, 3)]
        self.seats = [seat for seat in seats if seat]
        self.is_one_cell = len(self.seats) == 1 and len(self.seats[0]) == 1
        self.holds_pairs = self.is_one_cell and column_holds(rows, self.seats[0][0]) == Holds.PAIRS
        self.may_span_rows = len(self.seats) == 1 and players_each != 1 and not self.holds_pairs

    def read(self, width: int) -> None:
        """Fills in the roster. A row with cells past `width` has been split where it should not be."""
        found: list[tuple[SheetRow, RosterEntry]] = []
        for row in self.rows:
            try:
                reason = self._reason_to_skip(row, is_first=not found)
                entry = None if reason else self._entry(row, width)
            except Refusal as refusal:
                self.roster.errors.append(RowError(row.number, str(refusal)))
                continue
            if entry:
                found.append((row, entry))
            else:
                self.roster.skip(row.number, reason or "no_names", quoted(", ".join(row.filled)))
        entries = self._join_partners(found) if self.may_span_rows else [entry for _row, entry in found]
        are_pairs = len(self.seats) > 1 or any(len(entry.players) > 1 for entry in entries)
        self._admit(entries, self.players_each or (2 if are_pairs else 1))

    def _reason_to_skip(self, row: SheetRow, is_first: bool) -> str | None:
        filled = row.filled
        if len(filled) == 1:
            is_team = self.may_span_rows and any(map(row.text, self.team))
            is_title = is_first and (self.holds_pairs or len(self.seats) > 1) and not self.roster.header_row
            if typed.is_marked_heading(filled[0]) or (typed.is_heading(filled[0]) and not is_team):
                return "heading"
            if self.holds_pairs and row.number - 1 not in self.numbers and typed.could_be_title(filled[0]):
                return "heading"  # it follows a gap
            has_no_player = any(map(row.text, self.team))
            return "heading" if is_title and (has_no_player or typed.could_be_title(filled[0])) else None
        # The header again, in other words, where two lists were joined.
        named = [*self.team, *(column for seat in self.seats for column in seat)]
        is_header = len(named) > 1 and all(heading_of(row.text(column)).has_role for column in named)
        return (
            "repeated_header" if is_header and (self.team or "p" not in heading_of(filled[0]).words) else None
        )

    def _entry(self, row: SheetRow, width: int) -> RosterEntry | None:
        if any(str(cell).strip() for cell in row.cells[width:]):
            raise Refusal(
                _("This row has more cells than the header. Put a name that has a comma in quotes.")
            )
        name = _text(row, self.team)
        if self.may_span_rows and name.casefold() in DITTO:
            name = ""
        players = [text for seat in self.seats if not NOBODY.fullmatch(text := _text(row, seat))]
        if self.is_one_cell and players and not self.team:
            name, players[0] = typed.team_and_players(players[0], self.players_each != 1)
        if len(players) == 1 and self.players_each != 1:
            is_loose = self.holds_pairs and not BETWEEN_PARTNERS.search(players[0])
            between = LOOSELY_BETWEEN_PARTNERS if is_loose else BETWEEN_PARTNERS
            players = between.split(players[0], limits.NAMES_IN_A_ROW)
        if len(players) > limits.NAMES_IN_A_ROW:
            raise Refusal(_("This row has more than %(most)d names.") % {"most": limits.NAMES_IN_A_ROW})
        players = [player for player in players if not NOBODY.fullmatch(player)]
        if not name and not players:
            return None
        return RosterEntry(
            row.number,
            clean_name(name, PLAYER_NAME) if name else "",
            tuple(clean_name(player, PLAYER_NAME) for player in players),
            (row.number,),
        )

    def _join_partners(self, found: list[tuple[SheetRow, RosterEntry]]) -> list[RosterEntry]:
        """A list with a row for each player repeats the team's name or number, or writes it once above both."""
        joined: list[RosterEntry] = []
        places: dict[str, int] = {}
        last_key = ""
        for row, entry in found:
            key = "".join(map(row.text, self.pair_number)) or entry.name.casefold()
            if not key and last_key and len(joined[places[last_key]].players) < 2:
                key = last_key
            last_key = key if len(entry.players) < 2 else ""
            if last_key in places:
                first = joined[places[key]]
                joined[places[key]] = replace(
                    first,
                    name=first.name or entry.name,
                    players=(first.players + entry.players)[: limits.NAMES_IN_A_ROW],
                    rows=first.rows + entry.rows,
                )
                continue
            if last_key:
                places[key] = len(joined)
            joined.append(entry)
        return joined

    def _admit(self, entries: list[RosterEntry], players_each: int) -> None:
        taken: dict[str, int] = {}
        seated: dict[str, int] = {}
        for entry in entries:
            name = entry.name or " & ".join(entry.players)
            details = {"name": name, "count": len(entry.players), "row": taken.get(name.casefold())}
            if len(entry.players) != players_each and players_each == 2:
                self.roster.refuse(entry, _("“%(name)s” needs two players, and has %(count)d.") % details)
            elif len(entry.players) != players_each:
                self.roster.refuse(entry, _("“%(name)s” must be one player, and has %(count)d.") % details)
            elif name.casefold() in taken and not (
                self.keeps_namesakes and name == " & ".join(entry.players)
            ):
                self.roster.refuse(entry, _("“%(name)s” is already in row %(row)d.") % details)
            else:
                taken[name.casefold()] = entry.row
                self.roster.entries.append(replace(entry, name=name))
                self._note_namesakes(entry, seated)

    def _note_namesakes(self, entry: RosterEntry, seated: dict[str, int]) -> None:
        for player in entry.players:
            other = seated.setdefault(player.casefold(), entry.row)
            if other != entry.row:
                note = _("“%(name)s” is in rows %(first)d and %(second)d. Check that they are two people.")
                self.roster.notes.append(note % {"name": player, "first": other, "second": entry.row})


def _text(row: SheetRow, columns: list[int]) -> str:
    """A name, which may be spread over several columns."""
    return " ".join(filter(None, (_cell_text(row, column) for column in columns)))


def _cell_text(row: SheetRow, column: int) -> str:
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
