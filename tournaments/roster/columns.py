"""Finds the header row, and which of its columns hold the team and the players."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.roster.rows import Row, Unreadable

TITLE_ROWS = 30
LONGEST_HEADING = 60

# Each word that a heading may use, and what it means. A heading with any other word is not ours.
VOCABULARY = {
    "team": "team teams teamname pair pairs partnership couple entry mannschaft paar equipe equipo pareja "
    "squadra coppia dupla lag команда",
    "player": "player players member members participant participants person entrant captain spieler spielerin "
    "joueur joueurs jugador jugadores giocatore jogador speler spelare игрок p",
    "partner": "partner partners teammate partenaire companero",
    "given": "firstname forename given vorname prenom",
    "family": "lastname surname family nachname apellido",
    "1": "1 01 1st one first a i",
    "2": "2 02 2nd two second b ii",
    "3": "3 03 3rd three third c iii",
    "name": "name names fullname nom nombre nome naam namn",
    "": "full your of the s de du del optional required",
}
MEANING = {word: meaning for meaning, words in VOCABULARY.items() for word in words.split()}


@dataclass
class Header:
    """A row of headings, and the columns that have each role."""

    position: int  # among the rows that are not blank
    row: Row
    roles: dict[str, list[int]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """How many of its columns were understood."""
        return sum(map(len, self.roles.values()))


@dataclass(frozen=True)
class Layout:
    """Which columns hold the team and each player."""

    team: int | None
    players: list[list[int]]  # a player's name may be spread over two columns


def find_header(rows: list[Row]) -> Header | None:
    """The first row that names the most columns: a title such as “Players” names only one."""
    best = None
    for position, row in enumerate(rows[:TITLE_ROWS]):
        header = Header(position, row)
        for column, cell in enumerate(row.cells):
            if isinstance(cell, str) and (role := role_of(cell)):
                header.roles.setdefault(role, []).append(column)
        if header.size > (best.size if best else 0):
            best = header
        # What follows a full header is data, even where a team is called “Team A”.
        if header.size > 1 and set(header.roles) != {"team"}:
            break
    return best


def role_of(heading: str) -> str | None:
    """“team”, “name”, or “player”, “1”, “2”, “3”, perhaps followed by “ given” or “ family”."""
    if len(heading) > LONGEST_HEADING:
        return None
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", heading.casefold()) if not unicodedata.combining(c)
    )
    plain = re.sub(r"\b(first|last)[\W_]*name", r"\1name", re.sub(r"[\W_]+", " ", plain))
    words = re.findall(r"\d+(?:st|nd|rd)?|[^\W\d]+", plain)
    if any(word not in MEANING for word in words):
        return None
    meanings = {MEANING[word] for word in words}
    numbers = meanings & {"1", "2", "3"}
    part = "".join(f" {part}" for part in sorted(meanings & {"given", "family"}))
    if len(numbers) > 1 or part == " family given":
        return None
    if "team" in meanings and not meanings & {"player", "partner"}:
        return None if numbers or part or "#" in heading else "team"
    if numbers:
        return numbers.pop() + part if part or meanings & {"player", "partner", "name"} else None
    if "partner" in meanings:
        return "2" + part
    if part or ("player" in meanings and words != ["p"]):
        return None if "#" in heading else "player" + part
    return "name" if "name" in meanings else None


def layout_of(header: Header) -> Layout:
    """The layout that a header describes. Refuses one that can be read in two ways."""
    roles = dict(header.roles)
    if len(roles.get("player", [])) == 2 and not roles.keys() & {"1", "2"}:
        roles["1"], roles["2"] = ([column] for column in roles.pop("player"))
    if len(roles.get("team", [])) > 1:  # “Pair” is a number where “Team name” stands beside it
        named = [c for c in roles["team"] if "name" in str(header.row.cells[c]).casefold()]
        roles["team"] = named if len(named) == 1 else roles["team"]

    def column(role: str) -> list[int]:
        found = roles.get(role, [])
        if len(found) > 1:
            raise Unreadable(
                _("Row %(row)d: the columns %(columns)s mean the same. Rename or remove all but one.")
                % {
                    "row": header.row.number,
                    "columns": ", ".join(f"{c + 1} (“{header.row.cells[c]}”)" for c in found),
                }
            )
        return found

    def person(role: str) -> list[int]:
        return column(role) or column(f"{role} given") + column(f"{role} family")

    team = column("team")
    first = person("1") or person("player")
    if not first or first == column("player family"):  # “Name” beside “Partner”, or beside “Surname”
        first = column("name") + first
    elif not team:
        team = column("name")
    players = [columns for columns in (first, person("2"), person("3")) if columns]
    if players and not first:
        raise Unreadable(
            _("Row %(row)d names a column for the second player, but none for the first. Head it “Player 1”.")
            % {"row": header.row.number}
        )
    if not players:
        raise Unreadable(
            _("Row %(row)d names no column of players. Head the columns “Team”, “Player 1” and “Player 2”.")
            % {"row": header.row.number}
        )
    return Layout(team[0] if team else None, players)
