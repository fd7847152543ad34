"""Adding up a match, whether it was played here or with real cards."""

from collections.abc import Sequence
from typing import Any

from engine.cards import PACK, points
from engine.errors import Illegal, Malformed
from engine.rules import Rules
from engine.words import gettext as _

PACK_POINTS = points(PACK)
MOST_EXTRA_DEALS = 20

Sheet = Sequence[Sequence[int]]


def totals_of(sheet: Sheet) -> tuple[int, int]:
    """Each team's points over all the deals."""
    first = 0
    second = 0
    for deal in sheet:
        first += deal[0]
        second += deal[1]
    return first, second


def winner_of(totals: Sequence[int]) -> int | None:
    """The team with fewer points, or None for a draw."""
    return None if totals[0] == totals[1] else int(totals[1] < totals[0])


def needs_deal(sheet: Sheet, rules: Rules, tie_break: bool) -> bool:
    """Whether the match goes on after these deals."""
    return len(sheet) < len(rules.deals) or (tie_break and winner_of(totals_of(sheet)) is None)


def scorecard(sheet: Sheet) -> dict[str, Any]:
    """The deals, totals and winner, as JSON."""
    totals = totals_of(sheet)
    return {"deals": [list(deal) for deal in sheet], "totals": list(totals), "winner": winner_of(totals)}


def check_scores(sheet: object) -> None:
    """Refuses scores that no deal can give. The sheet may be unfinished."""
    if not isinstance(sheet, list):
        raise Malformed(_("The scores must be a list, with a pair of numbers for each deal."))
    for number, deal in enumerate(sheet, 1):
        if not isinstance(deal, list | tuple) or len(deal) != 2 or any(type(one) is not int for one in deal):
            raise Malformed(_("Deal %(deal)d needs two whole numbers.") % {"deal": number})
        fault = _fault_in(deal)
        if fault:
            raise Illegal(_("Deal %(deal)d: %(fault)s") % {"deal": number, "fault": fault})


def _fault_in(deal: Sequence[int], packs: int = 1) -> str | None:
    if min(deal) < 0:
        return _("a score cannot be negative.")
    if deal[0] % 5 or deal[1] % 5:
        return _("every card counts a multiple of 5, so every score does too.")
    if max(deal) == 0:
        return _("only one side can go out, so both cannot score 0.")
    if 5 in deal:
        return _("a side that scores holds at least two cards, so 5 is too few.")
    if sum(deal) > PACK_POINTS * packs:
        return _("the whole pack counts only %(most)d.") % {"most": PACK_POINTS}
    return None


def check_totals(totals: object, rules: Rules, tie_break: bool) -> None:
    """Refuses totals that no match can give, for one whose deals were not written down."""
    if (
        not isinstance(totals, list | tuple)
        or len(totals) != 2
        or any(type(one) is not int for one in totals)
    ):
        raise Malformed(_("The totals must be two whole numbers."))
    deals = len(rules.deals) + MOST_EXTRA_DEALS * tie_break
    if sum(totals) > PACK_POINTS * deals:
        raise Illegal(_("The totals cannot add up to more than %(most)d.") % {"most": PACK_POINTS * deals})
    fault = _fault_in(totals, deals)
    if fault:
        raise Illegal(_("Totals: %(fault)s") % {"fault": fault})
    if tie_break and winner_of(totals) is None:
        raise Illegal(_needs_winner())


def _needs_winner() -> str:
    return _("The totals are equal, and a knockout needs a winner. Play another deal of the last contract.")


def check_card(sheet: Sheet, rules: Rules, tie_break: bool) -> None:
    """Refuses a score card that is not of one whole match."""
    check_scores(sheet)
    planned = len(rules.deals)
    counts = {"planned": planned, "given": len(sheet)}
    if len(sheet) < planned or (len(sheet) > planned and not tie_break):
        raise Illegal(_("This match has %(planned)d deals, and the card has %(given)d.") % counts)
    if len(sheet) > planned + MOST_EXTRA_DEALS:
        raise Illegal(_("A card may have at most %(most)d extra deals.") % {"most": MOST_EXTRA_DEALS})
    for played in range(planned, len(sheet)):
        if not needs_deal(sheet[:played], rules, tie_break):
            raise Illegal(
                _("The match was decided after deal %(deal)d, so it has no more.") % {"deal": played}
            )
    if needs_deal(sheet, rules, tie_break):
        raise Illegal(_needs_winner())
