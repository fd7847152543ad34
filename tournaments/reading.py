"""Loads what a page or an export shows of a tournament, in the same few queries whatever its size."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from tournaments.models import Entry, Pairing, Player, Round, Tournament
from tournaments.ranking.table import Row
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.services.standings import standings_of


class Event:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.tournament.entries.prefetch_related("players")}

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.pk: player for entry in self.entries.values() for player in entry.players.all()}

    @cached_property
    def rounds(self) -> list[Round]:
        return [drawn for drawn in self.tournament.drawn_rounds.all() if not drawn.is_draft]

    def named(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        # Read first, so that an entry made meanwhile is among those loaded.
        pairings = list(pairings)
        for pairing in pairings:
            pairing.tournament = self.tournament
            pairing.entries = [
                [self.entries[entry] for entry in side if entry in self.entries] for side in pairing.sides
            ]
            pairing.players = [
                [self.players[one] for one in side if one in self.players] for side in pairing.lineup
            ]
        return pairings

    def pairings(self, **wanted: Any) -> list[Pairing]:
        """Published ones, unless a status is asked for: in table order, with byes last."""
        found = self.tournament.pairings.filter(**wanted).select_related("round", "table", "match")
        found = found.defer("match__packed_record", "match__review", "table__summary")
        if "status" not in wanted:
            found = found.exclude(status=Pairing.Status.DRAFT).exclude(
                status=Pairing.Status.SKIPPED, table_number=None
            )
        return self.named(
            sorted(found, key=lambda one: (one.round.number, one.table_number or 10**6, one.pk))
        )

    def current(self) -> list[Pairing]:
        """What is being played: the latest round, or in a bracket every match that has its sides."""
        if not self.tournament.bracket_seeds:
            return self.pairings(round=self.rounds[-1]) if self.rounds else []
        return self.pairings(status__in=[*Pairing.OPEN, Pairing.Status.SCORING])

    def standings(self) -> list[dict[str, Any]]:
        rows = standings_of(self.tournament)
        return [self._standing(row) for row in rows if row.entry in self.entries]

    def _standing(self, row: Row) -> dict[str, Any]:
        played, entry = row.card.played, self.entries[row.entry]
        return {
            "rank": row.rank,
            "entry": row.entry,
            "name": entry.name,
            "players": [player.name for player in entry.current_players],
            "withdrawn": entry.status == Entry.Status.WITHDRAWN,
            "points": row.card.points,
            "played": len(played),
            "wins": sum(game.points == 1 for game in played),
            "draws": sum(game.points == 0.5 for game in played),
            "losses": sum(game.points == 0 for game in played),
            "average_points": round(sum(game.scored or 0 for game in played) / len(played), 2)
            if played
            else None,
            "tiebreaks": [
                {
                    "key": key,
                    "label": str(TIEBREAKS[key].label),
                    "value": value.number,
                    "working": value.working,
                }
                for key, value in row.values.items()
            ],
            "decided_by": row.decided_by,
            "rounds": [
                {
                    "round": game.round,
                    "kind": game.kind,
                    "points": game.points,
                    "against": " & ".join(self.entries[other].name for other in game.opponents),
                    "totals": None if game.scored is None else [game.scored, game.conceded],
                }
                for game in row.card.games
            ],
        }
