"""Bringing a roster into a tournament."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Refusal
from tournaments.models import Person, Tournament
from tournaments.roster import Choices, Roster, RosterEntry, Unreadable, read_roster
from tournaments.services.entering import add_entries, names_taken
from tournaments.services.players import Directory, Slip, Who

# The answers to a question, besides a person's id.
SOMEONE_NEW = "new"
LEAVE_OUT = "skip"


@dataclass(frozen=True)
class Question:
    """A name in a roster that looks like a slip."""

    entry: RosterEntry
    slip: Slip

    @property
    def key(self) -> str:
        """What its answer is sent under."""
        return f"who-{self.entry.row}-{self.slip.position}"

    @property
    def options(self) -> dict[str, str]:
        """Each answer that it takes, and its words."""
        name = self.entry.players[self.slip.position]
        return {
            **{str(one.pk): _("It is %(name)s") % {"name": one.label} for one in self.slip.people},
            SOMEONE_NEW: _("This %(name)s is someone new") % {"name": name},
            LEAVE_OUT: _("Leave this entry out"),
        }


@dataclass
class Preview:
    """What importing a list into one event would do, as far as the list could be read."""

    roster: Roster = field(default_factory=Roster)
    questions: list[Question] = field(default_factory=list)
    refusal: Unreadable | None = None


def preview(tournament: Tournament, source: bytes | str, choices: Choices) -> Preview:
    """`source` is pasted text or a file's content. Rows that this tournament would refuse become errors."""
    found = Preview()
    roster = found.roster
    try:
        read_roster(source, tournament.players_per_entry, choices, into=roster, keeps_namesakes=True)
    except Unreadable as refusal:
        found.refusal = refusal
        return found
    directory = Directory(tournament)
    taken = names_taken(tournament)
    entered_before = Directory(tournament)
    row_of: dict[str, int] = {}
    entries = roster.entries
    roster.entries = []
    for entry in entries:
        try:
            are_namesakes = not entry.team and all(map(directory.has_free, entry.players))
            if entry.name.casefold() in taken and not are_namesakes:
                raise Refusal(_("There is already an entry called “%(name)s”.") % {"name": entry.name})
            if entry.name.casefold() in row_of and not are_namesakes:
                details = {"name": entry.name, "row": row_of[entry.name.casefold()]}
                raise Refusal(_("“%(name)s” is already in row %(row)d.") % details)
            directory.players(entry.players)
        except Refusal as refusal:
            roster.refuse(entry, refusal.message)
            continue
        roster.entries.append(entry)
        row_of.setdefault(entry.name.casefold(), entry.row)
        for slip in directory.slips:
            if slip.code == "shared_name":
                # An earlier row has taken one of them only until its own question is answered.
                slip.people = entered_before.free_called(entry.players[slip.position])
            found.questions.append(Question(entry, slip))
    roster.errors.sort(key=lambda error: error.row)
    return found


def enter_all(user: Viewer, tournament: Tournament, found: Preview) -> int:
    """Enters a whole roster, or none of it if any row is bad."""
    errors = [asdict(error) for error in found.roster.errors]
    if errors:
        message = _("Row %(row)d: %(message)s Nothing was entered.") % errors[0]
        raise Refusal(message, code="bad_rows", rows=errors)
    return enter(user, tournament, found, {})


def enter(user: Viewer, tournament: Tournament, found: Preview, answers: Mapping[str, str]) -> int:
    """Enters the good rows, and says how many. A question with no answer leaves its name as it was typed."""
    players: dict[int, list[Who]] = {entry.row: list(entry.players) for entry in found.roster.entries}
    left_out = set()
    for question in found.questions:
        row = question.entry.row
        place = question.slip.position
        answer = answers.get(question.key)
        people = {str(person.pk): person for person in question.slip.people}
        if answer == LEAVE_OUT:
            left_out.add(row)
        elif answer == SOMEONE_NEW:
            players[row][place] = Person(club_id=tournament.club_id, name=question.entry.players[place])
        elif answer in people:
            players[row][place] = people[answer]
    wanted = [(entry.team, players[entry.row]) for entry in found.roster.entries if entry.row not in left_out]
    return len(add_entries(user, tournament, wanted))
