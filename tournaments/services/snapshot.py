"""Reads an event into the plain values that its formats work on."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from tournaments.draws.wishes import Wishes
from tournaments.formats.base import Format, StagePlan
from tournaments.formats.state import Fixture, Queue, StageState
from tournaments.models import Entry, Pairing, PastTotal, Player, Stage, StageEntry, Tournament
from tournaments.ranking.table import Row, by_totals, with_last
from tournaments.services.queue_reading import read_queue


class Snapshot:
    """An event's entries, stages and fixtures. Each is read once, when first needed, so take another after a change."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._formats: dict[int, Format] = {}

    @cached_property
    def statuses(self) -> dict[int, str]:
        """Each entry's status, in seeding order."""
        return {entry: status for entry, status, _label, _table in self._entries}

    @cached_property
    def wishes(self) -> Wishes:
        """What has been asked of the seating, for the entries that have checked in."""
        playing = [row for row in self._entries if row[1] == Entry.Status.CHECKED_IN]
        return Wishes(
            labels={entry: label.casefold() for entry, _status, label, _table in playing if label},
            tables={entry: table for entry, _status, _label, table in playing if table},
        )

    @cached_property
    def active(self) -> list[int]:
        """The entries that have checked in, in seeding order."""
        return [entry for entry, status in self.statuses.items() if status == Entry.Status.CHECKED_IN]

    @cached_property
    def withdrawn(self) -> set[int]:
        """The entries that have withdrawn, or been disqualified."""
        return {entry for entry, status in self.statuses.items() if status in Entry.GONE}

    @cached_property
    def disqualified(self) -> set[int]:
        """The entries that rank last, whatever their results."""
        return {entry for entry, status in self.statuses.items() if status == Entry.Status.DISQUALIFIED}

    @cached_property
    def players(self) -> dict[int, list[int]]:
        """The ids of each entry's current players."""
        players = defaultdict(list)
        current = Player.objects.filter(entry__tournament=self.tournament, replaced=False)
        for player, entry in current.values_list("pk", "entry"):
            players[entry].append(player)
        return players

    @cached_property
    def queue(self) -> Queue:
        """Empty unless people drop in to the event."""
        return read_queue(self.tournament) if self.tournament.format_class.drop_in else Queue()

    @cached_property
    def draws_itself(self) -> bool:
        """Whether each round is drawn as soon as the last one ends."""
        if self.tournament.auto_advance or self.tournament.venue_rules.takes_bots:
            return True
        playing = Player.objects.filter(
            entry__tournament=self.tournament, entry__status=Entry.Status.CHECKED_IN
        )
        return not playing.filter(replaced=False, bot="").exists()

    @cached_property
    def stages(self) -> list[Stage]:
        """All of them, in order."""
        return list(self.tournament.stages.all())

    @cached_property
    def phase(self) -> int:
        """The latest phase to have begun, or 0 before round 1."""
        return max((stage.phase for stage in self.stages if stage.started_at), default=0)

    @property
    def current_stages(self) -> list[Stage]:
        """Those that are being played, or were played last."""
        return [stage for stage in self.stages if stage.phase == self.phase and stage.started_at]

    def plan_of(self, stage: Stage) -> StagePlan:
        """What the event's format says about one of its stages."""
        return self._plans[stage.number - 1]

    def next_stages(self) -> list[Stage]:
        """The stages of the next round to be drawn. With none, the event ends when its matches do."""
        if self.tournament.ended_early:
            return []
        if self.phase and len(self.active) < self.tournament.entries_per_table:
            return []
        going_on = [stage for stage in self.current_stages if self.format_of(stage).has_more_rounds()]
        return going_on or [stage for stage in self.stages if stage.phase == self.phase + 1]

    def lasts_until(self) -> datetime | None:
        """When the first of the stages that go on by the clock is up. None if all are, or none does."""
        if self.tournament.ended_early:
            return None
        timed = [stage for stage in self.current_stages if stage.format_class.follows_results]
        ends = [self.format_of(stage).lasts_until() for stage in timed]
        return min((end for end in ends if end and end > timezone.now()), default=None)

    def wakes_at(self) -> datetime | None:
        """When a stage that goes on by the clock is next to be looked at. None once none does."""
        ends_at = self.lasts_until()
        if ends_at is None:
            return None
        sooner = [self.format_of(stage).wakes_at() for stage in self.current_stages]
        return min([ends_at, *filter(None, sooner)])

    def format_of(self, stage: Stage) -> Format:
        """A stage's format, ready to answer for the stage as it stands."""
        if stage.pk not in self._formats:
            self._formats[stage.pk] = stage.format_class(self._state_of(stage))
        return self._formats[stage.pk]

    def field_of(self, stage: Stage) -> list[int]:
        """A stage's entries, top seed first. For one that has not begun, those who would be picked now."""
        pick = self.plan_of(stage).pick
        if pick is None:
            return list(self.statuses)
        if stage.started_at:
            return self._picked[stage.pk]
        earlier = [other for other in self.stages if other.phase == stage.phase - 1 and other.started_at]
        return list(pick([self._ranking_of(other) for other in earlier] or self._seed_lists))

    def standings(self) -> list[Row]:
        """The event's standings, worked out afresh from its results."""
        shown = [stage for stage in self.stages if stage.phase == 1 or stage.started_at]
        shown.sort(key=lambda stage: (stage.phase, -stage.number))
        rows = self.tournament.format_class.standings([self.format_of(stage) for stage in shown])
        return self._by_past_totals(rows) if self.tournament.is_imported and not self.phase else rows

    def _by_past_totals(self, rows: list[Row]) -> list[Row]:
        past = PastTotal.objects.filter(entry__tournament=self.tournament).in_bulk()
        totals = {entry: one.total for entry, one in past.items()}
        low_wins = any(one.low_wins for one in past.values())
        ranked = by_totals([row for row in rows if row.entry in totals], totals, low_wins)
        return with_last(ranked, self.disqualified)

    def champion_among(self, standings: Sequence[Row]) -> int | None:
        """The entry that is alone in first place, once the event is over."""
        first = [row.entry for row in standings if row.rank == 1 and row.entry not in self.disqualified]
        is_finished = self.tournament.status == Tournament.Status.FINISHED
        return first[0] if is_finished and len(first) == 1 else None

    @cached_property
    def _entries(self) -> list[tuple[int, str, str, int | None]]:
        return list(self.tournament.entries.values_list("pk", "status", "apart", "table_number"))

    @cached_property
    def _plans(self) -> list[StagePlan]:
        return self.tournament.stage_plans

    @cached_property
    def _seed_lists(self) -> Sequence[Sequence[int]]:
        return self.tournament.format_class.seed_lists(
            self.active, self.tournament.format_settings, self.wishes
        )

    def _ranking_of(self, stage: Stage) -> list[int]:
        return [row.entry for row in self.format_of(stage).rank([]) if row.entry not in self.withdrawn]

    def _state_of(self, stage: Stage) -> StageState:
        # Fixtures are read before entries, so that without the lock none can name an entry that is not known.
        fixtures = self._fixtures[stage.pk]
        picked = {entry for field in self._picked.values() for entry in field}
        field = self.field_of(stage)
        checked_in = set(self.active)
        with_results = {entry for fixture in fixtures if fixture.outcome for entry in fixture.entries}
        ranked = (checked_in | picked | self.disqualified).intersection(field) | with_results
        return StageState(
            field=field,
            active=[entry for entry in field if entry in checked_in],
            withdrawn=self.withdrawn,
            ranked=[entry for entry in self.statuses if entry in ranked],
            fixtures=fixtures,
            options=self.tournament.format_settings,
            tiebreaks=self.tournament.tiebreaks_in_use,
            seed=self.tournament.seed,
            now=timezone.now(),
            started_at=stage.started_at,
            size=stage.size,
            usual_rounds=stage.usual_rounds,
            group=stage.group,
            came_through={
                entry: earlier.group
                for earlier in self.stages
                if earlier.group and earlier.phase < stage.phase
                for entry in self._picked[earlier.pk]
            },
            wishes=self.wishes,
            queue=self.queue,
            disqualified=self.disqualified,
            is_over=self.tournament.ended_early or self.tournament.status == Tournament.Status.FINISHED,
        )

    @cached_property
    def _picked(self) -> dict[int, list[int]]:
        fields = defaultdict(list)
        rows = StageEntry.objects.filter(stage__tournament=self.tournament, stage__started_at__isnull=False)
        for stage, entry in rows.values_list("stage", "entry"):
            fields[stage].append(entry)
        return fields

    @cached_property
    def _fixtures(self) -> dict[int, list[Fixture]]:
        """By stage. One query, with a row for each member, so that a match and its sides are of one moment."""
        published = self.tournament.pairings.exclude(status=Pairing.Status.DRAFT)
        rows = published.order_by("pk", "members__seat").values_list(
            *("pk", "stage", "members__seat", "members__entry", "members__absent", "round__number"),
            *("slot", "status", "outcome", "winner", "totals", "advancing", "series"),
        )
        fixtures: dict[int, list[Fixture]] = defaultdict(list)
        for (
            pk,
            stage,
            seat,
            entry,
            is_absent,
            number,
            slot,
            status,
            outcome,
            winner,
            totals,
            advancing,
            series,
        ) in rows:
            if not fixtures[stage] or fixtures[stage][-1].id != pk:
                sides: list[list[int]] = [[], []]
                absent: list[int] = []
                fixtures[stage].append(
                    Fixture(
                        number, sides, slot, status, outcome, winner, totals, absent, advancing, pk, series
                    )
                )
            if entry is not None and entry not in sides[seat % 2]:
                sides[seat % 2].append(entry)
                if is_absent:
                    absent.append(entry)
        return fixtures
