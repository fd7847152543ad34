"""The entries of a locked tournament, as draws and brackets need them."""

from collections.abc import Sequence
from functools import cached_property

from tournaments.models import Entry, Player, Tournament


class Field:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.statuses = dict(tournament.entries.values_list("pk", "status"))
        self.active = [entry for entry, status in self.statuses.items() if status == Entry.Status.CHECKED_IN]
        self.withdrawn = {
            entry for entry, status in self.statuses.items() if status == Entry.Status.WITHDRAWN
        }

    @cached_property
    def _players(self) -> dict[int, list[int]]:
        players: dict[int, list[int]] = {}
        current = Player.objects.filter(entry__tournament=self.tournament, replaced=False)
        for player, entry in current.values_list("pk", "entry"):
            players.setdefault(entry, []).append(player)
        return players

    def lineup(self, sides: Sequence[Sequence[int]]) -> list[list[int]]:
        return [[player for entry in side for player in self._players[entry]] for side in sides]

    @property
    def is_all_bots(self) -> bool:
        return not Player.objects.filter(entry__in=self.active, replaced=False, bot="").exists()
