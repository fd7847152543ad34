"""The jobs in which a worker plays bots' seats, and the seats of people who are away."""

import contextlib
import secrets
import time
from collections.abc import Callable
from typing import Any, Protocol

from core.jobs import LIVE, MATCHES, Run, job
from engine import Action, Event, Illegal, View, seen_by
from engine.match import ABANDONED, FORFEIT
from engine.players import BUILT_IN, finish_turn
from games.models import Seat, Table
from games.tables.log import Step, read_on, read_steps
from games.tables.sitting import BOT_MATCH, BOT_MOVE, sitting_at

STAND_IN = "greedy"
# After this a job at an unpaced table goes to the back of its queue, so that other tables get their turn.
SHARE_SECONDS = 0.25


class Forfeit(Exception):
    """The bot has lost the match. The message is public."""


class _Overtaken(Exception):
    """Whoever changed the table has arranged what comes next, so this job must leave it untouched."""


class Driver(Protocol):
    def choose(self, view: View, events: list[Event]) -> list[Action]: ...

    def close(self) -> None: ...


class _BuiltIn:
    def __init__(self, name: str) -> None:
        self._player = BUILT_IN[name](secrets.randbits(32))

    def choose(self, view: View, events: list[Event]) -> list[Action]:
        self._player.see(events)
        return finish_turn(self._player, view)

    def close(self) -> None:
        """It has no process."""


# Called with a seat's bot, a function to call while waiting, and whether people are waiting too.
UploadDriver = Callable[[str, Callable[[], None], bool], Driver]
_upload_drivers: list[UploadDriver] = []


def drives_uploads(make: UploadDriver) -> UploadDriver:
    """How the bots app, a layer above, says how its bots are run."""
    _upload_drivers.append(make)
    return make


def _give_up(payload: dict[str, Any]) -> None:
    if Table.objects.filter(pk=payload["table"]).exists():
        with sitting_at(payload["table"]) as sitting:
            sitting.stop(ABANDONED, detail="The site could not play a bot's move.")


@job(BOT_MOVE, queue=LIVE, lease=6, attempts=10, gave_up=_give_up)
def play_bot_moves(run: Run) -> None:
    with contextlib.closing(_Croupier(run, SHARE_SECONDS)) as croupier, contextlib.suppress(_Overtaken):
        croupier.play()


@job(BOT_MATCH, queue=MATCHES, lease=15, attempts=10, gave_up=_give_up)
def play_bot_match(run: Run) -> None:
    with contextlib.closing(_Croupier(run, None)) as croupier, contextlib.suppress(_Overtaken):
        croupier.play()


class _Croupier:
    def __init__(self, run: Run, share: float | None) -> None:
        self._run, self._share = run, share
        self._drivers: dict[int, Driver] = {}
        self._told: dict[int, int] = {}
        self._began = time.monotonic()

    def close(self) -> None:
        for driver in self._drivers.values():
            driver.close()

    def play(self) -> None:
        table = Table.objects.filter(pk=self._run.payload["table"], status=Table.Status.PLAYING).first()
        # At an unpaced table this may be a second attempt, which carries on from where the first died.
        if table is None or (table.pace and table.seq != self._run.payload["seq"]):
            return
        steps, seats = read_steps(table), list(table.seats.all())
        while (deal := steps[-1].after) and not deal.end and seats[deal.turn].played_by_bot:
            self._run.pulse()
            if not (moved := self._move(table, seats[deal.turn], steps)):
                return
            table, seats = moved
            steps += read_on(table, steps)

    def _move(self, table: Table, seat: Seat, steps: list[Step]) -> tuple[Table, list[Seat]] | None:
        """Thinks with no lock held. Gives the table afterwards, if this job should go on."""
        fault, actions = None, []
        try:
            actions = self._choose(seat, steps)
        except Forfeit as forfeit:
            fault = str(forfeit)
        go_on = not table.pace and not (self._share and time.monotonic() > self._began + self._share)
        with sitting_at(table.pk) as sitting:
            if sitting.table.seq != table.seq or not sitting.seats[seat.number].played_by_bot:
                raise _Overtaken
            sitting.deal, sitting.bots_are_driven = steps[-1].after, go_on
            try:
                if fault is None:
                    sitting.play(actions)
            except Illegal:
                if not seat.uploaded:
                    raise
                fault = "The bot made an illegal move."
            if fault is not None:
                sitting.stop(FORFEIT, seat.number, fault)
        return (
            (sitting.table, sitting.seats) if go_on and sitting.table.status == Table.Status.PLAYING else None
        )

    def _choose(self, seat: Seat, steps: list[Step]) -> list[Action]:
        number, deal = seat.number, steps[-1].after
        assert deal
        if number not in self._drivers:
            self._drivers[number] = (
                _upload_drivers[0](seat.bot, self._run.pulse, self._share is not None)
                if seat.uploaded
                else _BuiltIn(seat.bot or STAND_IN)
            )
        news = [event for step in steps[self._told.get(number, 0) :] for event in step.events]
        self._told[number] = len(steps)
        return self._drivers[number].choose(deal.view(number), seen_by(number, news))
