"""The one way to change a table: load it, step the machine, commit, and only then say so.

Each process keeps the tables that it has lately seen. A kept state is only a guess: reading checks its revision, and
writing is a compare-and-set on it.
"""

import contextlib
import secrets
import threading
from dataclasses import replace
from datetime import timedelta

from cachetools import TTLCache
from django.db import transaction
from django.utils.translation import gettext as _

from core import uptime
from core.jobs import enqueue
from core.live import publish
from core.live.hub import hint
from core.refusals import NotFound, Refusal
from engine import Rules
from games.models import Match, Table
from games.services import matches
from games.signals import table_started
from games.tables import rows
from games.tables.machine import log, timing
from games.tables.machine.shares import shares_of
from games.tables.machine.state import Json, Step, StepKind, TableState, TableStatus
from games.tables.machine.step import Command, Effect, step

LOBBY_TOPIC = "lobby"
CALLS_TOPIC = "calls"
DUE_TOPIC = "due"
# The timers look every second anyway, so only what is due sooner need wake them.
DUE_SOON = timedelta(seconds=0.95)
LARGEST_ID = 2**63 - 1

_kept: TTLCache[int, TableState] = TTLCache(maxsize=4096, ttl=120)
_keeping = threading.Lock()


class _Overtaken(Exception):
    """Another process has changed the table since this one last saw it."""


def topic_of(table_id: int) -> str:
    """The topic on which a table's changes are hinted."""
    return f"table.{table_id}"


def new_secret() -> str:
    """A secret from which one deal is shuffled."""
    return secrets.token_hex(32)


def last_seen(table_id: int) -> TableState | None:
    """A committed state that this process has kept, with no look at the database. It may be out of date."""
    with _keeping:
        return _kept.get(table_id)


def forget_all() -> None:
    """Drops every kept state, as a restart would."""
    with _keeping:
        _kept.clear()


def load(table_id: int) -> TableState:
    """The table as it is now."""
    kept = last_seen(table_id)
    if kept and kept.revision == rows.revision_of(table_id):
        state = replace(kept, now=uptime.now())
    else:
        state = _read(table_id, kept)
    transaction.on_commit(lambda: _keep(state))
    return state


def lock(table_id: int) -> TableState:
    """Loads the table, and lets nobody else change it until the caller's transaction ends."""
    Table.objects.select_for_update().filter(pk=table_id).exists()
    return load(table_id)


def run(table_id: int, command: Command) -> TableState:
    """Applies a command, or raises its refusal. Gives the table afterwards."""
    if kept := last_seen(table_id):
        # A refusal may only mean that the guess was out of date.
        with contextlib.suppress(Refusal, _Overtaken):
            return _commit(kept, command)
    with transaction.atomic():
        return _commit(lock(table_id), command)


def steps_after(state: TableState, seq: int) -> tuple[Step, ...]:
    """The log after `seq`, up to this state's. What is older than the state's own steps is read again."""
    steps = state.steps
    if steps and steps[0].seq > seq + 1:
        first_deal = rows.read_log(state.id, seq, seq + 1)[0].deal
        steps = log.replay(rows.read_log(state.id, 0, state.seq, first_deal), state.house_rules)[0]
    return tuple(one for one in steps if one.seq > seq)


def record_of(state: TableState) -> Json:
    """The record of the deals that are over."""
    return log.record_from(state, rows.read_log(state.id, 0, state.seq))


def _keep(state: TableState) -> None:
    with _keeping:
        if state.status == TableStatus.FINISHED:
            _kept.pop(state.id, None)
        else:
            _kept[state.id] = state


def _read(table_id: int, kept: TableState | None) -> TableState:
    # The table's own row comes first: nothing read after it can then be older than its revision.
    found = rows.read_table(table_id) if table_id <= LARGEST_ID else None
    if found is None:
        raise NotFound(_("There is no such table, or it is private."))
    if kept and kept.deal == found["deal"] and kept.seq <= found["seq"]:
        news = rows.read_log(table_id, kept.seq, found["seq"]) if kept.seq < found["seq"] else []
        steps, position = log.replay(news, kept.house_rules, kept.position)
        steps = kept.steps + steps
    else:
        this_deal = rows.read_log(table_id, 0, found["seq"], found["deal"])
        steps, position = log.replay(this_deal, Rules.from_json(found["rules"]))
    scored: Json = {}
    if found["match_id"] and steps[-1].kind == StepKind.SCORE:
        match = Match.objects.defer("packed_record", "review").get(pk=found["match_id"])
        scored = {"scorecard": match.scorecard, "stand_ins": match.stand_ins}
    seats = rows.read_seats(table_id)
    return TableState(**found, now=uptime.now(), seats=seats, steps=steps, position=position, **scored)


def _commit(before: TableState, command: Command) -> TableState:
    after, effects = step(before, command, uptime.now(), new_secret())
    due = timing.next_due(after)
    with transaction.atomic():
        if not rows.write(before, after, due):
            raise _Overtaken
        transaction.on_commit(lambda: _announce(after, due))
        for effect in effects:
            _carry_out(effect, after)
    return after


def _announce(state: TableState, due: timing.Due | None) -> None:
    _keep(state)
    hint(topic_of(state.id), str(state.revision))
    if due and due.at < state.now + DUE_SOON:
        hint(DUE_TOPIC, f"{state.id}/{state.revision}")


def _carry_out(effect: Effect, state: TableState) -> None:
    match effect:
        case Effect.TELL_STARTED:
            table_started.send(Table, table=Table.objects.get(pk=state.id))
        case Effect.QUEUE_BOT_JOB:
            enqueue(state.bot_job, state.id, {"table": state.id}, account=state.event_url or state.maker_id)
        case Effect.SCORE_MATCH:
            _hand_in(state)
        case Effect.REDRAW_LOBBY:
            publish(LOBBY_TOPIC)
        case Effect.CALL_PLAYERS:
            publish(CALLS_TOPIC)


def _hand_in(state: TableState) -> None:
    whole_log = rows.read_log(state.id, 0, state.seq)
    match = matches.submit_record(
        log.record_from(state, whole_log),
        origin=Table(pk=state.id).origin,
        account=state.event_url or None,
        title=state.title,
        users=[seat.user_id for seat in state.seats],
        private=state.private,
        key=state.key,
        stand_ins=shares_of(state, whole_log),
    )
    # This belongs to the revision that has just been written.
    Table.objects.filter(pk=state.id).update(match=match, revision=state.revision)
