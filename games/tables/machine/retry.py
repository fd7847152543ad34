"""A table at which one position of a finished match is played again, to the end of its deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine import Action, Discard, Push, Take, read_action, scoring
from games.tables.machine import log
from games.tables.machine.state import Json, StepKind, TableState


@dataclass(frozen=True)
class Rewind:
    """Before its player sits down, a new table is given the record's play up to the position that `retry` names."""

    record: Json

    def apply(self, state: TableState) -> TableState:
        position = state.retry
        assert position
        *earlier, wanted = self.record["deals"][: position["deal"]]
        for deal in earlier:
            state = _play_through(state, deal, deal["actions"])
            state = replace(state, sheet=[*state.sheet, deal["points"]])
        state = _play_through(state, wanted, wanted["actions"][: position["action"]])
        assert state.retry
        retry = {**state.retry, "seq": state.seq, "points": wanted["points"]}
        return replace(state, retry=retry, turn_started_at=state.now)


def gain_of(state: TableState) -> int | None:
    """The points by which the player's team did better than in the match. None unless both deals reached an end."""
    assert state.retry
    before = state.retry["points"]
    if before is None or state.position is None or not state.position.end:
        return None
    team = state.retry["seat"] % 2
    now = state.position.points
    return (now[1 - team] - now[team]) - (before[1 - team] - before[team])


def _play_through(state: TableState, deal: Json, actions: Sequence[Json]) -> TableState:
    dealing = {
        "dealer": deal["dealer"],
        "totals": list(scoring.totals_of(state.sheet)),
        "deck": deal["deck"],
        "fairness": None,
    }
    state = log.append(replace(state, deal=state.deal + 1), StepKind.DEAL, dealing)
    for move in _moves([read_action(action) for action in actions]):
        assert state.position
        data = {"actions": [action.to_json() for action in move]}
        state = log.append(state, StepKind.MOVE, data, state.position.turn)
    return state


def _moves(actions: Sequence[Action]) -> Iterator[list[Action]]:
    """Each draw, and the rest of each turn."""
    move: list[Action] = []
    for action in actions:
        move.append(action)
        if isinstance(action, Take | Push | Discard):
            yield move
            move = []
    if move:
        yield move
