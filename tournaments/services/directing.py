"""What a director does at an event's online tables. Each act commits with its line of the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.services.access import may_see, require_director
from accounts.viewers import Viewer
from core.ratelimit import spend
from core.refusals import Conflict, Refusal
from core.text import clean_name, visible
from games.models import Seat, Table
from games.players import find_bot, names_a_bot
from games.services import seen_decks
from games.tables import store
from games.tables.machine.directing import AddTime, Award, Pause, Substitute, Tell, Unpause
from games.tables.machine.seating import bot_name
from games.tables.machine.state import Cause, StandIn, TableState
from games.tables.machine.step import Command
from tournaments import limits
from tournaments.models import Pairing, Tournament
from tournaments.services import audit, locking, outcomes, progress
from tournaments.services.access import reread
from tournaments.services.change import directing
from tournaments.services.players import account_called

# The lock is let go after this many tables, so that a large event keeps nobody else waiting.
TABLES_A_LOCK = 8


def at_tables(tournament_id: int) -> QuerySet[Pairing]:
    """An event's matches whose online tables are waiting or in play."""
    pairings = Pairing.objects.filter(tournament=tournament_id, status__in=Pairing.OPEN)
    return pairings.filter(table__status__in=Table.UNFINISHED)


def set_paused(user: Viewer, pairing: Pairing, paused: bool) -> None:
    """Pauses one table, or lets it go on. Asking again changes nothing."""
    with _at_table(user, pairing) as (pairing, table):
        if _set_paused(pairing, table, paused):
            audit.note_on(pairing, user, "table_paused" if paused else "table_unpaused")


def set_all_paused(user: Viewer, tournament: Tournament, paused: bool) -> None:
    """Pauses every table, and those yet to open, or lets them all go on."""
    with _at_all_tables(user, tournament) as locked:
        unlike = at_tables(locked.pk).filter(table__paused_at__isnull=paused)
        if locked.tables_paused != paused or unlike.exists():
            audit.note(locked, user, "tables_paused" if paused else "tables_unpaused")
        locked.tables_paused = paused
    # Each batch reads the event's word again, so of two directors the later has their way everywhere.
    _visit_tables(
        tournament, lambda pairing, table: _set_paused(pairing, table, pairing.tournament.tables_paused)
    )


def add_time(user: Viewer, pairing: Pairing, seconds: int, seat: int | None = None) -> None:
    """Adds to one seat's clock or to all four. Before play, it lengthens the wait for a no-show."""
    with _at_table(user, pairing) as (pairing, table):
        _add_time(pairing, table, seconds, seat)
        if seat is None or table.status == Table.Status.WAITING:
            audit.note_on(pairing, user, "table_time", seconds=seconds)
        else:
            audit.note_on(pairing, user, "seat_time", seconds=seconds, **_holder_of(table, seat))


def add_time_to_all(user: Viewer, tournament: Tournament, seconds: int) -> None:
    """As `add_time`, at every table that has a clock or a wait."""

    def add(pairing: Pairing, table: TableState) -> None:
        if _is_timed(table):
            _add_time(pairing, table, seconds)

    with _at_all_tables(user, tournament) as locked:
        tables = at_tables(locked.pk)
        if not tables.exclude(table__status=Table.Status.PLAYING, table__clock_turn=None).exists():
            raise Conflict(_("No table has a clock running, or is waiting for its players."), code="no_clock")
        audit.note(locked, user, "tables_time", seconds=seconds)
    _visit_tables(tournament, add)


def tell(user: Viewer, pairing: Pairing, text: str) -> None:
    """Shows a message to the players and spectators of one table."""
    with _at_table(user, pairing) as (pairing, table):
        message = _message(text)
        if _run(table, Tell(message)):
            audit.note_on(pairing, user, "table_told", message=message)


def tell_all(user: Viewer, tournament: Tournament, text: str) -> None:
    """Shows a message at every table that is waiting or in play."""
    with _at_all_tables(user, tournament) as locked:
        command = Tell(_message(text))
        tables = at_tables(locked.pk).values_list("table", flat=True)
        if not tables:
            raise Conflict(_("No table is open, so nobody would see it."), code="not_playing")
        if any(command.apply(table) is not table for table in map(store.load, tables)):
            audit.note(locked, user, "tables_told", message=command.text)
    _visit_tables(tournament, lambda _pairing, table: _run(table, command))


def substitute(user: Viewer, pairing: Pairing, seat: int, player: str) -> None:
    """Gives a seat to a username or `bot:NAME`, for this match only. The result is still the entry's."""
    with _at_table(user, pairing) as (pairing, table):
        command = _substitute_named(pairing, seat, player)
        if command.user_id:
            seen_decks.require_unseen(command.user_id, command.name, table.id)
        if not _run(table, command):
            return
        newcomer: dict[str, Any] = {"after": command.name, "after_user": command.user_id}
        audit.note_on(pairing, user, "substituted", **newcomer, **_holder_of(table, seat))
        if pairing.no_show_at and command.user_id:
            whole_wait = timedelta(minutes=pairing.tournament.no_show_minutes)
            _put_off_no_show(pairing, max(table.clock_time + whole_wait - pairing.no_show_at, timedelta()))


def award(user: Viewer, pairing: Pairing, winner: int, reason: str = "") -> Pairing:
    """Ends a match for the side `winner`. In the standings it counts as a win by forfeit."""
    with directing(user, pairing.tournament) as tournament:
        pairing = reread(pairing, tournament)
        if pairing.outcome == Pairing.Outcome.FORFEIT and pairing.winner == winner:
            return pairing
        table = _table_of(pairing)
        store.run(table.id, Award(winner, Cause.AWARDED, visible(reason)))
        audit.note_on(pairing, user, "awarded", winner, reason=visible(reason))
        pairing.entered_by_id = user.pk
        outcomes.forfeit(pairing, pairing.sides[1 - winner])
        outcomes.save(pairing)
    return pairing


@contextmanager
def _at_table(user: Viewer, pairing: Pairing) -> Iterator[tuple[Pairing, TableState]]:
    _require_may_act(user, pairing.tournament)
    with locking.holding(pairing.tournament_id, advances=False) as tournament:
        pairing = reread(pairing, tournament)
        yield pairing, _table_of(pairing)


@contextmanager
def _at_all_tables(user: Viewer, tournament: Tournament) -> Iterator[Tournament]:
    _require_may_act(user, tournament)
    with locking.holding(tournament.pk, advances=False) as locked:
        if not locked.is_online:
            raise Conflict(
                _("This event is played with real cards, so it has no live tables."), code="not_online"
            )
        yield locked


def _require_may_act(user: Viewer, tournament: Tournament) -> None:
    require_director(user, tournament.club)
    spend(f"direct:{tournament.pk}", limits.DIRECTOR_ACTS_A_MINUTE, 60)


def _table_of(pairing: Pairing) -> TableState:
    table = store.lock(pairing.table_id) if pairing.table_id and pairing.is_open else None
    if table is None or table.status == Table.Status.FINISHED:
        raise Conflict(_("This match is not being played at an online table."), code="not_playing")
    return table


def _visit_tables(tournament: Tournament, act: Callable[[Pairing, TableState], object]) -> None:
    ids = list(at_tables(tournament.pk).values_list("pk", flat=True))
    for start in range(0, len(ids), TABLES_A_LOCK):
        if start:
            progress.make_way()
        with transaction.atomic():
            locked = locking.read(tournament.pk, lock=True)
            for pairing in at_tables(locked.pk).filter(pk__in=ids[start : start + TABLES_A_LOCK]):
                assert pairing.table_id
                pairing.tournament = locked
                table = store.lock(pairing.table_id)
                if table.status != Table.Status.FINISHED:
                    act(pairing, table)


def _run(table: TableState, command: Command) -> bool:
    """False if it would change nothing at this locked table."""
    if command.apply(table) is table:
        return False
    store.run(table.id, command)
    return True


def _set_paused(pairing: Pairing, table: TableState, paused: bool) -> bool:
    if table.paused_at and not paused:
        _put_off_no_show(pairing, table.now - table.paused_at)
    return _run(table, Pause() if paused else Unpause())


def _is_timed(table: TableState) -> bool:
    return table.status == Table.Status.WAITING or table.clock_turn is not None


def _add_time(pairing: Pairing, table: TableState, seconds: int, seat: int | None = None) -> None:
    store.run(table.id, AddTime(seconds, seat))
    _put_off_no_show(pairing, timedelta(seconds=seconds))


def _put_off_no_show(pairing: Pairing, by: timedelta) -> None:
    Pairing.objects.filter(pk=pairing.pk, no_show_at__isnull=False).update(no_show_at=F("no_show_at") + by)


def _message(text: str) -> str:
    if not visible(text):
        raise Refusal(_("There is nothing to send."))
    return visible(text)


def _holder_of(table: TableState, seat: int) -> dict[str, Any]:
    """For the log. With the account's id, the name can be found and taken out when it is deleted."""
    return {"player": table.seats[seat].name, "player_user": table.seats[seat].user_id}


def _substitute_named(pairing: Pairing, seat: int, typed: str) -> Substitute:
    name = clean_name(typed, limits.PLAYER_NAME)
    if names_a_bot(name):
        bot = find_bot(name)
        return Substitute(seat, bot_name(bot.name, seat), bot=bot.ref, uploaded=bot.uploaded)
    user = account_called(typed)
    if user is None or not user.is_active:
        message = _("There is no account called “%(name)s”. For a bot, write bot:greedy.")
        raise Refusal(message % {"name": name}, code="unknown_player")
    if not may_see(user, pairing.tournament.club):
        message = _("%(name)s is not a member of this private club. Invite them first.")
        raise Refusal(message % {"name": user.name}, code="not_a_member")
    others = at_tables(pairing.tournament_id).exclude(pk=pairing.pk).values("table")
    if Seat.objects.filter(table__in=others, user=user).exclude(stand_in=StandIn.LEFT).exists():
        raise Conflict(_("%(name)s is playing at another table.") % {"name": user.name}, code="seated")
    return Substitute(seat, user.name, user.pk, user.username)
