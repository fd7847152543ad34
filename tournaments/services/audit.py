"""Writing the audit log."""

from collections.abc import Sequence
from typing import Any

from tournaments.models import AuditLine, Pairing, Tournament


def note(tournament: Tournament, actor: Any, action: str, **details: Any) -> None:
    AuditLine.objects.create(
        tournament=tournament, actor_id=getattr(actor, "pk", None), action=action, details=details
    )


def note_on(pairing: Pairing, actor: Any, action: str, side: int | None = None, **details: Any) -> None:
    names = dict(pairing.tournament.entries.filter(pk__in=pairing.entry_ids).values_list("pk", "name"))
    sides = [" & ".join(names[entry] for entry in entries) or "—" for entries in pairing.sides]
    if side is not None:
        details["entry"] = sides[side]
    AuditLine.objects.create(
        tournament=pairing.tournament,
        pairing=pairing,
        actor_id=getattr(actor, "pk", None),
        action=action,
        details={"round": pairing.round.number, "sides": sides, **details},
    )


def card_text(card: Sequence[Sequence[int]]) -> str:
    return ", ".join(f"{first}–{second}" for first, second in card)


def result_text(pairing: Pairing) -> str:
    return card_text(pairing.card) or pairing.get_outcome_display() or "—"
