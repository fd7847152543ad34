"""Results: as a director enters or corrects them, and as the scoring task hands them back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from core.refusals import Conflict, Refusal
from engine import PushError, Rules, scoring
from games.models import Match
from games.services.matches import submit_card
from tournaments.models import Entry, Pairing, Tournament
from tournaments.services import audit, drawing, knockout, outcomes
from tournaments.services.access import reread
from tournaments.services.change import changing, directing

Status, Flag = Pairing.Status, Pairing.Flag
# What becomes of later matches. REDRAW replays them if none is known to have begun, and otherwise asks.
KEEP, REPLAY, REDRAW = "keep", "replay", "redraw"
Card = Sequence[Sequence[int]]


def check_card(pairing: Pairing, card: Card, whole: bool = True) -> None:
    try:
        if whole:
            scoring.check_card(card, Rules.from_json(pairing.tournament.rules), tie_break=bool(pairing.slot))
        else:
            scoring.check_scores(card)
    except PushError as error:
        raise Refusal(str(error), code="impossible_score") from None


def require_seen(pairing: Pairing, version: int) -> None:
    if version != pairing.version:
        message = _("Someone else has changed this result since you looked. It now reads: %(result)s.")
        raise Conflict(
            message % {"result": audit.result_text(pairing)}, code="changed", version=pairing.version
        )


def send_for_scoring(pairing: Pairing, card: Card) -> None:
    outcomes.close_table(pairing)
    pairing.card, pairing.status, pairing.dispute = [list(deal) for deal in card], Status.SCORING, ""
    # Each version of a card is a match of its own, so a late score of an old one is known for what it is.
    pairing.origin = f"card:{pairing.pk}.{pairing.key[:6]}.{pairing.version}"
    submit_card(card, pairing.tournament.rules, origin=pairing.origin, title=pairing.tournament.name)


def affected_by(pairing: Pairing) -> list[Pairing]:
    """The later matches whose draw rested on who won this one."""
    if pairing.slot:
        return knockout.depending_on(pairing)
    later = pairing.tournament.pairings.filter(round__number__gt=pairing.round.number).exclude(
        status=Status.DRAFT
    )
    if pairing.tournament.format != Tournament.Format.SWISS:
        later = later.exclude(slot="")
    return [one for one in later.select_related("round") if all(one.sides)]


@contextmanager
def _editing(user: Any, pairing: Pairing) -> Iterator[Pairing]:
    with directing(user, pairing.tournament) as tournament:
        pairing = reread(pairing, tournament)
        if not pairing.takes_result:
            raise Conflict(
                _("This match has no two sides at a table, so it takes no result."), code="not_ready"
            )
        yield pairing


def _require_fresh(user: Any, pairing: Pairing, version: int | None) -> None:
    # With no version given, a director may write on a blank sheet, or over what they wrote themselves.
    if version is not None or ((pairing.card or pairing.outcome) and pairing.entered_by_id != user.pk):
        require_seen(pairing, -1 if version is None else version)


def _upset_by(pairing: Pairing, winner: int | None, totals: Sequence[int] | None) -> list[Pairing] | None:
    """The later matches that a new result would upset, or None if it changes nothing that counts."""
    if pairing.slot:
        return (
            None
            if pairing.advancing in (None, Pairing.NEITHER if winner is None else winner)
            else affected_by(pairing)
        )
    if pairing.outcome and pairing.winner == winner:
        # Margins break ties, so they can move a cut though the winner stands.
        return (
            None
            if pairing.totals == (totals and list(totals))
            else [one for one in affected_by(pairing) if one.slot]
        )
    return affected_by(pairing)


def _settle_later(
    user: Any, pairing: Pairing, winner: int | None, totals: Sequence[int] | None, later: str | None
) -> None:
    """Before a result is changed: decides what becomes of the matches that followed from it."""
    pairing.flags = [flag for flag in pairing.flags if flag != Flag.KEPT]
    affected = _upset_by(pairing, winner, totals)
    if affected is None:
        return
    drawing.drop_draft(pairing.tournament)
    if later == REDRAW:
        affected, later = [one for one in affected if one.has_begun], None
    if affected and later is None:
        message = _("Later matches were drawn from the old result. Say whether to keep or replay them.")
        raise Conflict(message, code="later_matches", affected=[one.pk for one in affected])
    if affected and later == KEEP:
        pairing.flags += [Flag.KEPT] if pairing.slot else []
        audit.note_on(pairing, user, "kept")
    elif pairing.slot:
        outcomes.advance(pairing, winner)
    elif affected:
        drawing.take_back_after(pairing.tournament, min(one.round.number for one in affected) - 1, user)


def enter_result(
    user: Any, pairing: Pairing, card: Card, version: int | None = None, later: str | None = None
) -> Pairing:
    with _editing(user, pairing) as pairing:
        check_card(pairing, card)
        if pairing.status in (Status.SCORING, Status.FINISHED) and pairing.card == [
            list(deal) for deal in card
        ]:
            return pairing
        _require_fresh(user, pairing, version)
        totals = scoring.totals_of(card)
        _settle_later(user, pairing, scoring.winner_of(totals), totals, later)
        action = "corrected" if pairing.outcome or pairing.status == Status.SCORING else "result"
        audit.note_on(pairing, user, action, before=audit.result_text(pairing), card=audit.card_text(card))
        pairing.entered_by = user
        send_for_scoring(pairing, card)
        outcomes.save(pairing)
    return pairing


def enter_forfeit(
    user: Any, pairing: Pairing, absent: Sequence[int], version: int | None = None, later: str | None = None
) -> Pairing:
    """`absent` are the entries at fault: with one from each side, it is a double forfeit."""
    with _editing(user, pairing) as pairing:
        if not absent or not set(absent) <= set(pairing.entry_ids):
            raise Refusal(_("Name the entries of this match that forfeit."))
        _require_fresh(user, pairing, version)
        winner = outcomes.winner_without(pairing, absent)
        _settle_later(user, pairing, winner, None, later)
        audit.note_on(
            pairing,
            user,
            "double_forfeit" if winner is None else "forfeit",
            None if winner is None else 1 - winner,
        )
        pairing.entered_by = user
        outcomes.forfeit(pairing, set(absent))
        outcomes.save(pairing)
    return pairing


def clear_result(user: Any, pairing: Pairing, version: int | None = None) -> Pairing:
    """The match is to be played, or played again."""
    with _editing(user, pairing) as pairing:
        _require_fresh(user, pairing, version)
        if any(one.has_begun or not pairing.slot for one in affected_by(pairing)):
            raise Conflict(
                _("Later matches followed from this one. Correct its result instead."), code="later_matches"
            )
        gone = pairing.tournament.entries.filter(pk__in=pairing.entry_ids, status=Entry.Status.WITHDRAWN)
        if entry := gone.first():
            message = _("%(entry)s has withdrawn. Reinstate them first, or correct the result instead.")
            raise Conflict(message % {"entry": entry.name}, code="withdrawn")
        drawing.drop_draft(pairing.tournament)
        audit.note_on(pairing, user, "cleared", before=audit.result_text(pairing))
        outcomes.wipe(pairing)
        pairing.status, pairing.table_number = Status.READY, _table_for(pairing)
        outcomes.save(pairing)
    return pairing


def _table_for(pairing: Pairing) -> int:
    """Its own if it had one that nobody has taken since, or else the first that is free."""
    others = pairing.tournament.pairings.exclude(pk=pairing.pk)
    in_use = (
        Q(status__in=Pairing.OPEN) if pairing.slot else Q(status__in=Pairing.OPEN) | Q(round=pairing.round)
    )
    taken = set(others.filter(in_use).values_list("table_number", flat=True))
    return next(
        number for number in chain([pairing.table_number], count(1)) if number and number not in taken
    )


def take_score(tournament_id: int, match: Match) -> None:
    with changing(tournament_id) as tournament:
        pairing = tournament.pairings.select_related("round").filter(origin=match.origin).first()
        if pairing is None:
            return
        if match.stopped and match.winner is None:
            # The site's fault, not theirs. The director's board offers to play it again.
            pairing.status = Status.READY
            audit.note_on(pairing, None, "abandoned")
        elif match.stopped:
            seat = match.stopped["seat"]
            side = pairing.sides[seat % 2]
            audit.note_on(pairing, None, "forfeit", seat % 2)
            outcomes.forfeit(pairing, [side[seat // 2 % len(side)]])
        else:
            pairing.card, pairing.totals, pairing.absent = match.deals, match.totals, []
            outcomes.conclude(pairing, Pairing.Outcome.PLAYED, match.winner)
            audit.note_on(pairing, None, "scored", card=audit.card_text([match.totals or (0, 0)]))
        pairing.match = match
        # Scoring a card that someone has just seen changes nothing that they could overwrite.
        pairing.version += match.source != "card"
        pairing.save()
