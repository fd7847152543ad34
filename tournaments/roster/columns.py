"""Gives each column its role: by its heading where its cells bear that out, or else by its cells alone."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.roster.account import PAIR_NUMBER, TEAM
from tournaments.roster.contents import (
    SAMPLE_ROWS,
    Holds,
    column_holds,
    full_name_share,
    repeats,
    used_columns,
)
from tournaments.roster.header import Header
from tournaments.roster.headings import Heading
from tournaments.roster.rows import SheetRow, Unreadable, quoted

# The role of each column that has one.
Roles = dict[int, str]
# Beside “Name”, one of these may head the kind of member that each is.
MEMBERSHIP = {"member", "mitglied", "membre", "miembro", "socio"}


class HeadedColumns:
    """The columns under a header, while their roles are worked out."""

    def __init__(self, header: Header, body: list[SheetRow]) -> None:
        self.header = _with_spanish_partner(header)
        self.body = body
        self.holds = [column_holds(body, column) for column in range(len(header.headings))]
        self.roles: Roles = {}
        self.people = self._believed()

    def assign(self, players_each: int | None, notes: list[str]) -> Roles:
        """The roles. Refuses a header that can be read in two ways, or that leads to no players."""
        self._refuse_stray_part()
        self._find_team()
        self._join_surnames()
        self._drop_membership()
        self._place_bare_name()
        if not self.people:
            self._find_unknown_players(players_each, notes)
        for seat, columns in self._seats().items():
            self._name_parts(seat, columns)
        if TEAM not in self.roles.values() and not any(one.has_role for one in self.header.headings):
            self._find_unknown_team()
        if TEAM not in self.roles.values() and players_each != 1 and len(self._seats()) == 1:
            self._find_team_written_once()
        self._mention_unknown(notes)
        return self.roles

    def _of_kind(self, kind: str) -> list[int]:
        return [column for column, heading in enumerate(self.header.headings) if heading.kind == kind]

    def _believed(self) -> dict[int, Heading]:
        """The headings of people, without such as “Member?” above yes and no."""
        claims = {column: one for column, one in enumerate(self.header.headings) if one.names_people}
        borne_out = {column: one for column, one in claims.items() if self.holds[column].is_names}
        believed = {}
        for column, heading in claims.items():
            rivals = [one for other, one in borne_out.items() if other != column and _rivals(one, heading)]
            if column in borne_out:
                is_believed = heading.is_exact or not any(one.is_exact for one in rivals)
            elif self.holds[column] == Holds.ANSWERS and not heading.seat:
                is_believed = False
            else:
                is_plain = (
                    heading.seat
                    or not borne_out
                    or (self.holds[column] == Holds.NOTHING and heading.kind == "partner")
                )
                is_believed = bool(heading.is_exact and is_plain and not rivals)
            if is_believed:
                believed[column] = heading
        return believed

    def _refuse_stray_part(self) -> None:
        """In a header of two rows, a “Surname” under neither player could be either's."""
        stray = [column for column, one in self.people.items() if one.part and not self._has_owner(column)]
        if len(self.header.rows) > 1 and stray and any(one.seat for one in self.people.values()):
            message = _("It is not clear whose name is in column %(columns)s. Say what each column holds.")
            raise Unreadable(message % {"columns": self._listed(stray[:5])}, "columns")

    def _has_owner(self, column: int) -> bool:
        return bool(self.people[column].seat or self.people[column].meanings & {"player", "partner"})

    def _find_team(self) -> None:
        headings = self.header.headings
        teams = [one for one in self._of_kind("team") if headings[one].is_exact or self.holds[one].is_names]
        for column in list(teams):
            # In Spanish, “Pareja” is the pair when it leads, and the partner when it follows a player.
            follows_one = bool(self.people) and column > max(self.people) and len(self._seats()) == 1
            is_partner = "pareja" in headings[column].words and follows_one and not repeats(self.body, column)
            if is_partner and self.holds[column] == Holds.NAMES:
                self.people[column] = replace(headings[column], kind="partner")
                teams.remove(column)
        in_one_cell = [column for column in teams if self.holds[column] == Holds.PAIRS]
        if in_one_cell and not self.people:
            self.people[in_one_cell[-1]] = Heading("player", seat=1)
            teams.remove(in_one_cell[-1])
        # “Pair” is a number where “Team name” stands beside it.
        best = [column for column in teams if "name" in headings[column].meanings] or teams
        best = [column for column in best if headings[column].is_exact] or best
        best = [column for column in best if self.holds[column].is_names] or best
        self._give(TEAM, best)
        if not best:
            self._give(PAIR_NUMBER, self._of_kind("number")[:1])

    def _join_surnames(self) -> None:
        """“Apellido 1” and “Apellido 2”, beside one first name, are one person's."""
        surnames = [
            column
            for column, one in self.people.items()
            if one.part == "last" and one.seat and not one.meanings & {"player", "partner"}
        ]
        others = [one for column, one in self.people.items() if column not in surnames]
        if len(surnames) == 2 and sum(one.kind != "partner" for one in others) == 1 and not others[0].seat:
            for column in surnames:
                self.people[column] = replace(self.people[column], seat=1)

    def _drop_membership(self) -> None:
        """“Member” holds no players where it has “Full” and “Social”, and “Name” has people."""
        names = [column for column, one in self.people.items() if one.kind == "name"]
        for column, heading in list(self.people.items()):
            if names and heading.words & MEMBERSHIP and heading.meanings == {"player"}:
                is_shorter = full_name_share(self.body, column) < full_name_share(self.body, names[0])
                if is_shorter or repeats(self.body, column):
                    del self.people[column]

    def _place_bare_name(self) -> None:
        """“Name” is the team's, where the first player has other columns."""
        bare = [column for column, one in self.people.items() if one.kind == "name" and not one.seat]
        first = {
            column: one.part
            for column, one in self.people.items()
            if column not in bare and (one.seat == 1 or (not one.seat and one.kind == "player"))
        }
        parts = set(first.values())
        if len(bare) != 1 or not ("" in parts or parts == {"first", "last"}):
            return
        del self.people[bare[0]]
        only_repeats = len(self._seats()) == 1 and all(self._is_within(column, bare[0]) for column in first)
        if TEAM not in self.roles.values() and not only_repeats:
            self.roles = {bare[0]: TEAM}

    def _unknown(self) -> list[int]:
        """The columns that look like names, under headings that were not understood."""
        return [
            column
            for column in self._of_kind("")
            if self.holds[column].is_names and column not in self.people and column not in self.roles
        ]

    def _find_unknown_players(self, players_each: int | None, notes: list[str]) -> None:
        unknown = [column for column in self._unknown() if not repeats(self.body, column)]
        in_one_cell = [column for column in unknown if self.holds[column] == Holds.PAIRS]
        found = in_one_cell or unknown
        if len(found) not in ((1,) if in_one_cell or players_each == 1 else (1, 2)):
            message = _("Row %(row)d names no column of players. Say what each column holds.")
            raise Unreadable(message % {"row": self.header.rows[0].number}, "columns")
        self.people = {column: Heading("player", seat) for seat, column in enumerate(found, 1)}
        note = _("No heading of players was known, so they were read from %(columns)s. Check that.")
        notes.append(note % {"columns": self._listed(found)})

    def _find_unknown_team(self) -> None:
        before = [column for column in self._unknown() if column < min(self.people)]
        if len(before) == 1 and len(self.people) == 2 and not repeats(self.body, before[0]):
            self.roles[before[0]] = TEAM

    def _find_team_written_once(self) -> None:
        for column in self._unknown():
            if _names_teams(self.body, column) and not any(row.text(column) for row in self.body[1::2]):
                self.roles[column] = TEAM
                return

    def _mention_unknown(self, notes: list[str]) -> None:
        unknown = [column for column in self._unknown() if not repeats(self.body, column)]
        roles = set(self.roles.values())
        is_complete = all(
            f"player{seat}" in roles or {f"player{seat}_first", f"player{seat}_last"} <= roles
            for seat in (1, 2)
        )
        if is_complete:
            # What comes before both players may yet be their team.
            unknown = [column for column in unknown if TEAM not in roles and column < min(self.people)]
        if unknown:
            note = _("These columns were not used, though they may hold names: %(columns)s.")
            notes.append(note % {"columns": self._listed(unknown[:5])})

    def _seats(self) -> dict[int, list[int]]:
        """Each player's columns. A heading that comes twice with no number is the first player's, then the second's."""
        only_partners = all(one.kind == "partner" for one in self.people.values())
        seats = defaultdict(list)
        unnumbered = defaultdict(list)
        for column, heading in sorted(self.people.items()):
            if heading.seat:
                seats[heading.seat].append(column)
            elif heading.kind == "partner" and not (
                only_partners and (len(self.people) > 1 or self.holds[column] == Holds.PAIRS)
            ):
                seats[2].append(column)
            else:
                unnumbered[heading.part].append(column)
        for part, columns in unnumbered.items():
            is_taken = any(self.people[column].part == part for column in seats.get(2, []))
            for seat, column in enumerate(columns, 1):
                seats[1 if is_taken else min(seat, 3)].append(column)
        return seats

    def _name_parts(self, seat: int, columns: list[int]) -> None:
        role = f"player{seat}"
        if seat == 3:
            self.roles |= dict.fromkeys(columns, role)
            return
        whole = [column for column in columns if not self.people[column].part]
        parts = [column for column in columns if column not in whole]
        parts = [column for column in parts if not any(self._is_within(column, one) for one in whole)]
        missing = {"first", "last"} - {self.people[column].part for column in parts}
        self.roles |= {column: f"{role}_{self.people[column].part}" for column in parts}
        # Beside “Prénom”, “Nom” is the surname. Beside “Apellido”, “Nombre” is the first name.
        if missing:
            self._give(f"{role}_{missing.pop()}" if parts else role, whole)

    def _is_within(self, part: int, whole: int) -> bool:
        rows = [row for row in self.body[:SAMPLE_ROWS] if row.text(part)]
        return 2 * sum(
            f" {row.text(part)} " in f" {row.text(whole).replace(',', ' ')} " for row in rows
        ) > len(rows)

    def _give(self, role: str, columns: list[int]) -> None:
        if len(columns) > 1:
            message = _("Row %(row)d: the columns %(columns)s mean the same. Say what each column holds.")
            details = {"row": self.header.rows[0].number, "columns": self._listed(columns[:5])}
            raise Unreadable(message % details, "columns")
        self.roles |= dict.fromkeys(columns, role)

    def _listed(self, columns: list[int]) -> str:
        return ", ".join(f"{column + 1} (“{quoted(self.header.texts[column])}”)" for column in columns)


def _with_spanish_partner(header: Header) -> Header:
    """A team has no surname, so beside “Apellidos pareja”, “Nombre pareja” is the partner's too."""
    if not any("pareja" in one.words and one.part and not one.seat for one in header.headings):
        return header
    headings = [
        replace(one, kind="partner")
        if "pareja" in one.words and (one.part or "name" in one.meanings)
        else one
        for one in header.headings
    ]
    return replace(header, headings=headings)


def _rivals(one: Heading, other: Heading) -> bool:
    """Whether two headings claim the same thing."""
    seats = [heading.seat or (2 if heading.kind == "partner" else 1) for heading in (one, other)]
    return seats[0] == seats[1] and one.part == other.part


def roles_by_contents(rows: list[SheetRow], players_each: int | None, notes: list[str]) -> Roles:
    """The roles of columns that have no header. Refuses all but the plain layouts."""
    used = used_columns(rows)
    if len(used) <= 1:
        return dict.fromkeys(used, "player1")
    holds = {column: column_holds(rows, column) for column in used}
    names = [column for column in used if holds[column].is_names]
    # A number before a pair is its name. With a single row, nothing shows that other columns can be left out.
    is_numbered = holds[used[0]] == Holds.NUMBERS and names == used[1:] and players_each != 1
    is_numbered = is_numbered and (len(names) == 2 or holds[used[-1]] == Holds.PAIRS) and len(names) < 3
    columns = used if is_numbered or len(rows) == 1 else names
    roles = _plain_layout(rows, columns, holds, players_each)
    if not roles:
        message = _(
            "No header row was found, so it is not clear which columns hold names. Say what each holds."
        )
        raise Unreadable(message, "columns")
    notes.append(_("No header row was found, so the columns were told by what they hold. Check them."))
    return dict(zip(columns, roles, strict=True))


def _plain_layout(
    rows: list[SheetRow], columns: list[int], holds: dict[int, Holds], players_each: int | None
) -> list[str]:
    if not columns or not holds[columns[-1]].is_names:
        return []
    if len(columns) == 1:
        return ["player1"]
    if players_each == 1 or len(columns) > 3:
        return []
    if len(columns) == 2 and all(
        column_holds([row], columns[1]) != Holds.NAMES for row in rows[:SAMPLE_ROWS]
    ):
        return [TEAM, "player1"]
    # Such as "Lee, Ann & Ek, Bo", where the commas are not between columns.
    stray_pair = any(
        column_holds([row], column) == Holds.PAIRS
        for row in rows[:SAMPLE_ROWS]
        if len(row.filled) > 1
        for column in columns[-2:]
    )
    if stray_pair or not holds[columns[-2]].is_names:
        return []
    if len(columns) == 2 and _names_teams(rows, columns[0]):
        return [TEAM, "player1"]
    return [TEAM, "player1", "player2"][-len(columns) :]


def _names_teams(rows: list[SheetRow], column: int) -> bool:
    """Whether every second row repeats the one above in this column, or leaves it empty."""
    couples = list(zip(rows[0::2], rows[1::2], strict=False))
    return len(couples) > 1 and all(
        upper.text(column) and lower.text(column) in ("", upper.text(column)) for upper, lower in couples
    )
