"""How a person changes an event: the change commits alone, and then the event goes on from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from accounts.services.access import require_director
from accounts.viewers import Viewer
from core.refusals import OUTAGES
from tournaments.models import Tournament
from tournaments.services import locking, progress
from tournaments.services.locking import Prepared


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Locks an event for a change. The caller finds it advanced both before and after."""
    progress.advance(tournament_id)
    with locking.holding(tournament_id) as tournament:
        yield tournament
    _go_on(tournament)


@contextmanager
def directing(user: Viewer, tournament: Tournament) -> Iterator[Tournament]:
    """As `changing`, for a director alone."""
    require_director(user, tournament.club)
    with changing(tournament.pk) as locked:
        yield locked


@contextmanager
def directing_after(
    user: Viewer, tournament: Tournament, prepare: Callable[[Tournament], Prepared]
) -> Iterator[tuple[Tournament, Prepared]]:
    """As `directing`, for a change that needs slow work first. That is done without the lock."""
    require_director(user, tournament.club)
    progress.advance(tournament.pk)
    with locking.holding_after(tournament.pk, prepare) as (locked, prepared):
        yield locked, prepared
        locking.save(locked)
    _go_on(locked)


def _go_on(tournament: Tournament) -> None:
    if not tournament.advance_due:
        return
    # The change is safe, and a job is queued to do this too.
    with suppress(*OUTAGES):
        progress.advance(tournament.pk)
        progress.open_some_tables(tournament)
