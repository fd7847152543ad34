"""Imported at start-up by every process: how tournaments hear of tables, scores and accounts."""

from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import ANONYMOUS, account_deleting, account_exporting
from core import uptime
from core.jobs import periodic
from core.live import publish
from games.models import Match, Table
from games.services.tables import seats_not_taken
from games.signals import match_scored, table_started
from tournaments.models import AuditLine, Pairing, Player, Tournament
from tournaments.services import audit, outcomes, results
from tournaments.services.change import changing


@receiver(match_scored)
def take_scores(matches: list[Match], **kwargs: Any) -> None:
    by_origin = {match.origin: match for match in matches if match.source in ("table", "card")}
    for origin, tournament_id in Pairing.objects.filter(origin__in=by_origin).values_list(
        "origin", "tournament"
    ):
        results.take_score(tournament_id, by_origin[origin])


@receiver(table_started)
def mark_playing(table: Table, **kwargs: Any) -> None:
    def mark() -> None:
        waiting = Pairing.objects.filter(origin=table.origin, status=Pairing.Status.READY)
        if (pairing := waiting.select_related("tournament").first()) and waiting.update(
            status=Pairing.Status.PLAYING, no_show_at=None
        ):
            publish(pairing.tournament.topic)

    # Afterwards, because everything else takes a pairing before its table. If this is lost, the no-show check mends it.
    if table.tournament:
        transaction.on_commit(mark, robust=True)


@periodic("forfeit_no_shows", every=3)
def forfeit_no_shows() -> None:
    overdue = Pairing.objects.filter(no_show_at__lte=uptime.now())
    for tournament_id in set(overdue.values_list("tournament", flat=True)):
        with changing(tournament_id) as tournament:
            for pairing in overdue.filter(tournament=tournament).select_related("round"):
                _forfeit_absent(pairing)


def _forfeit_absent(pairing: Pairing) -> None:
    empty = seats_not_taken(pairing.table_id or 0)
    pairing.no_show_at = None
    if empty:
        outcomes.forfeit(
            pairing, {(side := pairing.sides[seat % 2])[seat // 2 % len(side)] for seat in empty}
        )
        for team in sorted({seat % 2 for seat in empty}):
            audit.note_on(pairing, None, "no_show", team)
    elif pairing.status == Pairing.Status.READY:
        pairing.status = Pairing.Status.PLAYING
    outcomes.save(pairing)


@receiver(pre_delete, sender=Tournament)
def close_tables(instance: Tournament, **kwargs: Any) -> None:
    for pairing in instance.pairings.filter(status__in=Pairing.OPEN, table__isnull=False):
        outcomes.close_table(pairing)


@receiver(account_exporting)
def export_entries(user: User, export: dict[str, Any], **kwargs: Any) -> None:
    players = Player.objects.filter(user=user).select_related("entry__tournament")
    export["tournaments"] = [
        {"id": own.entry.tournament_id, "name": own.entry.tournament.name, "entry": own.entry.name}
        for own in players
    ]


@receiver(account_deleting)
def anonymise_entries(user: User, **kwargs: Any) -> None:
    for player in Player.objects.filter(user=user).select_related("entry"):
        entry = player.entry
        renamed = {player.name: ANONYMOUS, entry.name: _without(entry.name, {player.name: ANONYMOUS})}
        for line in AuditLine.objects.filter(tournament=entry.tournament_id):
            details = {key: _without(value, renamed) for key, value in line.details.items()}
            if details != line.details:
                line.details = details
                line.save()
        entry.name, player.name = renamed[entry.name], ANONYMOUS
        entry.save(update_fields=["name"])
        player.save(update_fields=["name"])


def _without(value: Any, renamed: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_without(item, renamed) for item in value]
    if not isinstance(value, str):
        return value
    return renamed.get(value) or " & ".join(renamed.get(part, part) for part in value.split(" & "))
