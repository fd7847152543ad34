"""Replaying a record, which is also how it is checked."""

import json
from collections.abc import Callable
from typing import Any

from engine.actions import Action, read_action, read_cards
from engine.deal import SEATS, Deal
from engine.errors import Illegal, Malformed, PushError, quoted
from engine.events import Event
from engine.fairness import check_proof
from engine.match import ABANDONED, FORFEIT, FORMAT, Match
from engine.rules import MOST_DEALS, Rules
from engine.scoring import MOST_EXTRA_DEALS
from engine.words import gettext as _

__all__ = ["BadRecord", "replay"]

# Called with each position, the action that led to it (None for a new deal) and its events.
Watcher = Callable[[Deal, Action | None, list[Event]], None]


class BadRecord(PushError):
    """`deal` and `action`, counted from 1, are set when an action is at fault."""

    def __init__(self, reason: str, deal: int | None = None, action: int | None = None) -> None:
        super().__init__(f"deal {deal}, action {action}: {reason}" if action else reason)
        self.deal = deal
        self.action = action


def replay(record: object, watch: Watcher | None = None) -> Match:
    """Play the record through the rules, and check everything that it claims. Raises BadRecord."""
    try:
        return _replay(record, watch)
    except BadRecord:
        raise
    except PushError as error:
        raise BadRecord(str(error)) from None


def _replay(record: Any, watch: Watcher | None) -> Match:
    match = _empty_match(record)
    for number, deal in enumerate(record["deals"], 1):
        try:
            _replay_deal(match, number, deal, watch)
        except BadRecord:
            raise
        except PushError as error:
            raise BadRecord(
                _("Deal %(deal)d is wrong. %(fault)s") % {"deal": number, "fault": error}
            ) from None
    if record.get("stopped") is not None:
        _stop(match, record["stopped"])
    elif record["deals"] and not match.deal.end:
        raise Illegal(_("The last deal stops before its end."))
    elif not match.is_over and record.get("in_progress") is not True:
        raise Illegal(_("The record ends before the match does."))
    _compare(record, "totals", list(match.totals))
    _compare(record, "winner", match.winner)
    return match


def _empty_match(record: Any) -> Match:
    if not isinstance(record, dict):
        raise Malformed(_("A record must be a JSON object."))
    if record.get("format") != FORMAT:
        formats = {"given": quoted(record.get("format")), "known": quoted(FORMAT)}
        raise Malformed(_("The format is %(given)s, and this release reads %(known)s.") % formats)
    rules = Rules.from_json(record.get("rules", {}))
    players = record.get("players")
    deals = record.get("deals")
    if (
        not isinstance(players, list)
        or len(players) != 4
        or not all(isinstance(name, str) for name in players)
    ):
        raise Malformed(_('"players" must be four names.'))
    most = MOST_DEALS + MOST_EXTRA_DEALS
    if not isinstance(deals, list) or len(deals) > most or not all(isinstance(deal, dict) for deal in deals):
        raise Malformed(_('"deals" must be a list of at most %(most)d objects.') % {"most": most})
    dealer = deals[0].get("dealer") if deals else 0
    if type(dealer) is not int or dealer not in SEATS:
        raise Malformed(_("The first dealer must be a seat from 0 to 3."))
    # A record does not say that a winner was needed, but its extra deals do.
    cut_short = record.get("stopped") is not None or record.get("in_progress") is True
    return Match(rules, dealer, tie_break=cut_short or len(deals) > len(rules.deals))


def _replay_deal(match: Match, number: int, deal: dict[str, Any], watch: Watcher | None) -> None:
    deck = read_cards(deal.get("deck"))
    events = match.start_deal(deck, deal.get("fairness"))
    _compare(deal, "contract", match.rules.contract_of(number))
    _compare(deal, "dealer", match.deal.dealer)
    if deal.get("fairness") is not None:
        check_proof(deal["fairness"], deck, match.deal.dealer if number == 1 else None)
    if not isinstance(deal.get("actions"), list):
        raise Malformed(_('"actions" must be a list.'))
    if watch:
        watch(match.deal, None, events)
    for count, data in enumerate(deal["actions"], 1):
        try:
            action = read_action(data)
            events = match.apply(action)
        except PushError as error:
            raise BadRecord(str(error), number, count) from None
        if watch:
            watch(match.deal, action, events)
    if deal.get("end") is not None and not match.deal.end:
        raise Illegal(_("Its actions stop before its end."))
    _compare(deal, "end", match.deal.end)
    _compare(deal, "points", list(match.deal.points) if match.deal.end else None)


def _stop(match: Match, stopped: object) -> None:
    if not isinstance(stopped, dict) or stopped.get("reason") not in (FORFEIT, ABANDONED):
        raise Malformed(_('"stopped" needs a reason: "forfeit" or "abandoned".'))
    seat = stopped.get("seat")
    if (seat is not None or stopped["reason"] == FORFEIT) and (type(seat) is not int or seat not in SEATS):
        raise Malformed(_('"stopped" needs the seat at fault, from 0 to 3.'))
    if match.is_over:
        raise Illegal(_("The match was played to its end, so it was not stopped."))
    detail = stopped.get("detail")
    match.stop(stopped["reason"], seat, detail if isinstance(detail, str) else "")


def _compare(claims: dict[str, Any], key: str, truth: object) -> None:
    claim = claims.get(key)
    # Python takes true for 1, and JSON does not.
    parts = claim if isinstance(claim, list) else [claim]
    if claim != truth or any(isinstance(part, bool) for part in parts):
        shown = (
            f"[{', '.join(map(quoted, claim))}]"
            if isinstance(claim, list) and len(claim) < 5
            else quoted(claim)
        )
        message = _('"%(key)s" is %(claim)s, and should be %(truth)s.')
        raise Illegal(message % {"key": key, "claim": shown, "truth": json.dumps(truth)})
