"""What the knockout formats share: a bracket, drawn once, that then follows its results."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.draws.bracket import WINNER, Feeder, Slot, last_slot
from tournaments.draws.history import Meeting
from tournaments.draws.seeding import first_round
from tournaments.formats.base import Format, StagePlan
from tournaments.formats.state import NEITHER, Fixture, Flag, MatchStatus, Sides
from tournaments.ranking.table import Row, with_knockout

# A side is None while it is unknown, and empty if nobody is coming.
Coming = Sequence[int] | None
NOT_CALLED = (MatchStatus.WAITING, MatchStatus.BYE, MatchStatus.SKIPPED)


def leaves_in(size: int) -> int:
    """The places in the first round of a bracket for this many entries: the next power of two."""
    return 1 << (size - 1).bit_length()


class Knockout(Format):
    """A subclass gives the bracket's shape, and the names of its parts."""

    bye_points = 0
    usual_tiebreaks = ()
    scheduled = True
    follows_results = True
    has_bracket = True
    ranking_note = _("The later you go out, the higher your place.")
    unplayed_note = ""
    late_entry_note = _("%(entry)s has taken a bye's place in the bracket.")

    @cached_property
    def slots(self) -> Sequence[Slot]:
        """Every match of the bracket, each after those that feed it."""
        raise NotImplementedError

    def half_titles(self) -> dict[str, str]:
        """The title of each part of the bracket's page, by the first letter of its slots."""
        raise NotImplementedError

    def column_title(self, column: str, matches: int) -> str:
        """The title of a column, such as "W2", on the bracket's page."""
        raise NotImplementedError

    def is_needed(self, slot: Slot, fixtures: Mapping[str, Fixture]) -> bool:
        """False once the results so far show that a match is not to be played."""
        return True

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        return [StagePlan(cls, pick=lambda ranks: ranks[0])]

    @cached_property
    def by_slot(self) -> dict[str, Fixture]:
        """Its fixtures."""
        return {fixture.slot: fixture for fixture in self.state.fixtures}

    def draw(self) -> list[Meeting]:
        leaves = first_round(self.state.active, self.state.came_through, self.state.wishes)
        sides = [() if entry is None else (entry,) for entry in leaves]
        return list(zip(sides[::2], sides[1::2], strict=True))

    def slot_of(self, place: int) -> str:
        return f"W1.{place}"

    def oddities(self, sides: Sides) -> list[Flag]:
        return []

    def has_more_rounds(self) -> bool:
        return False

    def follow(self) -> list[Fixture]:
        fixtures = dict(self.by_slot)
        rounds_before = fixtures[self.slot_of(1)].round - 1
        changed = []
        for slot in self.slots:
            if slot.round == 1:
                continue
            coming = self._coming_to(slot, fixtures)
            waiting = None in coming
            sides = [list(side or ()) for side in coming]
            old = fixtures.get(slot.name)
            if old and old.sides == sides and waiting == (old.status == MatchStatus.WAITING):
                continue
            new = Fixture(rounds_before + slot.round, sides, slot.name, id=old.id if old else None)
            fixtures[slot.name] = new if waiting else new.call(self.state.withdrawn)
            changed.append(new)
        return changed

    def _coming_to(self, slot: Slot, fixtures: Mapping[str, Fixture]) -> list[Coming]:
        if not self.is_needed(slot, fixtures):
            return [[], []]
        return [_coming_from(source, fixtures[source.name]) for source in slot.sources]

    def admit(self, entries: Sequence[int]) -> list[Fixture] | None:
        """Each takes the place of the lowest seed's bye that unseats nobody."""
        seeding = {entry: place for place, entry in enumerate(self.state.ranked)}
        opening = [self.by_slot[slot.name] for slot in self.slots if slot.round == 1]
        byes = [fixture for fixture in opening if fixture.status == MatchStatus.BYE]
        byes.sort(key=lambda bye: -seeding[bye.entries[0]])
        unused = (bye for bye in byes if not self._leads_to_play(bye))
        seated = []
        for entry, bye in zip(entries, unused, strict=False):
            sides = [side or [entry] for side in bye.sides]
            seated.append(Fixture(bye.round, sides, bye.slot, id=bye.id).call(self.state.withdrawn))
        return seated if len(seated) == len(entries) else None

    def _leads_to_play(self, fixture: Fixture) -> bool:
        return any(self.by_slot[slot].status not in NOT_CALLED for slot in self.slots_after(fixture.slot))

    def slots_after(self, slot: str) -> set[str]:
        reached = {slot}
        for later in self.slots:
            if later.sources[0].name in reached or later.sources[1].name in reached:
                reached.add(later.name)
        return reached - {slot}

    def rank(self, earlier: list[Row]) -> list[Row]:
        """Those who were in the bracket come first, by how far they got. Earlier points and tie-breaks stay."""
        rows = earlier or super().rank([])
        if not self.state.fixtures:
            return rows
        reached = dict(self._reached)
        if self.state.is_over:
            for entry in self._survivors:
                reached[entry] += 1 / (1 + self._wins_needed[entry])
        return with_knockout(rows, reached)

    def leaves_title_vacant(self, leaders: Sequence[Row]) -> bool:
        """Only winning the bracket gives the title, though a disqualified winner's passes to the runner-up."""
        if not self.state.fixtures:
            return False
        if len(self._survivors) > 1:
            return self.state.is_over
        return not self._survivors or len(leaders) > 1

    @cached_property
    def _reached(self) -> dict[int, float]:
        """The round in which each entry went out, or one more than the last."""
        alive = last_slot(self.slots).round + 1
        reached = {entry: float(alive) for fixture in self.state.fixtures for entry in fixture.entries}
        for slot in self.slots:
            fixture = self.by_slot[slot.name]
            if fixture.advancing is not None:
                self.note_exits(slot, fixture, reached)
        return reached

    @cached_property
    def _survivors(self) -> list[int]:
        last = last_slot(self.slots).round
        return [entry for entry, reached in self._reached.items() if reached >= last + 1]

    @cached_property
    def _wins_needed(self) -> dict[int, int]:
        """How far from the title each entry was in its latest match. It orders those left in at an early end."""
        to_go = {last_slot(self.slots).name: 1}
        for slot in reversed(self.slots):
            for source in slot.sources:
                if source.kind == WINNER:
                    to_go[source.name] = to_go[slot.name] + 1
        needed = {}
        for slot in self.slots:
            fixture = self.by_slot[slot.name]
            for team, side in enumerate(fixture.sides):
                needed.update(dict.fromkeys(side, to_go.get(slot.name, 1) - (fixture.advancing == team)))
        return needed

    def note_exits(self, slot: Slot, fixture: Fixture, reached: dict[int, float]) -> None:
        """Writes in `reached` the round of the bracket for those whom a decided match puts out."""
        for team, side in enumerate(fixture.sides):
            if team != fixture.advancing:
                reached.update(dict.fromkeys(side, slot.round))


def _coming_from(source: Feeder, earlier: Fixture) -> Coming:
    if earlier.advancing is None:
        return None
    if earlier.advancing == NEITHER:
        return []
    return earlier.sides[earlier.advancing if source.kind == WINNER else 1 - earlier.advancing]
