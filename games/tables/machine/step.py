"""One step of the machine: apply a command, and then do whatever has fallen due."""

from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from engine import fairness, scoring
from games.tables.machine import log, timing
from games.tables.machine.play import finish
from games.tables.machine.state import Json, SeatState, StandIn, StepKind, TableState, TableStatus

PLAY_BOT_MATCH = "play_bot_match"
HOST_TABLE = "host_table"
HOST_TABLE_WITH_PEOPLE = "host_table_with_people"
HOST_FRIENDLY_TABLE = "host_friendly_table"
HOST_JOBS = (HOST_TABLE, HOST_TABLE_WITH_PEOPLE, HOST_FRIENDLY_TABLE)


class Command(Protocol):
    """Something that is asked of a table."""

    def apply(self, state: TableState) -> TableState:
        """The table afterwards. Raises a Refusal."""


class Effect(Enum):
    """What must be done outside the table because of a step."""

    TELL_STARTED = auto()
    QUEUE_BOT_JOB = auto()
    SCORE_MATCH = auto()
    REDRAW_LOBBY = auto()
    CALL_PLAYERS = auto()


def step(state: TableState, command: Command, now: datetime, secret: str) -> tuple[TableState, list[Effect]]:
    """The table's next revision. If this step deals, `secret` is kept for the shuffle after."""
    after = replace(state, now=now, revision=state.revision + 1, steps=state.this_deal)
    after = command.apply(after)
    if after.status == TableStatus.WAITING and all(seat.joined for seat in after.seats):
        after = replace(after, status=TableStatus.PLAYING, waiting_since=now)
    if after.status == TableStatus.PLAYING and not after.paused_at:
        after = _move_on(after, secret)
    return after, _effects(state, after)


def _move_on(state: TableState, secret: str) -> TableState:
    state = _stand_in_for_the_absent(state)
    if not state.bot_job and (job := _job_for_bots(state)):
        state = replace(state, bot_job=job)
    if state.seat_to_play is None:
        if state.retry or not scoring.needs_deal(state.sheet, state.house_rules, state.tie_break):
            return finish(state)
        if _has_come(timing.next_deal_at(state), state):
            state = _deal(state, secret)
    seat = state.seat_to_play
    if seat and not seat.played_by_bot and _has_come(timing.deadline(state, seat), state):
        state = state.with_seat(seat.number, stand_in=StandIn.TIMEOUT, bank=0)
    return state


def _has_come(moment: datetime | None, state: TableState) -> bool:
    return moment is not None and moment <= state.now


def _stand_in_for_the_absent(state: TableState) -> TableState:
    people = [seat for seat in state.seats if not seat.played_by_bot]
    if state.tournament or any(seat.present for seat in people):
        for seat in people:
            if not seat.present:
                state = state.with_seat(seat.number, stand_in=StandIn.ABSENT)
    return state


def _job_for_bots(state: TableState) -> str:
    """The job that plays all of this table's bots to the end. Most tables have none, and ask move by move."""
    only_bots = all(seat.bot for seat in state.seats)
    if any(seat.uploaded for seat in state.seats):
        if not state.tournament:
            return HOST_FRIENDLY_TABLE
        return HOST_TABLE if only_bots else HOST_TABLE_WITH_PEOPLE
    return PLAY_BOT_MATCH if only_bots and state.tournament and not state.pace else ""


def _deal(state: TableState, secret: str) -> TableState:
    values = [seat.shuffle_value for seat in state.seats]
    data: Json = {
        "dealer": fairness.first_dealer(state.next_secret, values),
        "totals": list(scoring.totals_of(state.sheet)),
    }
    if state.deal < len(state.fixed_deals):
        data |= {**state.fixed_deals[state.deal], "fairness": None}
    else:
        data["deck"] = fairness.fair_deck(state.next_secret, values)
        data["fairness"] = fairness.proof_of(state.next_secret, values)
    if state.position:
        data["dealer"] = (state.position.dealer + 1) % 4
    seats = tuple(replace(seat, shuffle_value="", ready=False) for seat in state.seats)
    # A secret of its own for each deal, so that one's reveal says nothing of the next.
    state = replace(state, deal=state.deal + 1, next_secret=secret, turn_started_at=state.now, seats=seats)
    return log.append(state, StepKind.DEAL, data)


def _effects(before: TableState, after: TableState) -> list[Effect]:
    effects = []
    moved_on = after.status != before.status
    if moved_on and after.status == TableStatus.PLAYING:
        effects.append(Effect.TELL_STARTED)
    if after.bot_job != before.bot_job:
        effects.append(Effect.QUEUE_BOT_JOB)
    if moved_on and after.status == TableStatus.FINISHED and after.deal and not after.retry:
        effects.append(Effect.SCORE_MATCH)
    if not after.retry and (moved_on or _as_listed(after.seats) != _as_listed(before.seats)):
        effects.append(Effect.REDRAW_LOBBY)
    if after.tournament and _whereabouts(after) != _whereabouts(before):
        effects.append(Effect.CALL_PLAYERS)
    return effects


def _as_listed(seats: tuple[SeatState, ...]) -> list[tuple[str, bool]]:
    return [(seat.name, seat.joined) for seat in seats]


def _whereabouts(state: TableState) -> list[tuple[object, ...]]:
    """All that decides whether a table's people are called to it."""
    return [
        (state.status, seat.user_id, seat.joined, seat.present, seat.disconnected, seat.stand_in)
        for seat in state.seats
        if seat.user_id
    ]
