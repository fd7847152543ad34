"""Questions that a player asks about their own turn. They change nothing."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.viewers import Viewer
from core.refusals import Conflict, Forbidden
from engine import Event, PushError, View
from engine.coach import Hint, hint_for
from engine.coach.hints import reason_for
from engine.players import Greedy, finish_turn
from engine.view import PLAY
from games.tables.machine.play import refusal_of, require_seat
from games.tables.machine.state import Json, TableState
from games.tables.options import options_for
from games.tables.sight import Scene, events_for
from games.tables.staging import Staging


def options(table: TableState, user: Viewer, staged: list[Any], cards: list[Any]) -> Json:
    """What the selected cards can do, after the staged plays."""
    view = _own_turn(table, user)
    if view.phase != PLAY:
        raise Conflict(_("First take the upcard, or push."), code="not_drawn")
    try:
        return {"seq": table.seq, **options_for(view, staged, cards)}
    except PushError as error:
        raise refusal_of(error) from None


def suggest_move(table: TableState, user: Viewer, staged: list[Any]) -> Json:
    """What the coach would do next, and why."""
    if table.tournament:
        raise Forbidden(_("There are no hints in tournament play."), code="no_hints")
    view = _own_turn(table, user)
    try:
        view = Staging(view, staged if view.phase == PLAY else []).view
    except PushError as error:
        raise refusal_of(error) from None
    if not view.hand:
        raise Conflict(_("Those plays go out. Send them."))
    events = events_for(view.seat, table.this_deal)
    advice = _lesson_step(view, events) if table.lesson else hint_for(view, events)
    return {"actions": [action.to_json() for action in advice.actions], "reason": advice.reason}


def _lesson_step(view: View, events: list[Event]) -> Hint:
    """The lesson's deck is stacked for `greedy`, which makes each kind of play. A hint would go out sooner."""
    actions = finish_turn(Greedy(), view)
    return Hint(actions, reason_for(actions, view, events))


def _own_turn(table: TableState, user: Viewer) -> View:
    seat = require_seat(table, user.pk)
    view = Scene(table).view(seat.number)
    if view is None or view.turn != seat.number:
        raise Conflict(_("It is not your turn."), code="not_your_turn")
    return view
