"""Loads what a page or an export shows of a tournament, in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet

from tournaments.formats.cut import CUT
from tournaments.models import Entry, Pairing, Player, Round, Stage, Tournament
from tournaments.ranking.table import Row
from tournaments.ranking.tiebreaks import TIEBREAKS
from tournaments.services.deadline import SentBots, sent_bots
from tournaments.services.drawing import unsettled
from tournaments.services.snapshot import Snapshot

LARGEST_PODIUM = 8
LATEST_RESULTS = 12


def loaded(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """With what their links need, and without the bulk of each match's record."""
    bulk = ("match__packed_record", "match__review", "table__summary")
    return (
        pairings.select_related("round", "stage", "table", "match").prefetch_related("members").defer(*bulk)
    )


class Event:
    """One event, as its pages show it. Each part is read when first needed."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.snapshot = Snapshot(tournament)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """All of them, by id, in seeding order."""
        return {entry.pk: entry for entry in self.tournament.entries.prefetch_related("players")}

    @cached_property
    def players(self) -> dict[int, Player]:
        """Everyone who is or was in an entry, by id."""
        return {player.pk: player for entry in self.entries.values() for player in entry.players.all()}

    @cached_property
    def sent_bots(self) -> dict[int, SentBots]:
        """In a competition, what each entry has sent."""
        return sent_bots(self.entries)

    @cached_property
    def rounds(self) -> list[Round]:
        """Those that are published."""
        return [drawn for drawn in self.tournament.drawn_rounds.all() if not drawn.is_draft]

    @cached_property
    def rounds_held(self) -> list[Round]:
        """Without those, such as an unneeded second final, in which nobody was called to play."""
        held = set(self._shown().values_list("round", flat=True).order_by().distinct())
        return [drawn for drawn in self.rounds if drawn.pk in held]

    @cached_property
    def brackets(self) -> list[Stage]:
        """The stages under way, or last played, that are knockouts."""
        return [stage for stage in self.snapshot.current_stages if stage.format_class.has_bracket]

    @cached_property
    def league(self) -> Stage | None:
        """The stage under way, or last played, if its fixtures are played in any order."""
        return next((stage for stage in self.snapshot.current_stages if stage.format_class.any_order), None)

    @cached_property
    def _still_in(self) -> set[int]:
        if not self.brackets:
            return set()
        return set(unsettled(self.tournament).values_list("members__entry", flat=True))

    def is_out(self, entry: int) -> bool:
        """True once there is a bracket, and it has no more matches for this entry."""
        return bool(self.brackets) and entry not in self._still_in

    def _shown(self) -> QuerySet[Pairing]:
        return self.tournament.pairings.exclude(status=Pairing.Status.DRAFT).exclude(
            status=Pairing.Status.SKIPPED, table_number=None
        )

    def named(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        """Gives pairings their `entries` and `players`, and so their names."""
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
        among = self.tournament.pairings.all() if "status" in wanted else self._shown()
        found = loaded(among.filter(**wanted))
        return self.named(
            sorted(found, key=lambda one: (one.round.number, one.table_number or 10**6, one.pk))
        )

    def current(self) -> list[Pairing]:
        """What is being played: the latest round, or in a bracket every match that has its sides."""
        if not any(stage.format_class.follows_results for stage in self.snapshot.current_stages):
            return self.pairings(round=self.rounds[-1]) if self.rounds else []
        return self.pairings(status__in=[*Pairing.OPEN, Pairing.Status.SCORING])

    def latest_results(self) -> list[Pairing]:
        """The last few matches to be decided, newest first."""
        decided = self.tournament.pairings.filter(status=Pairing.Status.FINISHED)
        return self.named(loaded(decided.order_by("-finished_at", "-pk"))[:LATEST_RESULTS])

    def standings(self) -> list[dict[str, Any]]:
        """The rows of the standings, as the pages and the API give them."""
        rows = self.snapshot.standings()
        champion = self.snapshot.champion_among(rows)
        return [self._standing(row, champion) for row in rows if row.entry in self.entries]

    def group_tables(self, standings: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Each group's own table, and until the cut is made, how many of it go `through`."""
        groups = defaultdict(list)
        for row in standings:
            if row["group"]:
                groups[row["group"]].append({**row, "rank": row["group_rank"], "still_in": False})
        cut = 0 if self.brackets else self.tournament.format_settings[CUT.name] or 0
        tables = []
        for number in sorted(groups):
            rows = sorted(groups[number], key=itemgetter("rank"))
            through = cut // len(groups)
            for row in [row for row in rows if row["entry"] not in self.snapshot.withdrawn][:through]:
                row["goes_through"] = True
            tables.append(
                {"key": "group", "title": Stage(group=number).title, "rows": rows, "through": through}
            )
        return tables

    def brief_tables(self, standings: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Where there is room for each entry only once: the groups until their knockout, or else one table."""
        groups = [] if self.brackets else self.group_tables(standings)
        return groups or [{"title": "", "rows": standings}]

    def podium(self) -> list[dict[str, Any]]:
        """The first three places of a finished event, with all who share them."""
        if self.tournament.status != Tournament.Status.FINISHED:
            return []
        top = [row for row in self.standings() if row["rank"] <= 3 and not row["disqualified"]]
        return top if len(top) <= LARGEST_PODIUM else []

    def _standing(self, row: Row, champion: int | None) -> dict[str, Any]:
        played = row.card.played
        entry = self.entries[row.entry]
        return {
            "rank": row.rank,
            "entry": row.entry,
            "name": str(entry),
            "players": [str(player) for player in entry.current_players],
            "has_own_name": entry.has_own_name,
            "withdrawn": entry.status == Entry.Status.WITHDRAWN,
            "disqualified": entry.status == Entry.Status.DISQUALIFIED,
            "still_in": row.entry in self._still_in and entry.status != Entry.Status.DISQUALIFIED,
            "champion": row.entry == champion,
            "group": row.group,
            "group_rank": row.group_rank,
            "points": row.card.points,
            "played": len(played),
            "wins": sum(game.points == 1 for game in played),
            "draws": sum(game.points == 0.5 for game in played),
            "losses": sum(game.points == 0 for game in played),
            "average_points": round(sum(game.scored or 0 for game in played) / row.card.matches, 2)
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
                    "score": game.score,
                }
                for game in row.card.games
            ],
        }
