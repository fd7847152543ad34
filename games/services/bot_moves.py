"""How workers play built-in bots at live tables."""

import contextlib
import logging

from django.utils.translation import gettext_noop

from core.jobs import Run
from core.refusals import OUTAGES, NotFound
from engine.match import ABANDONED
from games.services.tables import stop_table
from games.tables import store
from games.tables.croupier import Croupier
from games.tables.machine.state import TableState
from games.tables.machine.timing import DueFor, next_due
from games.tables.timers import ASK_AGAIN_AFTER

# Three bots' turns, with room to spare. Then a table with no pace waits for the others' messages.
MOVES_IN_A_ROW = 8
TRIES = 3
# How long a table at which no bot can move, as in a pause, stays out of the queue.
REST_SECONDS = 2

logger = logging.getLogger(__name__)


def play_move(table_id: int, revision: int) -> None:
    """Plays the move that was due at that revision. Whoever has made a later one has arranged what comes next."""
    for _attempt in range(TRIES):
        try:
            table = store.last_seen(table_id)
            if table is None or table.revision != revision:
                table = store.load(table_id)
            if table.revision == revision or _bot_is_overdue(table):
                with contextlib.closing(Croupier(table_id)) as croupier:
                    croupier.play_from(table, MOVES_IN_A_ROW)
            return
        except (*OUTAGES, NotFound):
            return  # it falls due again, if it is still there
        except Exception:
            logger.exception("A bot could not move at table %s", table_id)
    abandon(table_id)


def _bot_is_overdue(table: TableState) -> bool:
    """Spectators who come and go may make revisions faster than a busy queue delivers their messages."""
    due = next_due(table)
    return due is not None and due.what != DueFor.TICK and due.at + ASK_AGAIN_AFTER <= table.now


def play_match(run: Run) -> None:
    """Plays a table of bots with no pace to its end, and gives way when others wait or it is paused."""
    with contextlib.suppress(NotFound), contextlib.closing(Croupier(run.payload["table"])) as croupier:
        while (wait := croupier.play_due()) is not None:
            if wait:
                run.give_way(rest=REST_SECONDS)
            run.pulse()
            if run.turn_is_over() and run.others_wait():
                run.give_way()


def abandon(table_id: int) -> None:
    """Ends a table whose bots cannot be played, so that its event can go on."""
    with contextlib.suppress(NotFound):
        stop_table(table_id, ABANDONED, gettext_noop("The site could not play a bot's move."))
