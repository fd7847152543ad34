"""Writing the audit log."""

from collections.abc import Sequence
from typing import Any

from accounts.viewers import Viewer
from core.languages import in_english
from tournaments.models import AuditLine, Pairing, Tournament
from tournaments.models.audit import TOTALS_ONLY


def note(tournament: Tournament, actor: Viewer | None, action: str, **details: Any) -> None:
    """Logs something that happened to an event. `action` is a key of `SENTENCES`, which `details` fill in."""
    note_each(tournament, actor, action, [details])


def note_each(
    tournament: Tournament, actor: Viewer | None, action: str, details: Sequence[dict[str, Any]]
) -> None:
    """As `note`, with a line for each of `details`."""
    actor_id = actor.pk if actor else None
    AuditLine.objects.bulk_create(
        AuditLine(tournament=tournament, actor_id=actor_id, action=action, details=one) for one in details
    )


def note_on(
    pairing: Pairing, actor: Viewer | None, action: str, side: int | None = None, **details: Any
) -> None:
    """Logs something that happened to a match. `side` is the one that the line is about."""
    names = dict(pairing.tournament.entries.filter(pk__in=pairing.entry_ids).values_list("pk", "name"))
    sides = [" & ".join(names[entry] for entry in entries) or "—" for entries in pairing.sides]
    if side is not None:
        details["entry"] = sides[side]
    AuditLine.objects.create(
        tournament=pairing.tournament,
        pairing=pairing,
        actor_id=actor.pk if actor else None,
        action=action,
        details={"round": pairing.round.number, "sides": sides, **details},
    )


def card_text(card: Sequence[Sequence[int]], totals_only: bool = False) -> str:
    """A card as it reads in the log, which is stored in English."""
    text = ", ".join(f"{first}–{second}" for first, second in card)
    return TOTALS_ONLY % {"totals": text} if totals_only else text


def result_text(pairing: Pairing) -> str:
    """A match's card, or else its outcome, as it reads in the log."""
    if pairing.series:
        return card_text([pairing.series["wins"]])
    with in_english():
        return card_text(pairing.card, pairing.totals_only) or pairing.get_outcome_display() or "—"


def note_trouble(tournament: Tournament, reason: str) -> None:
    """Puts on an event, for the caller to save, why it cannot go on by itself. A new reason is logged."""
    if reason != tournament.trouble:
        tournament.trouble = reason
        note(tournament, None, "stalled", reason=reason)
