"""Reads and judges a bot's reply, in the same way on the ladder, in an event and over `connect`."""

import json
from typing import Any

from engine import JOKER, Action, Deal, PushError, View, read_action
from engine.view import DRAW
from engine.words import gettext_noop

from .faults import BotFault
from .log import printable

QUOTED_BYTES = 1000
NOT_AS_WANTED = gettext_noop("The bot's reply was not %(wanted)s.")
NO_ACTIONS = gettext_noop("The bot's reply was not %(wanted)s with at least one action.")


def read_object(line: bytes) -> dict[str, Any] | None:
    """The line as a JSON object, or None if it is anything else."""
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return reply if isinstance(reply, dict) else None


def read_actions(line: bytes) -> list[Any]:
    """The actions in a reply to `act`, not yet looked into."""
    actions = (read_object(line) or {}).get("actions")
    if not isinstance(actions, list) or not actions:
        raise wrong_reply(line, '{"actions": [...]}', NO_ACTIONS)
    return actions


def wrong_reply(line: bytes, wanted: str, summary: str = NOT_AS_WANTED) -> BotFault:
    """The fault of having sent `line` in place of what was `wanted`."""
    evidence = f"It sent: {printable(line[:QUOTED_BYTES])}\nAnything but replies belongs on standard error."
    return BotFault("garbage", summary % {"wanted": wanted}, evidence)


def checked_actions(view: View, reply: list[Any]) -> list[Action]:
    """The reply as legal actions, all within the bot's own turn. Whatever follows its going out is dropped."""
    if view.phase == DRAW and len(reply) > 1:
        raise BotFault.illegal("In the draw phase a bot gives one action.", view.to_json(), reply)
    deal = _as_seen(view)
    actions = []
    for data in reply:
        if deal.end:
            break
        try:
            if deal.turn != view.seat:
                raise PushError("A discard ends the turn, so nothing may follow it.")
            actions.append(read_action(data))
            deal = deal.apply(actions[-1])[0]
        except PushError as error:
            raise BotFault.illegal(str(error), deal.view(view.seat).to_json(), [data]) from None
    return actions


def _as_seen(view: View) -> Deal:
    """The position with jokers for the hidden cards, on which no action's legality depends."""
    hands = [(JOKER,) * size for size in view.hand_sizes]
    hands[view.seat] = view.hand
    return Deal(
        view.rules,
        view.deal,
        view.contract,
        view.dealer,
        view.totals,
        tuple(hands),
        (JOKER,) * view.stock,
        view.upcard,
        view.seat,
        view.phase,
        view.melds,
        view.opened,
    )
