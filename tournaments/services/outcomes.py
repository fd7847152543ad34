"""Writing an outcome on a pairing, or wiping it. The caller holds the tournament's lock."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from core.jobs import enqueue
from engine.match import ABANDONED
from games.services.tables import stop_table
from games.tables import store
from games.tables.machine.directing import Award
from games.tables.machine.state import Cause
from tournaments.formats.state import NEITHER, Flag, forfeit_outcome, winner_without
from tournaments.models import Pairing
from tournaments.services import sides

CLOSE_TABLES = "close_event_tables"
# More than these are closed by jobs, this many to each, so that the lock is never held for long.
TABLES_CLOSED_AT_ONCE = 8


def save(pairing: Pairing) -> None:
    """Stores a change as a new version."""
    pairing.version += 1
    pairing.save()


def stop(table_id: int) -> None:
    """Ends play at a table whose match no longer counts."""
    stop_table(table_id, ABANDONED, detail=gettext_noop("The event has settled this match another way."))


def close_table(pairing: Pairing) -> None:
    """Whatever the table goes on to score no longer counts."""
    pairing.origin = ""
    pairing.no_show_at = None
    if pairing.table_id:
        stop(pairing.table_id)


def close_tables(pairings: QuerySet[Pairing]) -> None:
    """As `close_table`, for any number of pairings, and stored."""
    in_play = pairings.filter(status__in=Pairing.OPEN, table__isnull=False)
    tables = list(in_play.values_list("table", flat=True))
    pairings.update(origin="", no_show_at=None)
    for table_id in tables[:TABLES_CLOSED_AT_ONCE]:
        stop(table_id)
    for start in range(TABLES_CLOSED_AT_ONCE, len(tables), TABLES_CLOSED_AT_ONCE):
        enqueue(CLOSE_TABLES, tables[start], {"tables": tables[start : start + TABLES_CLOSED_AT_ONCE]})


def set_series_aside(pairing: Pairing) -> None:
    """Drops the score of its series, and the matches that were played in it."""
    if pairing.tournament.venue_rules.takes_bots:
        pairing.series = None
        pairing.series_matches.update(pairing=None)


def wipe(pairing: Pairing) -> None:
    """Takes away its table, card and result."""
    close_table(pairing)
    set_series_aside(pairing)
    for name in (
        "table",
        "match",
        "entered_by",
        "totals",
        "winner",
        "advancing",
        "finished_at",
        "reported_by",
    ):
        setattr(pairing, name, None)
    pairing.outcome = ""
    pairing.dispute = ""
    pairing.reported_from = ""
    pairing.card = []
    pairing.totals_only = False
    pairing.flags = [flag for flag in pairing.flags if flag != Flag.KEPT]
    sides.mark_absent(pairing, ())


def send_on(pairing: Pairing, winner: int | None) -> None:
    """Says which side goes on in a bracket, unless a correction kept the bracket as it stood."""
    if pairing.slot and Flag.KEPT not in pairing.flags:
        pairing.advancing = NEITHER if winner is None else winner


def conclude(pairing: Pairing, outcome: str, winner: int | None) -> None:
    """Makes this its result."""
    pairing.status = Pairing.Status.BYE if outcome == Pairing.Outcome.BYE else Pairing.Status.FINISHED
    pairing.outcome = outcome
    pairing.winner = winner
    pairing.no_show_at = None
    pairing.finished_at = pairing.finished_at or timezone.now()
    send_on(pairing, winner)


def forfeit(pairing: Pairing, absent: Collection[int]) -> None:
    """Decides it against the side, or both sides, of these entries. A table in play says who has won."""
    winner = winner_without(pairing.sides, absent)
    if pairing.table_id and winner is not None:
        at_fault = next(member.seat for member in pairing.seated if member.entry_id in absent)
        store.run(pairing.table_id, Award(winner, Cause.FORFEIT, number=at_fault))
    close_table(pairing)
    sides.mark_absent(pairing, absent)
    pairing.card = []
    pairing.totals_only = False
    pairing.totals = None
    pairing.series = None
    pairing.match = None
    conclude(pairing, forfeit_outcome(winner), winner)
