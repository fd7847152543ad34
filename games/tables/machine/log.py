"""A table's log: adding a step to it, and reading stored steps back through the engine."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine import Action, Deal, Event, Illegal, Match, Rules, read_action
from games.tables.machine.state import Json, Step, StepKind, TableState


class StoredStep(NamedTuple):
    """What the database keeps of a step."""

    seq: int
    deal: int
    kind: str
    seat: int | None
    move_id: str
    data: Json


def append(
    state: TableState, kind: str, data: Json, seat: int | None = None, move_id: str = ""
) -> TableState:
    """The table with one more step, and the position that it leads to. Raises Illegal."""
    stored = StoredStep(state.seq + 1, state.deal, kind, seat, move_id, data)
    steps, position = replay([stored], state.house_rules, state.position)
    return replace(
        state, seq=stored.seq, steps=state.steps + steps, position=position, waiting_since=state.now
    )


def replay(
    stored_steps: Iterable[StoredStep], rules: Rules, position: Deal | None = None
) -> tuple[tuple[Step, ...], Deal | None]:
    """The steps that follow `position`, and the position after the last."""
    steps = []
    for stored in stored_steps:
        data = stored.data
        events: list[Event]
        if stored.kind == StepKind.DEAL:
            totals = (data["totals"][0], data["totals"][1])
            position, events = Deal.start(data["deck"], data["dealer"], rules, stored.deal, totals)
        elif stored.kind == StepKind.MOVE:
            assert position
            position, events = _play(position, [read_action(action) for action in data["actions"]])
        elif stored.kind == StepKind.STOP:
            events = [{"type": "stopped", "reason": data["reason"], "seat": data["seat"]}]
            if data.get("awarded"):
                events = [{"type": "stopped", "reason": "forfeit", "seat": data["seat"], "awarded": True}]
        else:
            events = [{"type": "scored"}]
        steps.append(Step(*stored, events, position.melds if position else ()))
    return tuple(steps), position


def _play(position: Deal, actions: Sequence[Action]) -> tuple[Deal, list[Event]]:
    seat = position.turn
    events: list[Event] = []
    for action in actions:
        if position.turn != seat:
            raise Illegal(_("A discard ends the turn, so nothing may follow it."))
        position, news = position.apply(action)
        events += news
    return position, events


def record_from(state: TableState, whole_log: Sequence[StoredStep]) -> Json:
    """The match's record, which leaves out a deal that is still in play."""
    first_dealer = whole_log[0].data.get("dealer", 0) if whole_log else 0
    match = Match(state.house_rules, first_dealer, state.tie_break)
    for stored in whole_log:
        if stored.kind == StepKind.DEAL:
            match.start_deal(stored.data["deck"], stored.data["fairness"])
        elif stored.kind == StepKind.MOVE:
            for action in stored.data["actions"]:
                match.apply(read_action(action))
        elif stored.kind == StepKind.STOP:
            match.stop(stored.data["reason"], stored.data["seat"], stored.data["detail"])
    return match.record([seat.name for seat in state.seats])
