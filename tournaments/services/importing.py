"""Bringing a roster into a tournament."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Refusal
from tournaments.models import Tournament
from tournaments.roster import Roster, RowError, limits, read_roster
from tournaments.services.entering import add_entries, names_taken
from tournaments.services.players import Directory


def preview(tournament: Tournament, source: Any) -> Roster:
    """`source` is pasted text or an uploaded file. Rows that this tournament would refuse become errors."""
    data = source if isinstance(source, str) else source.read(limits.FILE_BYTES + 1)
    roster = read_roster(data, tournament.players_per_entry)
    directory = Directory(tournament)
    taken = names_taken(tournament)
    found = roster.entries
    roster.entries = []
    for entry in found:
        try:
            if entry.name.casefold() in taken:
                raise Refusal(_("There is already an entry called “%(name)s”.") % {"name": entry.name})
            directory.players(entry.players)
            roster.entries.append(entry)
        except Refusal as refusal:
            roster.errors.append(RowError(entry.row, refusal.message))
    roster.errors.sort(key=lambda error: error.row)
    return roster


def enter(user: Viewer, tournament: Tournament, roster: Roster) -> None:
    """Enters a whole roster, or none of it if any row is bad."""
    if roster.errors:
        message = _("Row %(row)d: %(message)s Nothing was entered.") % asdict(roster.errors[0])
        raise Refusal(message, code="bad_rows", rows=[asdict(error) for error in roster.errors])
    add_entries(user, tournament, [(entry.team, entry.players) for entry in roster.entries])
