"""What every format is. The defaults suit one that is drawn a round at a time and ranked by points."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _

from tournaments.draws.history import History, Meeting, pair
from tournaments.formats.settings import Setting, Words
from tournaments.formats.state import Fixture, Flag, MatchOutcome, Sides, StageState
from tournaments.ranking.scores import WIN, Result, Scores
from tournaments.ranking.table import Row, above, rank

MAIN = "main"


@dataclass(frozen=True)
class StagePlan:
    """One stage that an event is to have. The stages of one phase run side by side, and share their rounds.

    Of those, the one that is listed first gives the top places.
    """

    format: type["Format"]
    name: str = MAIN
    phase: int = 1
    group: int | None = None
    # Chooses its field, top seed first. It is given the ranking of each stage of the phase before, or in
    # phase 1 a list that holds only the seeding. Without it, the field is whoever has checked in at each draw.
    pick: Callable[[Sequence[Sequence[int]]], Sequence[int]] | None = None


class Format:
    """The rules of a stage. The class describes the format, and an instance answers for one stage as it stands."""

    # So that a template reads the class's attributes, and does not make an instance.
    do_not_call_in_templates = True

    key: ClassVar[str]
    label: ClassVar[Words]
    description: ClassVar[Words]
    settings: ClassVar[tuple[Setting, ...]] = ()
    players_per_entry: ClassVar[int] = 2

    bye_points: ClassVar[float] = WIN
    # Used unless the director chooses others. With none, the format takes no tie-breaks at all.
    usual_tiebreaks: ClassVar[tuple[str, ...]] = ("head_to_head", "average_margin")
    # Who meets whom is settled beforehand, so a forfeit counts like any result, and a missed round as nothing.
    scheduled: ClassVar[bool] = False
    # A forfeit stands for a meeting that was owed, so its winner is not free to play someone else.
    owes_meetings: ClassVar[bool] = False
    # Each draw rests on the results before it, so correcting one may upset later rounds.
    draws_from_results: ClassVar[bool] = False
    # After its first draw, matches are called one by one by `follow`, and not a round at a time.
    follows_results: ClassVar[bool] = False
    has_bracket: ClassVar[bool] = False

    # What the pages say.
    bye_label: ClassVar[Words] = _("Bye")
    bye_wording: ClassVar[Words] = _("Round %(round)d: bye")
    ranking_note: ClassVar[Words] = _("A win is a point, and a draw half.")
    unplayed_note: ClassVar[Words] = _("A bye or a win by forfeit scores a point.")
    late_entry_note: ClassVar[Words] = _(
        "Entered %(entry)s, for the next draw. To seat them now, add a table at the desk."
    )

    def __init__(self, state: StageState) -> None:
        self.state = state

    # The event as a whole.

    @classmethod
    def stages(cls, options: Mapping[str, Any]) -> list[StagePlan]:
        """The stages of an event of this format, in order."""
        return [StagePlan(cls)]

    @classmethod
    def takes(cls, setting: Setting) -> bool:
        """Whether the setting means anything to this format."""
        return setting in cls.settings

    @classmethod
    def tiebreaks(cls, chosen: Sequence[str]) -> list[str]:
        """The tie-breaks that apply, given the director's choice."""
        return list(chosen or cls.usual_tiebreaks) if cls.usual_tiebreaks else []

    @classmethod
    def standings(cls, stages: Sequence["Format"]) -> list[Row]:
        """The event's standings, from its first phase and any others that have begun. The lowest stage comes first."""
        rows: list[Row] = []
        for stage in stages:
            rows = stage.rank(rows)
        return rows

    # Drawing.

    def draw(self) -> list[Meeting]:
        """The next round, best table first."""
        raise NotImplementedError

    def slot_of(self, place: int) -> str:
        """The slot of a draw's `place`th meeting, from 1. A match that has a slot must have a winner."""
        return ""

    def oddities(self, sides: Sides) -> list[Flag]:
        """What a director should be told about a meeting in the next round."""
        if all(sides) and self.history.opposed[pair(sides[0][0], sides[1][0])]:
            return [Flag.REMATCH]
        return []

    def follow(self) -> list[Fixture]:
        """With `follows_results`: the fixtures to add, or to put in place of those with the same id."""
        return []

    def admit(self, entries: Sequence[int]) -> list[Fixture] | None:
        """The fixtures that seat latecomers to a picked field, or None if it has no room for them all."""
        return None

    def slots_after(self, slot: str) -> set[str]:
        """The slots whose sides depend on who wins this one."""
        return set()

    @classmethod
    def match_title(cls, slot: str, size: int) -> str:
        """What the match in a slot is called, in a stage that began with `size` entries."""
        return ""

    # Ending.

    def usual_rounds(self) -> int | None:
        """Its length if the director sets none. It is asked once, for the field of the first round."""
        return None

    def planned_rounds(self) -> int:
        """How many rounds it should come to, as things stand."""
        chosen = self.state.options.get("rounds")
        return chosen or self.state.usual_rounds or self.usual_rounds() or 1

    def has_more_rounds(self) -> bool:
        """Whether another round is to be drawn once those so far are over."""
        return self.rounds_drawn < self.planned_rounds()

    def lasts_until(self) -> datetime | None:
        """With `follows_results`, for one that ends by the clock: when it may end, even with no match in play."""
        return None

    # Ranking.

    def rank(self, earlier: list[Row]) -> list[Row]:
        """The standings after this stage. `earlier` are those before it, and empty for the first."""
        return above(rank(self.scores, self.tiebreaks(self.state.tiebreaks)), earlier)

    # What the fixtures so far add up to.

    @cached_property
    def rounds_drawn(self) -> int:
        """How many of its rounds have been published."""
        return len({fixture.round for fixture in self.state.fixtures})

    @cached_property
    def history(self) -> History:
        """Who has met or partnered whom, and who has had a bye or missed a round."""
        missed = Counter(dict.fromkeys(self.state.active, self.rounds_drawn))
        for fixture in self.state.fixtures:
            if fixture.outcome in (MatchOutcome.PLAYED, MatchOutcome.BYE):
                missed.subtract(fixture.entries)
        return History(missed=missed).add(fixture.sides for fixture in self.state.fixtures)

    @cached_property
    def scores(self) -> Scores:
        """Each entry's results and points."""
        fixtures = self.state.fixtures
        results = [
            Result(fixture.round, fixture.sides, fixture.winner, fixture.totals, fixture.absent)
            for fixture in fixtures
            if fixture.outcome
        ]
        last = max((fixture.round for fixture in fixtures), default=0)
        unfinished = min((fixture.round for fixture in fixtures if not fixture.outcome), default=last + 1)
        return Scores(self.state.ranked, results, unfinished - 1, self.bye_points, self.scheduled)
