"""Storing imported nights as ordinary finished events, in the same few queries however many there are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from accounts.models import Club
from accounts.viewers import Viewer
from engine.scoring import winner_of
from tournaments import limits
from tournaments.formats.base import MAIN
from tournaments.formats.mixer import Mixer
from tournaments.formats.swiss import Swiss
from tournaments.models import (
    AuditLine,
    Entry,
    Pairing,
    PastTotal,
    Person,
    Player,
    Round,
    SideMember,
    Stage,
    Tournament,
)
from tournaments.past.sheet import PastResult
from tournaments.services.days import start_of_imported
from tournaments.services.names import save_new

BATCH = 500


@dataclass
class PastNight:
    """One event of a sheet. `lineups` has the people on each side of each of its `results`."""

    day: date
    name: str
    results: list[PastResult] = field(default_factory=list)
    lineups: list[list[list[Person]]] = field(default_factory=list)

    @property
    def has_matches(self) -> bool:
        """False if only each player's or pair's total for the night is known."""
        return len(self.results[0].sides) == 2

    @property
    def people(self) -> list[Person]:
        """Everyone who played, once each."""
        return list({id(one): one for sides in self.lineups for side in sides for one in side}.values())

    @property
    def is_mixer(self) -> bool:
        """Whether anyone played alone, or with more than one partner."""
        teams = {frozenset(map(id, side)) for sides in self.lineups for side in sides}
        return 2 * len(teams) != len(self.people)


class _Rows:
    """The unsaved rows of any number of nights."""

    def __init__(self, club: Club, low_wins: bool) -> None:
        self.club = club
        self.low_wins = low_wins
        self.events: list[Tournament] = []
        self.stages: list[Stage] = []
        self.entries: list[Entry] = []
        self.players: list[Player] = []
        self.totals: list[PastTotal] = []
        self.rounds: list[Round] = []
        self.pairings: list[Pairing] = []
        self.members: list[SideMember] = []

    def add(self, night: PastNight) -> None:
        moment = start_of_imported(self.club, night.day)
        is_mixer = night.is_mixer
        event = Tournament(
            club=self.club,
            name=night.name,
            format=Mixer.key if is_mixer else Swiss.key,
            tiebreaks=["average_margin"],
            starts_at=moment,
            played_on=night.day,
            finished_at=moment,
            status=Tournament.Status.FINISHED,
            is_imported=True,
            # With no rounds, this is what keeps it from drawing one.
            ended_early=not night.has_matches,
        )
        stage = Stage(tournament=event, number=1, name=MAIN, format=event.format)
        self.events.append(event)
        self.stages.append(stage)
        players: dict[int, Player] = {}
        for side in (side for sides in night.lineups for side in sides):
            for team in [[person] for person in side] if is_mixer else [side]:
                if id(team[0]) not in players:
                    stage.size += 1
                    players |= self._enter(event, team, stage.size)
        seated = [[[players[id(person)] for person in side] for side in sides] for sides in night.lineups]
        if night.has_matches:
            stage.started_at = moment
            self._add_matches(stage, night.results, seated)
            return
        for result, [scorers] in zip(night.results, seated, strict=True):
            for entry in {id(player.entry): player.entry for player in scorers}.values():
                self.totals.append(PastTotal(entry=entry, total=result.totals[0], low_wins=self.low_wins))

    def _enter(self, event: Tournament, team: list[Person], seed: int) -> dict[int, Player]:
        name = " & ".join(person.label for person in team)[: limits.ENTRY_NAME]
        entry = Entry(tournament=event, name=name, status=Entry.Status.CHECKED_IN, seed=seed)
        players = {
            id(person): Player(
                entry=entry, position=place, name=person.label, person=person, user_id=person.user_id
            )
            for place, person in enumerate(team)
        }
        self.entries.append(entry)
        self.players += players.values()
        return players

    def _add_matches(self, stage: Stage, results: list[PastResult], seated: list[list[list[Player]]]) -> None:
        """Each match goes in the first round after those in which its players have played."""
        event = stage.tournament
        rounds: list[Round] = []
        last_round: Counter[int] = Counter()
        tables: Counter[int] = Counter()
        for result, sides in zip(results, seated, strict=True):
            number = 1 + max(last_round[id(player)] for side in sides for player in side)
            if number > len(rounds):
                rounds.append(Round(tournament=event, number=number, published_at=event.starts_at))
            tables[number] += 1
            totals = [int(total) for total in result.totals]
            pairing = Pairing(
                tournament=event,
                stage=stage,
                round=rounds[number - 1],
                table_number=tables[number],
                status=Pairing.Status.FINISHED,
                outcome=Pairing.Outcome.PLAYED,
                card=[totals],
                totals_only=True,
                totals=totals,
                winner=winner_of(totals),
                finished_at=event.starts_at,
                version=1,
            )
            self.pairings.append(pairing)
            for team, side in enumerate(sides):
                for place, player in enumerate(side):
                    last_round[id(player)] = number
                    self.members.append(
                        SideMember(pairing=pairing, seat=team + 2 * place, entry=player.entry, player=player)
                    )
        event.options = {"rounds": len(rounds)}
        self.rounds += rounds


def store_nights(user: Viewer, club: Club, nights: Sequence[PastNight], low_wins: bool) -> list[Tournament]:
    """Stores them, and any people who are new. `low_wins` is said of totals that come without their matches."""
    save_new(person for night in nights for person in night.people)
    rows = _Rows(club, low_wins)
    for night in nights:
        rows.add(night)
    Tournament.objects.bulk_create(rows.events, BATCH)
    Stage.objects.bulk_create(rows.stages, BATCH)
    Entry.objects.bulk_create(rows.entries, BATCH)
    Player.objects.bulk_create(rows.players, BATCH)
    PastTotal.objects.bulk_create(rows.totals, BATCH)
    Round.objects.bulk_create(rows.rounds, BATCH)
    Pairing.objects.bulk_create(rows.pairings, BATCH)
    SideMember.objects.bulk_create(rows.members, BATCH)
    AuditLine.objects.bulk_create(
        AuditLine(tournament=event, actor_id=user.pk, action="imported") for event in rows.events
    )
    return rows.events
