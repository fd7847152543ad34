"""Lists as people type them, in an email or a chat: numbered, headed, ruled off, totalled, or a pair to a line."""

import re

from core.text import searchable
from tournaments.roster.contents import (
    BETWEEN_PARTNERS,
    LOOSELY_BETWEEN_PARTNERS,
    SAMPLE_ROWS,
    Holds,
    cell_holds,
)
from tournaments.roster.headings import LONGEST_HEADING, heading_of
from tournaments.roster.rows import SheetRow

LONGEST_SECTION = 30
RULE = re.compile(r"[-=_*`~:|]{3,}|```\w+")
TOTAL = re.compile(r"(?:totals?|totaux|gesamt|summe|suma):?[ \d.,]*(?:pairs|teams|players)?", re.IGNORECASE)
MARKER = re.compile(r"\s*(?:\d{1,3}[.)]|[-*•–])\s+")
# "Owls: Ann & Bo", "Owls - Ann & Bo" or "Owls (Ann & Bo)".
TEAM_FIRST = re.compile(r"(.{1,200}?)(?:(?::| [-–—]) (.+)| \(([^()]+)\))")
# "Members:", "# Members", "-- Members --", "**Members**" or "[Members]".
MARKED_HEADING = re.compile(r".*:|#+ .*|// .*|([-=*_~])\1*.*[-=*_~]|\[.*\]")
SECTION = re.compile(
    r"(?:new |late |other |non.?)?(?:guests|visitors|reserves|substitutes|subs|juniors|seniors|beginners|members"
    r"|entries|confirmed|waiting list|waitlist|invitados|suplentes|reservas|lista de espera|invites|remplacants"
    r"|liste d.attente|gaste|ersatz|warteliste|(?:group|section|division|pool|grupo|groupe|poule|gruppe) \w{1,2})"
)
TITLE_WORD = re.compile(
    r"\b(?:night|evening|list|cup|league|mixer|sign.?ups?|entries|roster|push|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|lista|inscritos|liste|soiree|inscrits|\w*abend|\w+liste)\b"
)


def is_rule(row: SheetRow) -> bool:
    """Whether a row is only a line drawn with dashes or the like."""
    return bool(row.filled) and all(map(RULE.fullmatch, row.filled))


def is_total(row: SheetRow) -> bool:
    """Whether a row only adds up the others."""
    return bool(TOTAL.fullmatch(" ".join(row.filled)))


def is_marked_heading(text: str) -> bool:
    """Whether a line is typed as a heading, whatever its words."""
    return len(text) <= LONGEST_HEADING and bool(MARKED_HEADING.fullmatch(text))


def is_heading(text: str) -> bool:
    """Whether a line that stands alone, anywhere in a list, heads a part of it."""
    if len(text) > LONGEST_SECTION:
        return is_marked_heading(text)
    heading = heading_of(text)
    is_known = heading.has_role and not heading.seat
    # “Members & guests” is not a pair.
    is_section = all(map(SECTION.fullmatch, BETWEEN_PARTNERS.split(searchable(text))))
    return is_known or is_marked_heading(text) or is_section


def could_be_title(text: str) -> bool:
    """Whether a line above the first entry reads more like a title than like a name."""
    text = text[:LONGEST_HEADING]
    if is_heading(text):
        return True
    if cell_holds(text) == Holds.PAIRS:
        return False
    is_wordy = len(text.split()) > 4 or any(map(str.isdigit, MARKER.sub("", text)))
    return is_wordy or bool(heading_of(text).kind or TITLE_WORD.search(searchable(text)))


def team_and_players(line: str, pairs: bool) -> tuple[str, str]:
    """The team, if any, and the players, in a line of a list that has no columns."""
    marker = MARKER.match(line)
    if marker:
        line = line[marker.end() :]
    named = TEAM_FIRST.fullmatch(line) if pairs else None
    both = (named[2] or named[3]) if named else ""
    if named and (BETWEEN_PARTNERS.search(both) or LOOSELY_BETWEEN_PARTNERS.search(both)):
        return named[1], both
    return "", line


def is_split_only_in_titles(rows: list[SheetRow]) -> bool:
    """Whether these are lines of pairs, where a separator was found only in such as “Hello, here is the list:”."""
    pairs = [
        row.number
        for row in rows[:SAMPLE_ROWS]
        if len(row.cells) == 1 and cell_holds(row.text(0)) == Holds.PAIRS
    ]
    split = {row.number: ", ".join(row.texts) for row in rows if len(row.cells) > 1}
    return bool(pairs) and all(
        is_marked_heading(line) or (number < pairs[0] and could_be_title(line))
        for number, line in split.items()
    )
