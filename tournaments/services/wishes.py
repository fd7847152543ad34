"""A director's wishes for one entry's seating: a fixed table, and a label that keeps it apart from others."""

from typing import Any

from accounts.viewers import Viewer
from core.text import tidy
from tournaments.models import Entry, Pairing, Tournament
from tournaments.services import audit, drawing, seating
from tournaments.services.access import find_entry
from tournaments.services.change import directing
from tournaments.services.snapshot import Snapshot

# Each wish's field on an entry, and what the log calls a change to it.
WISHES = {"table_number": "table_fixed", "apart": "kept_apart"}


def set_wishes(user: Viewer, tournament: Tournament, entry_id: int, **wanted: Any) -> Entry:
    """Changes any of `WISHES`, from the next draw on. A match that has been called to its table stays there."""
    if "apart" in wanted:
        wanted["apart"] = tidy(wanted["apart"] or "")
    with directing(user, tournament) as locked:
        entry = find_entry(locked, entry_id)
        changed = [name for name, value in wanted.items() if value != getattr(entry, name)]
        for name in changed:
            before = str(getattr(entry, name) or "—")
            audit.note(
                locked, user, WISHES[name], entry=entry.name, before=before, after=str(wanted[name] or "—")
            )
            setattr(entry, name, wanted[name])
        if changed:
            entry.save()
            drawing.drop_draft(locked)
        if "table_number" in changed:
            _move_fixtures(Snapshot(locked), entry)
    return entry


def _move_fixtures(snapshot: Snapshot, entry: Entry) -> None:
    """Fixtures have no next draw, so those that are still to be played move at once."""
    leagues = [stage for stage in snapshot.current_stages if stage.format_class.any_order]
    to_play = Pairing.objects.filter(stage__in=leagues, status=Pairing.Status.READY)
    own = to_play.filter(pk__in=entry.appearances.values("pairing"))
    fixtures = list(own.select_related("stage").prefetch_related("members"))
    tables = seating.table_numbers(snapshot, seating.tables_in_use(snapshot))
    for fixture in fixtures:
        seating.seat(snapshot, fixture, tables)
    Pairing.objects.bulk_update(fixtures, ["table_number", "flags"])
