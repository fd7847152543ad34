"""A table's own score sheet, reached by its QR code. Whoever holds the sheet may write on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from core.ratelimit import spend
from core.refusals import Conflict, NotFound
from core.text import tidy
from engine.scoring import totals_of
from tournaments import limits
from tournaments.models import Pairing, Tournament
from tournaments.services import audit, outcomes, results
from tournaments.services.access import reread
from tournaments.services.locking import holding

Status = Pairing.Status


def find_sheet(key: str) -> Pairing:
    """The match whose sheet has this key, while it has two sides."""
    sheets = Pairing.objects.filter(key=key, tournament__venue=Tournament.Venue.IN_PERSON)
    pairing = (
        sheets.exclude(status__in=[Status.DRAFT, Status.WAITING])
        .select_related("tournament__club", "round", "stage")
        .first()
    )
    if pairing is None or not all(pairing.sides):
        raise NotFound(_("This score sheet is not in use. The draw may have changed: ask the director."))
    return pairing


@contextmanager
def _holding(pairing: Pairing) -> Iterator[Pairing]:
    spend(f"sheet:{pairing.pk}", limits.SHEET_CHANGES_A_MINUTE, 60)
    # Nothing follows from a sheet until its card has been scored.
    with holding(pairing.tournament_id, advances=False) as tournament:
        fresh = reread(pairing, tournament)
        if fresh.key != pairing.key or fresh.lineup != pairing.lineup:
            raise Conflict(_("The players of this match have just changed. Look at the sheet again."))
        yield fresh


def _require_open(pairing: Pairing) -> None:
    if not pairing.is_open:
        raise Conflict(_("This result is in. Only a director can change it now."), code="settled")


@contextmanager
def _writing(pairing: Pairing, version: int) -> Iterator[Pairing]:
    with _holding(pairing) as pairing:
        _require_open(pairing)
        results.require_seen(pairing, version)
        yield pairing
        outcomes.save(pairing)


def save_progress(pairing: Pairing, version: int, card: results.Card) -> None:
    """Keeps the deals played so far."""
    with _writing(pairing, version) as pairing:
        if pairing.status != Status.READY:
            raise Conflict(_("A result has been sent. To change it, send the whole card again."))
        results.check_card(pairing, card, whole=False)
        results.write_card(pairing, card)
        pairing.entered_by = None
        audit.note_on(pairing, None, "card_saved", card=audit.card_text(card))


def report(
    pairing: Pairing, version: int, card: results.Card, side: int, device: str, totals_only: bool = False
) -> Pairing:
    """One side sends the whole card, for the other to confirm. If the other has sent the same, that confirms it."""
    with _holding(pairing) as pairing:
        agrees = _agrees(pairing, card, totals_only)
        if agrees and pairing.status in (Status.SCORING, Status.FINISHED):
            return pairing
        _require_open(pairing)
        results.check_card(pairing, card, totals_only=totals_only)
        is_sent = pairing.status in (Status.REPORTED, Status.DISPUTED)
        if agrees and is_sent and side != pairing.reported_by and device != pairing.reported_from:
            if not totals_only:
                results.write_card(pairing, card)
            _accept(pairing, side)
        elif agrees and pairing.status == Status.REPORTED and side == pairing.reported_by:
            return pairing
        else:
            _require_nothing_missed(pairing, version, card)
            results.write_card(pairing, card, totals_only)
            pairing.status = Status.REPORTED
            pairing.entered_by = None
            pairing.reported_by = side
            pairing.reported_from = device
            pairing.dispute = ""
            audit.note_on(pairing, None, "reported", side, card=audit.result_text(pairing))
        outcomes.save(pairing)
    return pairing


def _agrees(pairing: Pairing, card: results.Card, totals_only: bool) -> bool:
    """Whether it is the card on the sheet. Where either is totals alone, the totals decide."""
    if totals_only or pairing.totals_only:
        return bool(pairing.card) and totals_of(card) == pairing.card_totals
    return bool(card) and pairing.card == [list(deal) for deal in card]


def _require_nothing_missed(pairing: Pairing, version: int, card: results.Card) -> None:
    """Refuses a card that would overwrite one that its writer has not seen."""
    if version == pairing.version:
        return
    begun = [list(deal) for deal in card[: len(pairing.card)]]
    if pairing.status == Status.READY and pairing.card and pairing.card == begun:
        return
    if pairing.status == Status.REPORTED:
        message = _(
            "Yours is not sent, because a different card has just come from another phone. Compare them."
        )
        raise Conflict(message, code="changed", version=pairing.version)
    results.require_seen(pairing, version)


def _accept(pairing: Pairing, side: int) -> None:
    audit.note_on(pairing, None, "confirmed", side, card=audit.result_text(pairing))
    results.send_for_scoring(pairing)


def _other_side(pairing: Pairing) -> int:
    if pairing.status != Status.REPORTED or pairing.reported_by is None:
        raise Conflict(_("No result is waiting to be confirmed."))
    return 1 - pairing.reported_by


def confirm(pairing: Pairing, version: int, device: str) -> None:
    """The other side agrees, on another phone, and the card is scored."""
    with _writing(pairing, version) as pairing:
        side = _other_side(pairing)
        if device == pairing.reported_from:
            raise Conflict(
                _("The other side confirms, on a phone of its own. The director can too."), code="same_device"
            )
        _accept(pairing, side)


def dispute(pairing: Pairing, version: int, reason: str) -> None:
    """The other side disagrees, and the director decides."""
    with _writing(pairing, version) as pairing:
        side = _other_side(pairing)
        pairing.status = Status.DISPUTED
        pairing.dispute = tidy(reason)[: limits.REASON_LENGTH]
        audit.note_on(
            pairing, None, "disputed", side, card=audit.result_text(pairing), reason=pairing.dispute
        )
