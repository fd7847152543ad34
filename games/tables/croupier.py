"""Plays the seats of bots, and of people who are away. It runs in a worker, and thinks with no lock held."""

import contextlib
import secrets
from collections.abc import Callable

from django.utils.translation import gettext_noop

from engine import Action, Illegal, scoring
from engine.seats import SEED_BITS, Forfeit, SeatPlayer
from games.players import player_for
from games.tables import store
from games.tables.machine import timing
from games.tables.machine.play import BotForfeit, BotMove, Stale
from games.tables.machine.seating import STAND_IN
from games.tables.machine.state import SeatState, TableState, TableStatus
from games.tables.sight import events_for

# While a person thinks or a deal is awaited, this is how often it is worth looking again.
LOOK_AGAIN_SECONDS = 0.1
PAUSED_LOOK_SECONDS = 0.5


def usual_player(seat: SeatState) -> SeatPlayer:
    """The seat's own bot, or else the stand-in."""
    return player_for(seat.bot or STAND_IN)


class Croupier:
    """Keeps a player for each seat that it has played at one table, until it is closed."""

    def __init__(self, table_id: int, player_for: Callable[[SeatState], SeatPlayer] = usual_player) -> None:
        self._table_id = table_id
        self._player_for = player_for
        self._players: dict[int, SeatPlayer] = {}
        self._told_up_to: dict[int, int] = {}
        self._bots: dict[int, str] = {}

    def play_due(self) -> float | None:
        """Makes a bot's move if one is due. Gives the seconds until the next may be, or None after the match."""
        table = store.load(self._table_id)
        if _seconds_to_wait(table) == 0:
            with contextlib.suppress(Stale):  # someone took the seat back, or another worker was quicker
                table = self._move(table)
        if table.status == TableStatus.FINISHED:
            self._end(table)
        return _seconds_to_wait(table)

    def play_from(self, table: TableState, most: int) -> None:
        """Makes the move that the timers found due, and up to `most` in all if the bots take no pause."""
        with contextlib.suppress(Stale):
            for _count in range(most):
                table = self._move(table)
                if _seconds_to_wait(table) != 0:
                    return

    def close(self) -> None:
        """Lets its players go. If it plays on, it starts new ones, and tells them the deal so far."""
        self._told_up_to.clear()
        with contextlib.ExitStack() as closing:
            while self._players:
                closing.callback(self._players.popitem()[1].close)

    def _move(self, table: TableState) -> TableState:
        seat = table.seat_to_play
        assert seat
        try:
            return store.run(table.id, BotMove(table.seq, self._choose(table, seat)))
        except Forfeit as forfeit:
            return store.run(table.id, BotForfeit(table.seq, forfeit.summary, seat.bot))
        except Illegal:
            if not seat.uploaded:
                raise
            return store.run(
                table.id, BotForfeit(table.seq, gettext_noop("The bot made an illegal move."), seat.bot)
            )

    def _choose(self, table: TableState, seat: SeatState) -> list[Action]:
        assert table.position
        number = seat.number
        if number in self._players and self._bots[number] != seat.bot:  # a substitute has come in
            self._told_up_to.pop(number, None)
            self._players.pop(number).close()
        self._bots[number] = seat.bot
        if number in self._told_up_to:
            unseen = store.steps_after(table, self._told_up_to[number])
        else:
            unseen = table.this_deal
            self._players[number] = self._player_for(seat)
            self._players[number].start(number, table.house_rules, secrets.randbits(SEED_BITS))
        self._told_up_to[number] = table.seq
        return self._players[number].act(table.position.view(number), events_for(number, unseen))

    def _end(self, table: TableState) -> None:
        assert table.result
        for number in self._told_up_to:
            self._players[number].end(scoring.totals_of(table.sheet), table.result["winner"])
        self._told_up_to.clear()


def _seconds_to_wait(table: TableState) -> float | None:
    if table.status == TableStatus.FINISHED:
        return None
    if table.paused_at:
        return PAUSED_LOOK_SECONDS
    seat = table.seat_to_play
    if seat is None or not seat.played_by_bot:
        return LOOK_AGAIN_SECONDS
    return max((timing.bot_moves_at(table) - table.now).total_seconds(), 0)
