"""Who really played each seat of a finished match: its holder, a stand-in, or someone whom they replaced."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from games.tables.machine.log import StoredStep
from games.tables.machine.state import Json, SeatState, StandIn, StepKind, TableState


def shares_of(state: TableState, whole_log: Sequence[StoredStep]) -> list[Json]:
    """One for each seat that its holder did not play from start to end. docs/api-tables.md describes the keys."""
    moves = (step for step in whole_log if step.kind == StepKind.MOVE)
    turns = [list(turn) for _whose, turn in groupby(moves, lambda step: (step.deal, step.seat))]
    return list(_shares(state, turns))


def _shares(state: TableState, turns: list[list[StoredStep]]) -> Iterator[Json]:
    came_in = {change["seat"]: change["seq"] for change in state.substitutions}
    for seat in state.seats:
        all_turns = [turn for turn in turns if turn[0].seat == seat.number]
        own = [turn for turn in all_turns if turn[0].seq > came_in.get(seat.number, 0)]
        share = {
            "seat": seat.number,
            "turns": len(all_turns),
            "stand_in": _by_stand_in(all_turns),
            "before_substitute": len(all_turns) - len(own) if seat.number in came_in else None,
            "left": _has_left(seat, _by_stand_in(own), len(own)),
        }
        if share["stand_in"] or share["left"] or seat.number in came_in:
            yield share


def _by_stand_in(turns: list[list[StoredStep]]) -> int:
    return sum(any(step.data.get("stand_in") for step in turn) for turn in turns)


def _has_left(seat: SeatState, by_stand_in: int, turns: int) -> bool:
    """Coming back for the last turn does not make a match yours, and missing a few does not lose it."""
    if seat.user_id is None:
        return False
    never_came_back = seat.stand_in == StandIn.LEFT or (seat.stand_in == StandIn.ABSENT and by_stand_in > 0)
    return never_came_back or 2 * by_stand_in > turns
