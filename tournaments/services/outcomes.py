"""Writing an outcome on a pairing, or wiping it. The caller holds the tournament's lock."""

from collections.abc import Collection

from django.utils import timezone

from engine.match import ABANDONED
from games.services.tables import stop_table
from tournaments.models import Pairing


def save(pairing: Pairing) -> None:
    pairing.version += 1
    pairing.save()


def close_table(pairing: Pairing) -> None:
    """Whatever the table goes on to score no longer counts."""
    pairing.origin, pairing.no_show_at = "", None
    if pairing.table_id:
        stop_table(pairing.table_id, ABANDONED, detail="The event has settled this match another way.")


def wipe(pairing: Pairing) -> None:
    close_table(pairing)
    pairing.table = pairing.match = pairing.entered_by = None
    pairing.totals = pairing.winner = pairing.advancing = pairing.finished_at = pairing.reported_by = None
    pairing.outcome = pairing.dispute = pairing.reported_from = ""
    pairing.card, pairing.absent = [], []
    pairing.flags = [flag for flag in pairing.flags if flag != Pairing.Flag.KEPT]


def advance(pairing: Pairing, winner: int | None) -> None:
    if pairing.slot and Pairing.Flag.KEPT not in pairing.flags:
        pairing.advancing = Pairing.NEITHER if winner is None else winner


def conclude(pairing: Pairing, outcome: str, winner: int | None) -> None:
    pairing.status = Pairing.Status.BYE if outcome == Pairing.Outcome.BYE else Pairing.Status.FINISHED
    pairing.outcome, pairing.winner, pairing.no_show_at = outcome, winner, None
    pairing.finished_at = pairing.finished_at or timezone.now()
    advance(pairing, winner)


def winner_without(pairing: Pairing, absent: Collection[int]) -> int | None:
    present = [team for team, side in enumerate(pairing.sides) if not set(side) & set(absent)]
    return present[0] if len(present) == 1 else None


def forfeit(pairing: Pairing, absent: Collection[int]) -> None:
    close_table(pairing)
    pairing.absent, pairing.card, pairing.totals, pairing.match = sorted(absent), [], None, None
    winner = winner_without(pairing, absent)
    conclude(pairing, Pairing.Outcome.DOUBLE_FORFEIT if winner is None else Pairing.Outcome.FORFEIT, winner)
