"""Finds the row that heads the columns, or the two rows that do."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise

from django.utils.translation import gettext as _

from tournaments.roster.contents import Holds, cell_holds, column_holds, full_name_share, values_of
from tournaments.roster.headings import LONGEST_HEADING, Heading, heading_of
from tournaments.roster.rows import SheetRow, Unreadable, quoted
from tournaments.roster.typed import could_be_title

TITLE_ROWS = 30
TITLE_CELLS = 600  # in the header and all the rows above it
FIRST_CELLS = 150  # enough to tell sheets and separators apart
# “Gracz 1”, in a language that has no words here.
NUMBERED = re.compile(r"(\D{2,}?)[ ._#-]*([12]|(?<= )(?:II?|[AB]|[Oo]ne|[Tt]wo))")
FIRST = ("1", "I", "A", "ONE")


@dataclass(frozen=True)
class Header:
    """The rows that head the columns, and each column's heading."""

    rows: list[SheetRow]
    texts: list[str]
    headings: list[Heading]


def most_headings(rows: list[SheetRow]) -> int:
    """The most columns of teams or players that any of the first rows names."""
    cells = ((row.number, text) for row in rows[:TITLE_ROWS] for text in row.filled)
    counts = Counter(number for number, text in islice(cells, FIRST_CELLS) if heading_of(text).has_role)
    return max(counts.values(), default=0)


def find_header(rows: list[SheetRow], chosen: int | None) -> Header | None:
    """The header in the chosen row, or else wherever it is. Refuses a first row that may be a header or an entry."""
    if chosen == 0:
        return None
    if chosen:
        position = next((place for place, row in enumerate(rows) if row.number == chosen), None)
        if position is None:
            message = _("Row %(row)d cannot be the header: it is empty.")
            raise Unreadable(message % {"row": chosen}, "header_row")
        return _header_at(rows, position)
    cells = accumulate(len(row.filled) for row in rows[:TITLE_ROWS])
    for position, row in enumerate(rows[: sum(count <= TITLE_CELLS for count in cells)]):
        roles = [heading.kind for heading in map(heading_of, row.filled) if heading.has_role]
        # What follows a full header is data, even where a team is called “Team A”.
        if len(roles) > 1 and set(roles) != {"team"}:
            is_lower_row = position > 0 and _spans(rows[position - 1], row)
            return _header_at(rows, position - is_lower_row)
    position = _faint_header(rows)
    return None if position is None else _header_at(rows, position)


def _faint_header(rows: list[SheetRow]) -> int | None:
    """A header with one known heading or none. It can only be at the top, below any titles."""
    width = max((len(row.filled) for row in rows[: 2 * TITLE_ROWS]), default=0)
    if width == 1:
        return _list_header(rows)
    for position, row in enumerate(rows[:TITLE_ROWS]):
        below = rows[position + 1 : position + 2 * TITLE_ROWS]
        is_narrow = 2 * len(row.filled) <= width or (
            len(row.filled) < width and could_be_title(row.filled[0])
        )
        if len(row.filled) == 1:
            continue
        if _heads(row, below, is_narrow):
            if _may_be_a_team(row, below):
                raise _doubtful(row)
            return position
        if not is_narrow:
            _refuse_doubtful(row, below)
            break
    return None


def _list_header(rows: list[SheetRow]) -> int | None:
    """In one column, “Name” is a header below titles, but “Members:” below entries is only a heading."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        text = "".join(row.filled)
        heading = heading_of(text)
        if heading.has_role and heading.names_people and not heading.seat:
            above = ["".join(one.filled) for one in rows[:position]]
            is_label = "players" not in heading.meanings and not text.endswith(":")
            no_pairs = Holds.PAIRS not in map(cell_holds, above)
            return position if all(map(could_be_title, above)) or (is_label and no_pairs) else None
    return None


def _heads(row: SheetRow, below: list[SheetRow], is_narrow: bool) -> bool:
    filled = {column: text for column, text in enumerate(row.texts) if text}
    if not all(cell_holds(text) not in (Holds.NUMBERS, Holds.ADDRESSES) for text in filled.values()):
        return False
    headings = [heading_of(text) for text in filled.values()]
    known = [heading for heading in headings if heading.is_exact and heading.kind]
    roles = [heading for heading in known if heading.has_role]
    has_both_players = {1, 2} <= {one.seat for one in headings if one.names_people}
    if has_both_players or _twins(row, below) or (roles and len(known) > 1):
        return True
    if is_narrow:
        return False
    # “Players, Ed, Flo” is a team and its two players.
    if any(not {"players", "partners", "couple", "duo"} & (one.meanings | one.words) for one in roles):
        return True
    if len(known) > 1 or any(
        len(text) > 3 and text.endswith("?") and one.kind
        for text, one in zip(filled.values(), headings, strict=True)
    ):
        return True
    # A word above a column of numbers, addresses or answers.
    return any(
        cell_holds(text).is_names and _is_plainly_not_names(below, column, bool(known))
        for column, text in filled.items()
    )


def _may_be_a_team(row: SheetRow, below: list[SheetRow]) -> bool:
    """Whether it is like “Pair, Ida Marsh, Joe Page”: one heading, and two names like those below."""
    if len(row.cells) != 3 or not column_holds(below, 0).is_names:
        return False
    words = [word for text in row.texts[1:] for word in text.split()]
    are_proper = all(word.istitle() for word in words) and len(set(words)) == len(words)
    return are_proper and all(
        " " in row.text(column)
        and not heading_of(row.text(column)).meanings
        and full_name_share(below, column)
        for column in (1, 2)
    )


def _is_plainly_not_names(rows: list[SheetRow], column: int, is_likely: bool) -> bool:
    kinds = [cell_holds(value) for value in values_of(rows, column)]
    enough = len(kinds) >= (1 if is_likely else 2)
    return (
        enough
        and all(not kind.is_names and kind != Holds.NOTHING for kind in kinds)
        and not column_holds(rows, column).is_names
    )


def _twins(row: SheetRow, below: list[SheetRow]) -> dict[int, int]:
    """The seats of two columns of names that are headed by one word, with 1 and 2."""
    by_word: dict[str, dict[int, int]] = {}
    for column, text in enumerate(row.texts):
        numbered = NUMBERED.fullmatch(text) if len(text) <= LONGEST_HEADING else None
        if numbered and not heading_of(numbered[1]).kind:
            by_word.setdefault(numbered[1].casefold(), {})[column] = 1 if numbered[2].upper() in FIRST else 2
    for seats in by_word.values():
        values = [value for column in seats for value in values_of(below, column)]
        are_names = all(column_holds(below, column).is_names for column in seats)
        are_numbered_too = any(one[-1].isdigit() or NUMBERED.fullmatch(one) for one in values)
        if sorted(seats.values()) == [1, 2] and are_names and not are_numbered_too:
            return seats
    return {}


def _refuse_doubtful(row: SheetRow, below: list[SheetRow]) -> None:
    """Single words, or phrases, above columns of full names are likelier to be unknown headings than players."""
    full_names = [
        column
        for column in range(len(row.cells))
        if len(values_of(below, column)) > 1
        and column_holds(below, column).is_names
        and all(" " in value for value in values_of(below, column))
    ]
    if (
        full_names
        and all(_is_unlike(row.text(column), values_of(below, column)) for column in full_names)
        and len(full_names) >= min(2, len(row.filled) - 1)
    ):
        raise _doubtful(row)


def _is_unlike(text: str, full_names: list[str]) -> bool:
    """Whether a cell is one word, or ends in a word that has no capital as the surnames below it do."""
    if text.isalnum() or not text:
        return bool(text)
    return text.split()[-1].islower() and not any(name.split()[-1].islower() for name in full_names)


def _doubtful(row: SheetRow) -> Unreadable:
    message = _(
        "Row %(row)d (“%(text)s”) could be a header or an entry. Say which row is the header, if any."
    )
    return Unreadable(message % {"row": row.number, "text": quoted(", ".join(row.filled))}, "header_row")


def _spans(upper: SheetRow, lower: SheetRow) -> bool:
    """Whether `lower` divides the headings of `upper`, as “First name” and “Surname” do “Player 1”."""
    headings = [heading_of(text) for text in lower.filled]
    understood = [one for one in headings if one.is_exact and (one.kind or one.seat)]
    if 2 * len(understood) <= len(headings) or upper.texts == lower.texts:
        return False
    above = [heading_of(text) for text in upper.filled]
    # “Team” above a gap belongs to the header, whatever the players are called beside it.
    fills_a_gap = any(
        heading_of(text).has_role and not lower.text(column) for column, text in enumerate(upper.texts)
    )
    if not fills_a_gap and not any(one.has_role and one.names_people for one in above):
        return False
    if len(above) == 1 and upper.text(0):  # a title
        return False
    has_gaps = any(text and not upper.text(column) for column, text in enumerate(lower.texts))
    divides = any(one.part or one.kind in ("name", "other") for one in understood)
    return divides or (has_gaps and len(understood) == len(headings))


def _header_at(rows: list[SheetRow], position: int) -> Header:
    row = rows[position]
    below = rows[position + 1 : position + 2 * TITLE_ROWS]
    if below and _spans(row, below[0]):
        texts = _joined(row, below[0])
        return Header([row, below[0]], texts, [heading_of(text) for text in texts])
    headings = [heading_of(text) for text in row.texts]
    if not any(one.has_role and one.names_people for one in headings):
        for column, seat in _twins(row, below).items():
            headings[column] = replace(headings[column], kind="player", seat=seat)
    # “Players”, merged over two columns, is written in the first.
    for column, (left, text) in enumerate(pairwise(row.texts), 1):
        is_merged = not text and heading_of(left).has_role and "players" in heading_of(left).meanings
        if is_merged and column_holds(below, column) == column_holds(below, column - 1) == Holds.NAMES:
            headings[column] = heading_of(left)
    return Header([row], row.texts, headings)


def _joined(upper: SheetRow, lower: SheetRow) -> list[str]:
    """A merged cell keeps its text in its first column, and reaches over the empty ones after it."""
    texts = []
    reaching = ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        own = lower.text(column)
        reaching = upper.text(column) or (reaching if own else "")
        stands_alone = heading_of(own).kind == "team" or (own and not heading_of(reaching).kind)
        texts.append(own if stands_alone else f"{reaching} {own}".strip())
    return texts
