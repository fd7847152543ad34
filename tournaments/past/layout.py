"""Which column holds what. A column's content decides, and its heading only breaks ties."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from core.text import searchable
from tournaments.past.values import is_date, is_total, names_in
from tournaments.roster.rows import SheetRow

ROLES = {
    "date": _("Date"),
    "event": _("Event's name"),
    "names": _("Player or pair"),
    "surname": _("Surname, of the name before it"),
    "total": _("Their total"),
    "opponents": _("Opponent or pair"),
    "against": _("Opponents' total"),
    "night": _("Totals of the date in its heading"),
    "ignore": _("Not used"),
}
# Columns are judged by this many rows.
SAMPLE = 60
SUMS = {
    "total",
    "totals",
    "sum",
    "average",
    "totales",
    "suma",
    "totaux",
    "somme",
    "summe",
    "gesamt",
    searchable("جەمئىي"),
}

_DATES = {"date", "day", "played", "fecha", "jour", "datum", "tag", "چېسلا"}
_EVENTS = {
    "event",
    "tournament",
    "competition",
    "evento",
    "torneo",
    "tournoi",
    "turnier",
    "veranstaltung",
    "مۇسابىقە",
}
_SURNAMES = {"surname", "last", "family", "apellido", "apellidos", "famille", "nachname", "فامىلىسى"}
_GIVEN_NAMES = {"prenom", "vorname"}
_TOTALS = SUMS | {"score", "points", "pts", "puntos", "punkte", "ergebnis", "نومۇر", "نومۇرى"}
_UNUSED = {
    *("round", "rd", "table", "match", "game", "week", "place", "rank", "pos", "position", "no", "id", "nr"),
    *("note", "notes", "comment", "comments", "remarks", "winner", "winners", "venue", "margin", "email"),
    *("ronda", "mesa", "puesto", "notas", "manche", "ronde", "rang", "runde", "tisch", "platz", "bemerkung"),
    *searchable("ئايلانما ئۈستەل ئورنى ئىزاھات").split(),
}
_OPPONENTS = {
    *("opponent", "opponents", "opp", "their", "them", "against", "rival", "adversaire", "gegner", "رەقىب"),
    *("east", "west", "ew", "este", "oeste", "est", "ouest", "ost"),
}
_MARKS = re.compile(r"\d|\b[ab](?![a-z])")


@dataclass
class PastColumn:
    """One column, and what it was taken for."""

    heading: str
    example: str
    role: str = "ignore"

    @property
    def words(self) -> set[str]:
        """The words of its heading."""
        return set(re.findall(r"[^\W\d_]+", searchable(self.heading)))


def _dates_in(row: SheetRow) -> int:
    return sum(is_date(text) for text in row.filled if not is_total(text))


def _is_result(row: SheetRow) -> bool:
    return len(row.filled) > 1 and any(map(is_total, row.filled))


def find_header(rows: Sequence[SheetRow]) -> SheetRow | None:
    """The last full row of words above the results."""
    top = rows[:SAMPLE]
    results = [row for row in top if _is_result(row)]
    if not results:
        return None
    # A title with a year in a cell of its own is not as wide as the results.
    width = sorted(len(row.filled) for row in results)[len(results) // 2]
    first = next(row for row in results if len(row.filled) >= min(width, 3))
    above = [row for row in top if row.number < first.number and len(row.filled) > 1 and not _is_result(row)]
    # A row with one date is a result whose totals cannot be read. With more, it heads a grid.
    above = [row for row in above if _dates_in(row) != 1]
    return max(reversed(above), key=lambda row: len(row.filled), default=None)


def _mostly(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)


def guess_columns(header: SheetRow | None, body: Sequence[SheetRow]) -> list[PastColumn]:
    """Gives a role to each column."""
    sample = [row for row in body if _is_result(row)][:SAMPLE]
    dated = [row for row in body if row.filled and is_date(row.filled[0])][:SAMPLE]
    is_grid = header is not None and _dates_in(header) > 1
    columns: list[PastColumn] = []
    names: list[PastColumn] = []
    totals: list[PastColumn] = []
    has_pairs = False
    for index in range(max((len(row.cells) for row in [*body, *filter(None, [header])]), default=0)):
        texts = [row.text(index) for row in sample if row.text(index)]
        column = PastColumn(header.text(index) if header else "", texts[0] if texts else "")
        columns.append(column)
        has_date = any(other.role == "date" for other in columns)
        if is_grid and is_date(column.heading):
            column.role = "night"
        elif _holds_dates(column, texts or [row.text(index) for row in dated]):
            column.role = "ignore" if has_date or is_grid else "date"
        elif column.words & _EVENTS and not _mostly(is_total, texts):
            column.role = "event"
        elif not texts or _is_unused(column):
            continue
        elif _mostly(is_total, texts):
            totals.append(column)
        elif column.words & _SURNAMES and names:
            column.role = "surname"
        elif _holds_names(texts, len(sample)):
            names.append(column)
            has_pairs = has_pairs or _mostly(lambda text: len(names_in(text)) == 2, texts)
    _share_out(names, [] if is_grid else totals, has_pairs)
    return columns


def _holds_dates(column: PastColumn, texts: Sequence[str]) -> bool:
    return _mostly(is_date, texts) and (bool(column.words & _DATES) or not _mostly(is_total, texts))


def _is_unused(column: PastColumn) -> bool:
    return column.heading == "#" or bool(column.words & _UNUSED and not column.words & _TOTALS)


def _holds_names(texts: Sequence[str], rows: int) -> bool:
    """Not remarks, which few rows have, nor the “v” between two sides."""
    is_versus = {text.casefold().strip(".") for text in texts} <= {"v", "vs", "-", "–", ":"}
    return 2 * len(texts) > rows and not is_versus


def _share_out(names: list[PastColumn], totals: list[PastColumn], has_pairs: bool) -> None:
    """Two sides' worth of names make a match a row. Where there are too many of anything, `fault_in` says so."""
    if len(names) == 2 and names[0].words & _GIVEN_NAMES:
        names.pop().role = "surname"
    is_match = len(names) == 4 or (len(names) == 2 and has_pairs)
    headed = [column for column in totals if column.words & _TOTALS]
    if len(headed) == 1 + is_match:
        totals = headed
    for column in names:
        column.role = "names"
    for column in totals:
        column.role = "total"
    if is_match:
        _mark_opponents(names, totals)


def _by_heading(columns: list[PastColumn]) -> list[PastColumn]:
    """With the opponents' last, if headings tell: East and West, “their”, or marks such as A1, B1, A2, B2."""
    theirs = [bool(column.words & _OPPONENTS) for column in columns]
    if 2 * sum(theirs) == len(columns):
        return sorted(columns, key=lambda column: bool(column.words & _OPPONENTS))
    headings = [searchable(column.heading) for column in columns]
    if len(set(headings)) == len(columns) and len({_MARKS.sub("", heading) for heading in headings}) == 1:
        return sorted(columns, key=lambda column: searchable(column.heading))
    return columns


def _mark_opponents(names: list[PastColumn], totals: list[PastColumn]) -> None:
    """Totals stand in the order of their sides, unless both kinds of heading say which is whose."""
    sorted_names = _by_heading(names)
    for column in sorted_names[len(names) // 2 :]:
        column.role = "opponents"
    if len(totals) != 2:
        return
    sorted_totals = _by_heading(totals)
    if sorted_names is not names and sorted_totals is not totals:
        sorted_totals[1].role = "against"
    else:
        totals[1 if names[0].role == "names" else 0].role = "against"


def fault_in(roles: Sequence[str]) -> str:
    """Why no results can be read by these roles, or nothing."""
    count = {role: roles.count(role) for role in ROLES}
    if not count["night"] and count["date"] != 1:
        return str(_("One column must hold the dates, with their years. Say which."))
    if count["names"] not in (1, 2) or count["opponents"] > 2:
        return str(_("One or two columns must name each player or pair. Say which."))
    if not count["night"] and count["total"] != 1:
        return str(_("One column must hold each player's or pair's total. Say which."))
    if count["against"] != bool(count["opponents"]) or (count["night"] and count["opponents"]):
        return str(_("A match needs a date, both sides' names, and a column for each side's total."))
    return ""
