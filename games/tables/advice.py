"""Questions that a player asks about their own turn. They change nothing."""

from typing import Any

from django.utils.translation import gettext as _

from core.refusals import Conflict, Forbidden
from engine import PushError, View
from engine.coach import hint_for
from engine.players import Expert, Greedy
from engine.view import PLAY
from games.tables.moves import refusal_of
from games.tables.options import options_for
from games.tables.sight import Scene
from games.tables.staging import Staging


def _own_turn(scene: Scene, user: Any) -> View:
    seat = scene.seat_of(user.pk)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."), code="no_seat")
    view = scene.view(seat)
    if view is None or view.turn != seat:
        raise Conflict(_("It is not your turn."), code="not_your_turn")
    return view


def options(scene: Scene, user: Any, staged: list[Any], cards: list[Any]) -> dict[str, Any]:
    view = _own_turn(scene, user)
    if view.phase != PLAY:
        raise Conflict(_("First take the upcard, or push."), code="not_drawn")
    try:
        return {"seq": scene.table.seq, **options_for(view, staged, cards)}
    except PushError as error:
        raise refusal_of(error) from None


def hint(scene: Scene, user: Any, staged: list[Any]) -> dict[str, Any]:
    if scene.table.tournament:
        raise Forbidden(_("There are no hints in tournament play."), code="no_hints")
    view = _own_turn(scene, user)
    try:
        view = Staging(view, staged if view.phase == PLAY else []).view
    except PushError as error:
        raise refusal_of(error) from None
    if not view.hand:
        raise Conflict(_("Those plays go out. Send them."))
    # A lesson shows each kind of play at once, where the expert might hold one back.
    advice = hint_for(
        view, scene.events(view.seat, scene.this_deal), Greedy if scene.table.lesson else Expert
    )
    return {"actions": [action.to_json() for action in advice.actions], "reason": advice.reason}
