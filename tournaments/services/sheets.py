"""A table's own score sheet, reached by its QR code. Whoever holds the sheet may write on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from core.ratelimit import spend
from core.refusals import Conflict, NotFound
from core.text import tidy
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
def _writing(pairing: Pairing, version: int) -> Iterator[Pairing]:
    spend(f"sheet:{pairing.pk}", limits.SHEET_CHANGES_A_MINUTE, 60)
    # Nothing follows from a sheet until its card has been scored.
    with holding(pairing.tournament_id, advances=False) as tournament:
        pairing = reread(pairing, tournament)
        if not pairing.is_open:
            raise Conflict(_("This result is in. Only a director can change it now."), code="settled")
        results.require_seen(pairing, version)
        yield pairing
        outcomes.save(pairing)


def save_progress(pairing: Pairing, version: int, card: results.Card) -> None:
    """Keeps the deals played so far."""
    with _writing(pairing, version) as pairing:
        if pairing.status != Status.READY:
            raise Conflict(_("A result has been sent. To change it, send the whole card again."))
        results.check_card(pairing, card, whole=False)
        pairing.card = list(card)
        pairing.entered_by = None
        audit.note_on(pairing, None, "card_saved", card=audit.card_text(card))


def report(pairing: Pairing, version: int, card: results.Card, side: int, device: str) -> None:
    """One side sends the whole card, for the other to confirm."""
    with _writing(pairing, version) as pairing:
        results.check_card(pairing, card)
        pairing.card = list(card)
        pairing.status = Status.REPORTED
        pairing.entered_by = None
        pairing.reported_by = side
        pairing.reported_from = device
        pairing.dispute = ""
        audit.note_on(pairing, None, "reported", side, card=audit.card_text(card))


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
        audit.note_on(pairing, None, "confirmed", side, card=audit.card_text(pairing.card))
        results.send_for_scoring(pairing)


def dispute(pairing: Pairing, version: int, reason: str) -> None:
    """The other side disagrees, and the director decides."""
    with _writing(pairing, version) as pairing:
        side = _other_side(pairing)
        pairing.status = Status.DISPUTED
        pairing.dispute = tidy(reason)[: limits.REASON_LENGTH]
        audit.note_on(
            pairing, None, "disputed", side, card=audit.card_text(pairing.card), reason=pairing.dispute
        )
